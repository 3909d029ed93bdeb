/* Profiles the benchmarks of a plan. */
#ifndef LAB_PROFILER_H
#define LAB_PROFILER_H

#include "compare/comparison.h"
#include "measure/plan.h"
#include "profile/assembly/assembly.h"

typedef struct {
    Sampler sampler;
    double seconds;        /* for one benchmark, on all sides together */
    guint limit;           /* on the number of benchmarks */
    const char *artifacts; /* a folder for perf's data, or NULL */
    bool takes_unchanged;  /* benchmarks of a comparison too, after the rest */
} ProfileOptions;

#define PROFILE_DEFAULTS ((ProfileOptions){.sampler = SAMPLER_AUTO, .seconds = 3.2, .limit = 3})

typedef struct {
    Profile *sides[MOST_SIDES];
    char *folder;       /* of its artifacts, or NULL */
    Assembly *assembly; /* NULL until the caller adds it */
} Profiled;

typedef struct {
    size_t side_count;
    Context contexts[MOST_SIDES];
    GPtrArray *benchmarks; /* Profiled */
    GPtrArray *left_out;   /* names, beyond the limit */
    bool nothing_changed;  /* so what came nearest to it was taken */
    Notes notes;
} Profiling;

/* With a comparison of the plan's sides, it takes what changed, worst first, and scales samples to the comparison's
 * times. With NULL it takes the benchmarks in order. A benchmark's own trouble is in the notes. */
Profiling *profile_plan(const Plan *plan, const Comparison *comparison, const ProfileOptions *options, GError **error);
Profiling *profiling_new(size_t side_count);
void profiling_free(Profiling *profiling);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Profiling, profiling_free)

/* The comparison's changes of time: slower, then faster, then the rest, and the largest of each first. */
GPtrArray *changes_to_profile(const Comparison *comparison);

#endif
