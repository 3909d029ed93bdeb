/* Reads a project's CMake files for its use of Google Benchmark. */
#ifndef LAB_SURVEY_GOOGLE_H
#define LAB_SURVEY_GOOGLE_H

#include "measure/snapshot.h"

/* The -D options that turn its benchmarks on, each after a space. NULL if it does not use the library. */
char *survey_google_options(const Snapshot *snapshot);

#endif
