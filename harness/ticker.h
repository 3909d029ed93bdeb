/* The program samples itself into the trace, on SIGPROF. It needs no rights, so it works where perf does not. */
#ifndef LANELAB_TICKER_H
#define LANELAB_TICKER_H

#include "protocol.h"

#include <stdbool.h>

/* On the thread that runs the loop. */
void harness_ticker_set_up(protocol_probe probe);

void harness_ticker_start(void);

/* A tick becomes a sample only while we listen. */
void harness_ticker_listen(bool listens);

/* Returns once no thread is taking a sample. */
void harness_ticker_stop(void);

#endif
