/* A benchmark while its file is being read. Its name is settled last, when all the others are known. */
#ifndef LAB_NAMING_H
#define LAB_NAMING_H

#include "results/reading.h"

struct Benchmark {
    char *stem;         /* as the reader gave it */
    char *name;         /* once settled */
    const char *family; /* interned */
    GArray *axes;       /* Axis */
    GByteArray *uses;   /* the AxisUse of each */
    GPtrArray *results; /* not its own */
    char *failure, *skip;
};

Benchmark *benchmark_new(const char *stem, AxisStyle style);
void benchmark_free(Benchmark *benchmark);
void benchmark_split_name(Benchmark *benchmark, const char *name, AxisStyle style);
void benchmark_add_axis(Benchmark *benchmark, const char *name, const char *value, AxisUse use);

void benchmarks_settle_names(GPtrArray *benchmarks, Notes *notes);

#endif
