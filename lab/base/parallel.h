#ifndef LAB_PARALLEL_H
#define LAB_PARALLEL_H

#include "base/error.h"

typedef bool ParallelJob(guint index, void *data, GError **error);

/* Calls `job` for each index below `count`, on at most `threads` threads, of which ours is one and takes index 0. After
 * a failure no more are begun, and the first error is given. */
bool parallel_for(guint count, guint threads, ParallelJob *job, void *data, GError **error);

#endif
