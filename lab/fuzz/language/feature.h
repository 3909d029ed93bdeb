/* What a generated program may use: instruction sets, and parts of the C language. */
#ifndef LAB_FUZZ_FEATURE_H
#define LAB_FUZZ_FEATURE_H

#include "base/error.h"

typedef guint64 FuzzFeatures; /* a bit for each */

enum {
    FUZZ_SCALAR = 1, /* C's operators and builtins, and branches */
    FUZZ_VECTOR = 2, /* GNU vector extensions */
    FUZZ_LOOPS = 4,
    FUZZ_FLOAT = 8 /* without it, no value has a floating type */
};

typedef enum { FUZZ_ANY_MACHINE, FUZZ_X86, FUZZ_ARM } FuzzMachine;

/* Every feature of a machine, with those of the language. */
FuzzFeatures fuzz_features_all(FuzzMachine machine);
FuzzMachine fuzz_features_machine(FuzzFeatures features);

/* "scalar,vector,sse2". Parsing takes any letter case, commas or spaces, and adds nothing that was not named. */
char *fuzz_features_text(FuzzFeatures features);
bool fuzz_features_parse(const char *text, FuzzFeatures *features, GError **error);

/* 0 if there is none of that name. */
FuzzFeatures fuzz_feature_named(const char *name);

/* With the instruction sets that they build on, which a compiler turns on too. */
FuzzFeatures fuzz_features_with_implied(FuzzFeatures features);

/* The compiler flags that turn them on, such as -mavx2, without those that another implies. */
char **fuzz_features_flags(FuzzFeatures features);

/* What a build has, from its output for `-dM -E` and its ARGV. FUZZ_FLOAT is left out where they allow more than one
   floating-point result, as -ffast-math and x87 arithmetic do. */
FuzzFeatures fuzz_features_of_build(const char *macros, const char *const *argv);

/* A C program that needs no flags and prints, for fuzz_features_parse(), what the CPU or emulator that runs it has. */
char *fuzz_features_probe(void);

#endif
