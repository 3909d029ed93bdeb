/* Spells in which many series are higher and unsteady together. Slower code raises benchmarks and leaves them steady;
 * only a busy machine makes unrelated ones jump up and down in unison. */
#ifndef LAB_UNREST_H
#define LAB_UNREST_H

#include <glib.h>

enum { UNREST_LEAST_SERIES = 5, UNREST_MOST_SERIES = 32 };

/* `logs` has a row of `width` series for each of `count` runs, with NaN for a gap. The result, for g_free, says how far
 * the median series was raised in each run of such a spell, and is 0 for other runs. */
double *unrest_find(const double *logs, guint count, guint width);

#endif
