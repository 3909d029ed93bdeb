/* A test's function as C, with the guards that give it one right result. */
#ifndef LAB_FUZZ_FUNCTION_H
#define LAB_FUZZ_FUNCTION_H

#include "fuzz/language/print.h"

/* A global variable that the function reads or writes. */
typedef struct {
    char name[24];
    const FuzzType *type;
    const FuzzNode *node;
    bool is_result;
    int number; /* among the inputs, or the results; of its type only, in a batch */
} FuzzGlobal;

/* Appends the statements, and gives the FuzzGlobal array. Tests in a batch share globals, which are named by type. */
GArray *fuzz_function_append(GString *text, const FuzzTest *test, FuzzStyle style, bool is_in_batch);

typedef struct {
    const char *name, *reason, *definition;
} FuzzGuard;

/* The macros that statements may use, up to one without a name. */
extern const FuzzGuard fuzz_guards[];

#endif
