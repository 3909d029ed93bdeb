/* A suite measured on a cluster: each task is lanelab itself, on one shard, and builds and runs every side. */
#ifndef LAB_SLURM_SHARDS_H
#define LAB_SLURM_SHARDS_H

#include "compare/read.h"
#include "measure/build.h"
#include "measure/slurm.h"

typedef struct {
    const Recipe *recipe; /* its sides are resolved, and not built */
    char *const *typed;   /* the command, `run` or `ab`, and its arguments */
    guint count;
    const SlurmOptions *options;
    const char *folder; /* as for slurm_array_new */
    Progress *progress;
} ShardRequest;

/* Gives a comparison for two sides, and results for one. A shard that gave nothing is among the failures.
 * If none gave anything, that is an error. */
bool slurm_measure(const ShardRequest *request, Saved *merged, GError **error);

#endif
