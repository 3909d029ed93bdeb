/* Go ends each name with its number of processors, which follows the machine. */
#ifndef LAB_PROCS_H
#define LAB_PROCS_H

#include "results/results.h"

/* Where the sets share no name, and each has one such number throughout, takes it off the names, with a warning. */
void procs_reconcile(ResultSet *before, ResultSet *after);

#endif
