/* The part of a header of intrinsics that a program uses. Reading all of <immintrin.h> is most of a small build's
   time, and precompiling it costs as much as twenty such builds. Threads may share a header. */
#ifndef LAB_FUZZ_EXCERPT_H
#define LAB_FUZZ_EXCERPT_H

#include <glib.h>

typedef struct FuzzHeader FuzzHeader;

/* Takes over a compiler's output for `-E -dD -P` of the header. */
FuzzHeader *fuzz_header_new(char *preprocessed);
void fuzz_header_free(FuzzHeader *header);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzHeader, fuzz_header_free)

/* The declarations and macros that `source` names, and those that they name, each as the compiler gave it. */
char *fuzz_header_excerpt(const FuzzHeader *header, const char *source);

#endif
