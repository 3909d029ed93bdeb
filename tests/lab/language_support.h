/* Trees and compiler calls for the tests of the fuzzer's language. */
#ifndef TESTS_LAB_LANGUAGE_SUPPORT_H
#define TESTS_LAB_LANGUAGE_SUPPORT_H

#include "fuzz/language/tree.h"

/* These give the new node's index. Every lane of an input has the same bits. */
int add_input(FuzzTest *test, const FuzzType *type, guint64 bits);
int add_operation(FuzzTest *test, const char *name, const int *operands);
#define ADD(test, name, ...) add_operation(test, name, (int[FUZZ_MOST_OPERANDS]){__VA_ARGS__})

/* Rewires operands, changes immediates and bytes, and makes more results, as a reducer may. */
void scramble(FuzzTest *test, GRand *source);

GPtrArray *generate_tests(FuzzFeatures features, int count);

/* Runs a shell command in a new folder that has the source as t.c, and gives its output. It must succeed. */
char *run_on(const char *source, const char *command);

/* What a compiler, with its flags, has. */
FuzzFeatures features_of(const char *compiler);

#endif
