#ifndef LAB_OF_PROFILE_H
#define LAB_OF_PROFILE_H

#include "profile/profiler.h"
#include "report/report.h"

Report *report_profiling(const Profiling *profiling);

/* For a report that has a headline and notes of its own, as a comparison's does. */
void report_add_profiling(Report *report, const Profiling *profiling);

/* Parts of that. The first adds no JSON. */
void report_add_profiled(Report *report, const Profiling *profiling, const Profiled *profiled);
void report_add_profile_failures(Report *report, const Profiling *profiling);

#endif
