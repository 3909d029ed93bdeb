/* Whether values that fall into classes differ by class, and which classes go together. */
#ifndef LAB_SPLIT_H
#define LAB_SPLIT_H

#include "stats/variance.h"

#include <stdbool.h>

typedef struct {
    double count, sum, squares;
} Tally;

void tally_add(Tally *tally, double value);

/* The part of the whole's sum of squares that the classes explain, less what as many classes explain by chance. */
double split_explained(const Tally *classes, size_t count, Tally whole);

typedef struct {
    double gap;       /* between the two parts' means, in magnitude; 0 when there is no split */
    double least_gap; /* the low end of its interval, which allows for the search */
    double cost;      /* of rival splits of the same values, the lowest is the best */
} Split;

/* The best division of the classes in two, and in `chosen` one of its parts. Values of the whole that are in no class
 * stay with the other. If `ordered`, a cut of the classes as they come is tried too, which needs less evidence.
 * Where class makes no difference, a split is found with probability `error_rate` at most. */
Split split_find(const Tally *classes, size_t count, Tally whole, bool ordered, double error_rate, bool *chosen);

#endif
