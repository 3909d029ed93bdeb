/* Times liblane and its peers on one workload. */
#ifndef BENCH_ARRAY_RACE_H
#define BENCH_ARRAY_RACE_H

#include "routines.h"

/* Sets each function's median time for one call. A null function is the limit: copying as many bytes as the routine
 * moves, or reading them. */
void race(double *ns, any_function *const *functions, size_t count, const routine *r, const arguments *with);

/* Whether `function` computes what liblane does. */
bool agrees(any_function *function, const routine *r, const arguments *with);

#endif
