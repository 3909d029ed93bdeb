/* A slowdown in the last few commits has too few points to be a step, but its author wants to hear of it now. */
#ifndef LAB_FRESH_H
#define LAB_FRESH_H

#include "results/finding.h"

/* Warns of benchmarks that have just left their level by far, in the tracks that have the newest commit. */
void fresh_slowdowns_warn(Findings *findings);

#endif
