/* What passes between us and the nodes through a shared folder. */
#ifndef LAB_SLURM_FILES_H
#define LAB_SLURM_FILES_H

#include "measure/slurm.h"

/* The script's status when it does not get as far as its task, or cannot save the task's end. */
enum { UNSEEN_FOLDER = 71, UNSEEN_DIRECTORY, UNSEEN_PROGRAM, UNSAVED_END };

/* Gives the script's path. Its arguments are `folder` and the directory to work in. */
char *slurm_write_script(const char *folder, GError **error);

bool slurm_write_task(const char *folder, guint number, char *const *argv, GError **error);

/* NULL until all that the task wrote can be seen from here. */
TaskEnd *slurm_read_end(const char *folder, guint number, guint64 array);

#endif
