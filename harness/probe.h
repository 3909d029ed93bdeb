/* What the harness does for a profile. None of it runs until the lab asks. */
#ifndef LANELAB_PROBE_H
#define LANELAB_PROBE_H

#include "trace.h"

void harness_probe_choose(protocol_probe probe);

/* A batch is armed, entered and left around each of its timed parts, and collected. */
void harness_probe_arm(void);
void harness_probe_enter(void);
void harness_probe_leave(void);
harness_trace harness_probe_collect(void);

#endif
