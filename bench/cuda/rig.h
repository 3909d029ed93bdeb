// The GPU side of a measurement: memory, inputs, a cold L2 and the clock. Failures throw std::runtime_error.
#pragma once

#include "problem.h"

namespace bench {

struct Input {
    size_t n, item_size;
    double share; // of the items that are chosen, at random
    bool runs;    // a chosen item starts a run, and the others repeat the one before
};

// Why nothing can be measured here, or null.
const char *missing_gpu();

// Valid until the next call.
Problem prepare(const Input &input);

// Copies the items to the destination, for a call that works in place there.
void copy_items(const Problem &problem, size_t bytes);

// The GPU time of one call in nanoseconds, from a cold L2.
double time_call(Call *call, const Problem &problem);

// Fills the destinations and the count with ones.
void poison_results(const Problem &problem, size_t bytes, size_t second_bytes);

uint64_t read_count(const Problem &problem);

// A hash that depends on each byte and its place.
uint64_t digest(const void *array, size_t bytes);

// Bytes read plus bytes written per second, by a large cudaMemcpy.
double copy_bandwidth();

} // namespace bench
