#include "sample.h"

#include "support.h"
#include "system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { BATCH_NS = 1000000, FEWEST_SAMPLES = 3, FIRST_LOOK = 20 };

typedef struct {
    harness_driver driver;
    const harness_options *options;
    harness_result result;
    int64_t loop_start;
    size_t batches, next_look;
} sampler;

/* Sets the mean and median, and returns the noise. Ranks bound a median whatever the distribution. */
static double summarise(harness_series *series, size_t count) {
    double *sorted = memcpy(harness_allocate(count * sizeof *sorted), series->values, count * sizeof *sorted);
    series->median = harness_median(sorted, count);
    series->mean = 0;
    for (size_t i = 0; i < count; i++) series->mean += sorted[i] / (double)count;
    size_t outside = (size_t)fmax(((double)count - 1.96 * sqrt((double)count)) / 2, 0);
    double noise = count < FEWEST_SAMPLES ? NAN : (sorted[count - 1 - outside] - sorted[outside]) / 2 / series->median;
    free(sorted);
    return noise;
}

static void append(harness_series *series, size_t count, double value) {
    series->values = harness_grow(series->values, count, sizeof value);
    series->values[count] = value;
}

static void record(harness_result *result, const protocol_batch *batch) {
    result->callers_clock = batch->caller_ns >= 0;
    double time = result->callers_clock ? batch->caller_ns : batch->wall_ns;
    append(&result->time, result->count, time / (double)batch->turns);
    append(&result->cpu_time, result->count, batch->cpu_ns / (double)batch->turns);
    result->count++;
}

static bool has_enough(sampler *self) {
    size_t count = self->result.count;
    if (count >= FEWEST_SAMPLES && (double)(harness_now_ns() - self->loop_start) > self->options->seconds * 1e9)
        return true;
    if (count < self->next_look) return false;
    self->next_look += self->next_look / 2;
    return summarise(&self->result.time, count) < self->options->noise;
}

/* The first batch is one turn that pays for page faults, and the second finds the batch size. Neither is kept. */
static bool next_batch(harness_driver *driver, const protocol_batch *done, protocol_request *request) {
    sampler *self = (sampler *)driver;
    if (!done) {
        *request = (protocol_request){.turns = 1};
        return true;
    }
    if (++self->batches == 1) {
        self->loop_start = harness_now_ns();
        request->least_ns = BATCH_NS;
        return true;
    }
    if (self->batches > 2) record(&self->result, done);
    *request = (protocol_request){.turns = done->turns};
    return !has_enough(self);
}

harness_result harness_sample(const harness_case *item, const harness_options *options) {
    sampler self = {.driver = {.next = next_batch, .cold = options->cold, .measure_copy = true},
                    .options = options,
                    .result = {.item = item},
                    .next_look = FIRST_LOOK};
    self.result.outcome = harness_run_case(item, &self.driver);
    if (self.result.outcome.finished.ending == ENDING_MEASURED) {
        self.result.noise = summarise(&self.result.time, self.result.count);
        summarise(&self.result.cpu_time, self.result.count);
    }
    return self.result;
}

void harness_result_clear(harness_result *result) {
    free(result->time.values);
    free(result->cpu_time.values);
}
