/* The two measurements. Both fail only when nothing can be measured; a benchmark's own failure is in the notes. */
#ifndef LAB_MEASURE_H
#define LAB_MEASURE_H

#include "compare/comparison.h"
#include "measure/plan.h"

ResultSet *measure_side(const Plan *plan, GError **error);
Comparison *measure_pair(const Plan *plan, GError **error);

#endif
