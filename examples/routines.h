/* Benchmarks of five routines, which plain.c and vector.c each define in their own way:
 *
 *     ./run ab examples/plain.c examples/vector.c
 */
#ifndef EXAMPLES_ROUTINES_H
#define EXAMPLES_ROUTINES_H

#include <lanelab/bench.h>

enum { COUNT = 3079 };

static uint64_t sum_trailing_zeros(const uint64_t *x, size_t n);
static void leading_zeros(uint8_t *dst, const uint8_t *x, size_t n);
static void divide(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
static void divide_scalar(int32_t *dst, const int32_t *x, int32_t y, size_t n);
static float sum_of_magnitudes(const float *x, size_t n);

/* Both sides get the same inputs, so they must give the same outputs. */
static uint64_t next_random(void) {
    static uint64_t state = 88172645463325252u;
    state ^= state << 13;
    state ^= state >> 7;
    return state ^= state << 17;
}

/* From 1 to `most`, with either sign. */
static void fill(int32_t *x, int32_t most) {
    for (size_t i = 0; i < COUNT; i++) x[i] = (int32_t)(1 + next_random() % most) * (next_random() % 2 ? 1 : -1);
}

LANE_BENCH(sum_trailing_zeros, b) {
    static uint64_t x[1000];
    for (size_t i = 0; i < 1000; i++) x[i] = next_random() << i % 64;
    uint64_t sum = 0;
    lane_keep(&x[0]); /* from here on, the compiler must assume that any lane_keep changes x */
    while (lane_bench_next(b)) {
        sum = sum_trailing_zeros(x, 1000);
        lane_keep(sum);
    }
    lane_bench_items(b, 1000);
    lane_bench_output(b, &sum, sizeof sum);
}

LANE_BENCH(leading_zeros, b) {
    static uint8_t dst[COUNT], x[COUNT];
    for (size_t i = 0; i < COUNT; i++) x[i] = (uint8_t)next_random() >> i % 8;
    while (lane_bench_next(b)) {
        leading_zeros(dst, x, COUNT);
        lane_keep(&dst[0]);
    }
    lane_bench_bytes(b, sizeof x + sizeof dst);
    lane_bench_output(b, dst, sizeof dst);
}

LANE_BENCH(divide, b) {
    static int32_t dst[COUNT], x[COUNT], y[COUNT];
    fill(x, INT32_MAX);
    fill(y, 1000);
    while (lane_bench_next(b)) {
        divide(dst, x, y, COUNT);
        lane_keep(&dst[0]);
    }
    lane_bench_items(b, COUNT);
    lane_bench_output(b, dst, sizeof dst);
}

LANE_BENCH(divide_scalar, b, LANE_INTS("by", 7, 1000)) {
    static int32_t dst[COUNT], x[COUNT];
    int32_t y = (int32_t)lane_bench_int(b, "by");
    fill(x, INT32_MAX);
    while (lane_bench_next(b)) {
        divide_scalar(dst, x, y, COUNT);
        lane_keep(&dst[0]);
    }
    lane_bench_items(b, COUNT);
    lane_bench_output(b, dst, sizeof dst);
}

/* The sides add in different orders, so their sums agree only to within a tolerance. */
LANE_BENCH(sum_of_magnitudes, b) {
    static float x[COUNT];
    for (size_t i = 0; i < COUNT; i++) x[i] = (float)(int32_t)next_random() / 1e6f;
    float sum = 0;
    lane_keep(&x[0]);
    while (lane_bench_next(b)) {
        sum = sum_of_magnitudes(x, COUNT);
        lane_keep(sum);
    }
    lane_bench_bytes(b, sizeof x);
    lane_bench_output_f32(b, &sum, 1, 1e-5);
}

#endif
