/* The meaning of --filter, for the harness and the lab alike. */
#ifndef LANELAB_FILTER_H
#define LANELAB_FILTER_H

#include <stdbool.h>
#include <string.h>

#ifdef _WIN32
#include "wildcards.h"
#else
#include <fnmatch.h>
static inline bool wildcards_match(const char *glob, const char *name) {
    return fnmatch(glob, name, FNM_LEADING_DIR) == 0;
}
#endif

/* A glob may stop at any slash, so "negate" takes every size. A name with brackets matches itself. */
static inline bool glob_takes(const char *glob, const char *name) {
    return wildcards_match(glob, name) || strcmp(glob, name) == 0;
}

#endif
