/* One benchmark, from a sampler's start to its profiles. */
#ifndef LAB_SESSION_H
#define LAB_SESSION_H

#include "measure/subject.h"
#include "profile/profiler.h"

/* `known` is the benchmark's paired timing, or NULL. perf's data goes into `folder`. */
bool session_run(const Plan *plan, const Subject *subject, const Change *known, const ProfileOptions *options,
                 const char *folder, Profile *profiles[MOST_SIDES], GError **error);

#endif
