/* The ratio of two levels that were measured at different times. */
#ifndef LAB_UNPAIRED_H
#define LAB_UNPAIRED_H

#include "compare/level.h"

/* Two runs of the same code differ by more than their samples let on, and noisy benchmarks by more than steady ones.
 * docs/comparing.md has the evidence for these shares. */
#define LEAST_DRIFT 0.005    /* every interval allows for this */
#define USUAL_DRIFT 0.02     /* a difference of up to this may be all drift... */
#define DRIFT_IN_SPREADS 2.5 /* ...or of up to this many of the samples' standard deviations... */
#define MOST_DRIFT 0.04      /* ...but of no more than this */
#define SHARED_DRIFT 0.0075  /* what moves a whole run, and so does not average out */

typedef struct Unpaired Unpaired;

/* The false alarm budget is divided among `count` ratios. */
Unpaired *unpaired_new(size_t count);
void unpaired_free(Unpaired *unpaired);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unpaired, unpaired_free)

/* `prior` is what the suite's other benchmarks say of the spread. */
Ratio unpaired_ratio(Unpaired *unpaired, Level before, Level after, Variance prior);

/* after / before, extended to zero and below so that it is above 1 exactly when the value rose. */
double ratio_of_values(double before, double after);

#endif
