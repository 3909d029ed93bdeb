/* The pass or flag without which a compiler gets a case right. */
#ifndef LAB_FUZZ_CULPRIT_H
#define LAB_FUZZ_CULPRIT_H

#include "fuzz/build.h"
#include "results/miscompile.h"

/* A phrase for people, or NULL where the compiler has no such switches, or on any trouble. */
char *culprit_find(const Miscompile *miscompile, const FuzzTest *test, const FuzzBuild *bad);

#endif
