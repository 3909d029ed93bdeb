/* Commands spread over a cluster as a Slurm job array, each with a node to itself.
 *
 * A task that ends by itself has finished, whatever its status. One that is killed, or whose node fails or cannot see
 * our files, is submitted once more and is then lost. Tasks run in our folder, with our environment. */
#ifndef LAB_SLURM_H
#define LAB_SLURM_H

#include "base/progress.h"
#include "measure/slurm_client.h"

typedef struct {
    guint number; /* from 1, in the order of slurm_array_add */
    char *loss;   /* what became of each try, if the task never finished; then the rest are 0 and NULL */
    int status;
    char *node;
    GString *output, *log; /* its stdout and stderr */
} TaskEnd;

void task_end_free(TaskEnd *end);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TaskEnd, task_end_free)

/* For a task that is lanelab: fails with its error, which is the last thing that it says. */
bool task_end_fail(const TaskEnd *end, GError **error);

typedef struct SlurmArray SlurmArray;

/* Makes a folder in `parent`, which the nodes must see too; NULL stands for our cache. `noun` is what the user calls a
 * task, and is static. */
SlurmArray *slurm_array_new(const SlurmOptions *options, const char *parent, const char *noun, Progress *progress,
                            GError **error);

/* Cancels the jobs that are left, and removes the folder. */
void slurm_array_free(SlurmArray *array);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SlurmArray, slurm_array_free)

/* Tasks and their caller may keep files here, under names that start with a letter. */
const char *slurm_array_folder(const SlurmArray *array);

/* All tasks are added before the first wait. */
void slurm_array_add(SlurmArray *array, const char *const *argv);

/* Submits what is due, and waits for a task's end. Call it once for each task. It fails when interrupted, and when
 * Slurm refuses the array. */
TaskEnd *slurm_array_wait(SlurmArray *array, GError **error);

#endif
