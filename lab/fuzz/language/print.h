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

/* The header that a batch of tests with these features needs before it, by -include or pasted in. It takes most of a
   small batch's time to compile, so precompile it. It needs fuzz_features_flags(), and no library. */
char *fuzz_print_prelude(FuzzFeatures features);

/* A program that runs the tests whose numbers, from 0, are its arguments, or else all. For each it prints and flushes
   "NUMBER OUTPUT", "NUMBER crash SIGNAL" or, after a second of CPU time, "NUMBER hang", and goes on. Should it die
   anyway, the first test without a line is at fault. Unless packed, test N is the function test_N. */
char *fuzz_print_batch(const FuzzTest *const *tests, int count, FuzzStyle style);

/* A stand-alone program that prints the test's OUTPUT. It needs the flags of fuzz_test_needs() at least. Its function
   is named `test`. */
char *fuzz_print_case(const FuzzTest *test, FuzzStyle style);

#endif
