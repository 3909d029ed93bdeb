/* Google Benchmark's command line, from 1.1 on: listing an executable, and one launch of some of its benchmarks. */
#ifndef LAB_GOOGLE_H
#define LAB_GOOGLE_H

#include "measure/launch.h"

/* A subject's details on one side. */
typedef struct {
    const char *name; /* interned; its home's name is the same, but numbered if it came before, as results_parse does */
    bool takes_counts; /* --benchmark_min_time=100x, from 1.8 on */
    double start_ns;   /* of a launch that runs nothing, and */
    Usage start_usage; /* what that uses */

    double turn_ns; /* as last seen; 0 before that */
    double batch_ns;
    guint repetitions;
} GoogleCase;

GoogleCase *google_case(const Subject *subject, size_t side);

bool google_list(const Plan *plan, size_t side, Listing *listing, GError **error);

/* A repetition runs `turns`, or if that is 0, as many as fill `batch_ns`. */
typedef struct {
    uint64_t turns;
    double batch_ns;
    guint repetitions;
} GoogleRequest;

Readout *google_run(const Plan *plan, size_t side, Group group, GoogleRequest request, Launch *launch, GError **error);

/* The turns in a repetition of each benchmark of that launch, by its home's name. */
GHashTable *google_iterations_by_name(const Launch *launch);

/* The same for one; 0 when the program reports only aggregates. */
double google_iterations(const Launch *launch, const Subject *subject);

bool google_name_asks_for_threads(const char *name);

#endif
