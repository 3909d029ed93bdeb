/* Runs one case: the state behind lane_bench_next, steered batch by batch by a driver. */
#ifndef LANELAB_LOOP_H
#define LANELAB_LOOP_H

#include "protocol.h"
#include "registry.h"

typedef struct harness_driver harness_driver;
struct harness_driver {
    /* Told of the batch just done (NULL after set-up), it asks for the next, or returns false to end the loop. */
    bool (*next)(harness_driver *driver, const protocol_batch *done, protocol_request *request);
    /* NULL when outputs are not wanted. */
    void (*output)(protocol_output description, const void *data, size_t size);
    /* NULL unless the timed parts are being profiled. */
    void (*enter_probe)(void), (*leave_probe)(void);
    bool cold;
    bool measure_copy;
};

typedef struct {
    protocol_finished finished;
    char reason[512]; /* of a skip or a failure */
} harness_outcome;

harness_outcome harness_run_case(const harness_case *item, harness_driver *driver);

#endif
