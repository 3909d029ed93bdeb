/* What a compiler's failure means, from its status and its messages. */
#ifndef LAB_FUZZ_DIAGNOSIS_H
#define LAB_FUZZ_DIAGNOSIS_H

#include "fuzz/build.h"

/* A crash's signature holds no path, address or test's name, so it is the same for every test with that cause. */
FuzzResult *fuzz_diagnose(const FuzzCall *failed);

/* The test of a batch that the messages point at, or -1. */
int fuzz_blamed_test(const char *log, const char *source);

#endif
