/* Samples, by perf, every program that we start from now on. Sides take turns, so time tells their samples apart. */
#ifndef LAB_PERF_H
#define LAB_PERF_H

#include "profile/recording.h"

/* Neither is a round number, so as not to keep step with a benchmark or with the other. */
enum { SAMPLE_PERIOD_NS = 40009, STACK_PERIOD_NS = 700001 };

typedef struct Perf Perf;

/* It starts switched off. Fails when perf is missing or may not sample. */
Perf *perf_start(const char *data_path, GError **error);
void perf_free(Perf *perf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Perf, perf_free)

bool perf_switch_on(Perf *perf, GError **error);

typedef struct {
    Recording *recording;
    bool misses_kernel; /* as it does for most users */
    guint64 lost;       /* samples that came faster than they were written */
} PerfResult;

bool perf_finish(Perf *perf, PerfResult *result, GError **error);

/* Reads what `perf script` printed, less the samples of process `ignored`. It cuts `text` into lines. */
PerfResult perf_parse(char *text, int ignored);

#endif
