/* The program's end of protocol.h: the lab decides what runs and for how long. */
#ifndef LANELAB_SERVE_H
#define LANELAB_SERVE_H

#include "options.h"

/* Comes before anything that can fail, so that the lab does not take us for a stranger. */
void harness_greet(void);

void harness_serve(const harness_options *options);

#endif
