/* A call tree for people: flame graphs on a page, and its main branches as text elsewhere. */
#ifndef LAB_OF_CALLS_H
#define LAB_OF_CALLS_H

#include "profile/profiler.h"
#include "report/report.h"

void report_add_calls(Report *report, const Profiling *profiling, const Profiled *profiled);

/* Writes folded stacks, samples by address and flame graphs into each benchmark's folder, if it has one. */
bool profiling_save_artifacts(const Profiling *profiling, GError **error);

#endif
