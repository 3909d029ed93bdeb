/* --slurm, for `run`, `ab` and `fuzz`. The same command line is read on the login node, and then by each job. */
#ifndef LAB_CLUSTER_H
#define LAB_CLUSTER_H

#include "cli/measuring.h"
#include "compare/read.h"
#include "measure/slurm_client.h"

typedef struct {
    gboolean wanted;
    SlurmOptions options;
    char *shards, *folder;
    char **order; /* in a job */
    char **typed;
    guint count;
} Cluster;

void cluster_accept_options(Cluster *cluster, Invocation *invocation);
void cluster_clear(Cluster *cluster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Cluster, cluster_clear)

/* Sets `count`, or without --slurm refuses the options that need it. */
bool cluster_count_shards(Cluster *cluster, GError **error);

/* A job answers in JSON on stdout, and leaves --format and --output to the login node. */
bool cluster_prepare_job(Destination *destination, GError **error);

/* Call it before measuring_plan. `unshared` names an option that was given and whose report does not merge, or is
 * NULL. */
bool cluster_check(Cluster *cluster, Measuring *measuring, const char *unshared, GError **error);

/* Builds and times the sides, on the cluster or else here. Two give a comparison, and one gives results. */
bool cluster_measure(const Cluster *cluster, Measuring *measuring, char *const *names, Saved *saved, GError **error);

/* What to type before a command so that it runs on such a node; "" without --slurm. */
char *cluster_launcher(const Cluster *cluster);

#endif
