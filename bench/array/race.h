/* Times liblane and its peers on one workload, in short batches that take turns. */
#ifndef BENCH_ARRAY_RACE_H
#define BENCH_ARRAY_RACE_H

#include "routines.h"

enum { MOST_RUNNERS = 16 };

typedef struct {
    const char *name;
    any_function *function; /* NULL for the limit: copying as many bytes as the routine moves, or reading them */
    double ns;
} runner;

/* Sets each runner's median time for one call. */
void race(runner *runners, size_t count, const routine *r, const arguments *with);

/* Whether `function` computes what liblane does. */
bool agrees(any_function *function, const routine *r, const arguments *with);

#endif
