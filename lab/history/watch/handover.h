/* A new compiler or instruction set starts a new track, so what it costs is a step of no series. */
#ifndef LAB_HANDOVER_H
#define LAB_HANDOVER_H

#include "results/finding.h"

/* Warns of each young track whose benchmarks are slower than in the track that it took over from. */
void handovers_warn(Findings *findings);

#endif
