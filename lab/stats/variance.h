/* Variances that were estimated, and so carry how well they are known. */
#ifndef LAB_VARIANCE_H
#define LAB_VARIANCE_H

#include <stddef.h>

typedef struct {
    double value, degrees_of_freedom;
} Variance;

/* Of the sum or the difference of two independent figures, after Welch and Satterthwaite. */
Variance variance_sum(Variance a, Variance b);

/* The mean of two estimates of one variance, each weighed by how well it is known. */
Variance variance_pool(Variance a, Variance b);

/* What many variances, each from a few samples, say of any one of them: Smyth's prior for moderated t statistics.
 * The more alike they are, the more degrees of freedom it has; too few of them give it none. */
Variance variance_prior(const Variance *variances, size_t count);

#endif
