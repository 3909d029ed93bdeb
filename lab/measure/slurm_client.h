/* Slurm's three programs. Our jobs are known by a name that is theirs alone, which holds even when sbatch's answer is
 * lost, and when Slurm has forgotten their ids. */
#ifndef LAB_SLURM_CLIENT_H
#define LAB_SLURM_CLIENT_H

#include "base/error.h"

/* Where jobs may run. Any part may be NULL. */
typedef struct {
    char *partition, *constraint;
    char **more; /* for sbatch; each holds one option or several, as typed to a shell */
} SlurmOptions;

/* As arguments for sbatch or srun. */
GPtrArray *slurm_options_to_words(const SlurmOptions *options, GError **error);

/* Whether the programs are installed. */
bool slurm_check_programs(GError **error);

typedef struct {
    char *name;
    GPtrArray *words; /* from slurm_options_to_words */
    char *cluster;    /* set by slurm_submit if the jobs went to another */
    GPid heir;        /* from slurm_appoint_heir, or 0 */
    int to_heir;
} SlurmClient;

/* Starts a process that cancels the jobs and removes `folder` if we are killed before slurm_client_clear. */
bool slurm_appoint_heir(SlurmClient *client, const char *folder, GError **error);

void slurm_client_clear(SlurmClient *client);

/* Submits an array of jobs that each have a node to themselves, and gives its id, or 0. `indices` is such as "1-3,7".
 * `avoided` lists nodes, and may be NULL. `script` is a file and its arguments. */
guint64 slurm_submit(SlurmClient *client, const char *indices, const char *avoided, const char *const *script,
                     GError **error);

typedef enum { JOB_WAITING, JOB_RUNNING, JOB_COMPLETED, JOB_FAILED, JOB_ENDED_BY_SLURM } JobPhase;

typedef struct {
    guint64 array, index; /* an index of 0 stands for all that have no entry of their own */
    JobPhase phase;
    int status;                        /* the script's, or 128 and its signal */
    const char *state, *node, *reason; /* as squeue spells them; interned */
} Job;

/* An array of Job: those of ours that Slurm remembers, which it does for some minutes after their end. */
GArray *slurm_list(const SlurmClient *client, GError **error);

/* Works after an interruption too. */
bool slurm_cancel(const SlurmClient *client, GError **error);

#endif
