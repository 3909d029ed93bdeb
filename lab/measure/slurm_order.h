/* Jobs may start hours apart, and all must measure the sides as they were when submitted. So revisions are pinned,
 * folders are copied, and a job refuses to go on if a file that has to stay in its place has changed.
 *
 * An order says all that in a list of words, which only these functions read. */
#ifndef LAB_SLURM_ORDER_H
#define LAB_SLURM_ORDER_H

#include "measure/build.h"

/* The copies go in `folder`. */
char **order_make(const Recipe *recipe, const char *folder, Progress *progress, GError **error);

/* What to resolve in place of the `count` sides that were typed. */
char **order_names(char *const *order, size_t count, GError **error);

void order_apply(char *const *order, Side *const *sides, size_t count);

bool order_check_files(char *const *order, size_t count, GError **error);

#endif
