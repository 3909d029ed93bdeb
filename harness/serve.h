/* The program's end of protocol.h: the lab decides what runs and for how long. */
#ifndef LANELAB_SERVE_H
#define LANELAB_SERVE_H

#include "options.h"

void harness_serve(const harness_options *options);

#endif
