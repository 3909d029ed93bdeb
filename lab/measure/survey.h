/* A first guess at how a project's benchmarks are built, from the files that it holds. */
#ifndef LAB_SURVEY_H
#define LAB_SURVEY_H

#include "base/settings.h"

/* Sets `build` and `program` for a project that builds benchmark programs of its own. For any other it sets
 * `bench_flags`, `build` if there is something to build first, and `bench`: a benchmark file that it has, or else the
 * place for a first one, which `needs_starter` then asks for.
 * Appends lines to `summary` that say what will be timed. */
bool survey_project(Settings *settings, bool *needs_starter, GString *summary, GError **error);

#endif
