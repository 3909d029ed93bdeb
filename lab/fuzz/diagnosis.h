/* What a compiler's failure means, from its status and its messages. */
#ifndef LAB_FUZZ_DIAGNOSIS_H
#define LAB_FUZZ_DIAGNOSIS_H

#include "fuzz/build.h"

/* A crash's signature holds no path, address or test's name, so it is the same for every test with that cause. */
FuzzResult *fuzz_diagnose(const FuzzCall *failed);

/* Marks the tests of a batch of `count` that the messages point at. */
void fuzz_blame_tests(const char *log, const char *source, bool *blamed, int count);

#endif
