/* A first guess at how a project's benchmarks are built, from the files that it holds. */
#ifndef LAB_SURVEY_H
#define LAB_SURVEY_H

#include "base/settings.h"

/* Sets `build` and `program` for a project that builds a benchmark program of its own. For any other it sets
 * `bench_flags`, `build` if there is something to build first, and `bench` if there is a benchmark file already. */
bool survey_project(Settings *settings, GError **error);

#endif
