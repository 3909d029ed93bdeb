/* Tests as C. A test's output is one line: its results in the order of their nodes, with " | " between them, each as
   lanes in hexadecimal, lowest first. */
#ifndef LAB_FUZZ_PRINT_H
#define LAB_FUZZ_PRINT_H

#include "fuzz/language/tree.h"

typedef enum {
    FUZZ_PLAIN,
    FUZZ_PACKED,  /* for a batch: plain, but as the cases of a few functions, since each function costs a compiler 1 ms
                   */
    FUZZ_ISOLATED /* every operand, constants too, is hidden from the optimiser */
} FuzzStyle;

enum { FUZZ_TESTS_IN_A_PACK = 32 };

/* "immintrin.h", "arm_neon.h" or NULL. */
const char *fuzz_intrinsics_header(FuzzFeatures features);

/* What the driver needs defined before any header. */
#define FUZZ_LIBRARY_LEVEL                                                                                             \
    "#ifndef _DEFAULT_SOURCE\n#define _DEFAULT_SOURCE\n#endif\n#ifndef _XOPEN_SOURCE\n#define _XOPEN_SOURCE "          \
    "700\n#endif\n"

/* What goes before a batch of tests with these features, and before the driver. It needs fuzz_features_flags(). */
char *fuzz_print_prelude(FuzzFeatures features);

/* The tests' functions, without their inputs. Unless packed, test N is the function test_N. */
char *fuzz_print_batch(const FuzzTest *const *tests, int count, FuzzStyle style);

/* Makes a program of a batch, from the end of its file or from another. It runs the tests that its arguments name. For
   each it prints and flushes "NUMBER OUTPUT", "NUMBER crash SIGNAL" or, after a second of CPU time, "NUMBER hang", and
   goes on. Should it die anyway, the first test without a line is at fault. */
extern const char fuzz_driver[];

/* Appends the arguments that run a batch's test, from 0, on the inputs of `test`. A space goes before each. */
void fuzz_print_arguments(GString *words, const FuzzTest *test, int number);

/* What a batch has of one test. Tests with the same code differ only in their inputs. */
char *fuzz_print_code(const FuzzTest *test, FuzzStyle style);

/* A stand-alone program that prints the test's OUTPUT. It needs the flags of fuzz_test_needs() at least. Its function
   is named `test`. */
char *fuzz_print_case(const FuzzTest *test, FuzzStyle style);

#endif
