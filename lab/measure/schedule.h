/* Shares time among a suite's benchmarks. All get a first look, and only the undecided get the later ones.
 * When a look comes depends on time spent, never on a benchmark's figures, so the looks' error shares add up to 1. */
#ifndef LAB_SCHEDULE_H
#define LAB_SCHEDULE_H

#include "measure/suite.h"

typedef bool IsSettled(const Subject *subject, const Suite *suite, const Plan *plan);

/* Fails only when interrupted: a benchmark's own trouble stays with its subject. */
bool schedule_run(Suite *suite, const Plan *plan, IsSettled *is_settled, GError **error);

#endif
