/* Reads a project's CMake files for its use of a benchmark library. */
#ifndef LAB_SURVEY_CMAKE_H
#define LAB_SURVEY_CMAKE_H

#include "measure/program.h"
#include "measure/snapshot.h"

/* The -D options that turn on its benchmarks of `kind`, PROGRAM_HARNESS or PROGRAM_GOOGLE, each after a space.
 * NULL if it does not use that library. */
char *survey_cmake_options(const Snapshot *snapshot, ProgramKind kind);

/* Whether `path` is another project's, and so says nothing of this one's benchmarks. */
bool survey_is_vendored(const Snapshot *snapshot, const char *path);

#endif
