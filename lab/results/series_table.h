/* A table of series, index and value, as a timeline of bare numbers. */
#ifndef LAB_SERIES_TABLE_H
#define LAB_SERIES_TABLE_H

#include "base/error.h"
#include "results/series.h"

/* `path` may be "-". Rows come in any order; one with no figure is a gap, and several of one index give their median.
 * `names` are globs that pick series, or NULL for all. */
Timeline *series_table_read(const char *path, char *const *names, Direction direction, GError **error);

#endif
