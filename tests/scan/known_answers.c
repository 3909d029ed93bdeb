/* Answers and properties that owe nothing to the oracle or to the table of routines. */
#include "routines.h"
#include "testing.h"

#include <lane/scan.h>
#include <lane/select.h>
#include <math.h>
#include <string.h>

static bool same_bits(const void *a, const void *b, size_t size) { return memcmp(a, b, size) == 0; }

#define HOLDS(array, type, ...) same_bits(array, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))

static void known_scans(void) {
    const i8 x[] = {100, 100, -3, 127, -128};
    i8 dst[5];
    lane_inclusive_sum_i8(NULL, dst, x, 5);
    CHECK(HOLDS(dst, i8, 100, -56, -59, 68, -60));
    lane_exclusive_sum_i8(NULL, dst, x, 5);
    CHECK(HOLDS(dst, i8, 0, 100, -56, -59, 68));
    lane_inclusive_min_i8(NULL, dst, x, 5);
    CHECK(HOLDS(dst, i8, 100, 100, -3, -3, -128));
    lane_exclusive_max_i8(NULL, dst, x, 5);
    CHECK(HOLDS(dst, i8, -128, 100, 100, 100, 127));

    f32 reals[] = {0.0f, -0.0f, 0.0f, NAN, -1, -2};
    lane_exclusive_min_f32(NULL, reals, reals, 6);
    CHECK(HOLDS(reals, f32, INFINITY, 0.0f, -0.0f, -0.0f) && isnan(reals[4]) && isnan(reals[5]));
    f64 wide[] = {-0.0, 0.0, -1};
    lane_inclusive_max_f64(NULL, wide, wide, 3);
    CHECK(HOLDS(wide, f64, -0.0, 0.0, 0.0));
}

static void known_selections(void) {
    const i32 x[] = {5, -1, -1, 7, 5, 5};
    const u8 flags[] = {0, 1, 0, 128, 255, 0};
    i32 dst[6], rejected[6];
    u64 counts[6];
    CHECK(lane_select_flagged_i32(NULL, dst, x, flags, 6) == 3 && HOLDS(dst, i32, -1, 7, 5));
    CHECK(lane_select_if_i32(NULL, dst, x, LANE_LESS, 7, 6) == 5 && HOLDS(dst, i32, 5, -1, -1, 5, 5));
    CHECK(lane_select_indices_flagged(NULL, counts, flags, 6) == 3 && HOLDS(counts, u64, 1, 3, 4));
    CHECK(lane_select_indices_if_i32(NULL, counts, x, LANE_EQUAL, 5, 6) == 3 && HOLDS(counts, u64, 0, 4, 5));
    CHECK(lane_partition_if_i32(NULL, dst, rejected, x, LANE_GREATER, 0, 6) == 4);
    CHECK(HOLDS(dst, i32, 5, 7, 5, 5) && HOLDS(rejected, i32, -1, -1));
    CHECK(lane_run_length_encode_i32(NULL, dst, counts, x, 6) == 4);
    CHECK(HOLDS(dst, i32, 5, -1, 7, 5) && HOLDS(counts, u64, 1, 2, 1, 2));

    f32 reals[] = {-0.0f, 0.0f, NAN, NAN, 1, 1};
    CHECK(lane_unique_f32(NULL, reals, reals, 6) == 4 && HOLDS(reals, f32, -0.0f, NAN, NAN, 1));
}

void test_known_answers(void) {
    on_each_isa(known_scans);
    on_each_isa(known_selections);
}

/* What a table for sampling by weight relies on, and an error far below that of a plain loop. */
static void float_sums(void) {
    enum { N = 1 << 20 };
    static f32 weights[N], inclusive[N], exclusive[N];
    u64 random = 1;
    for (size_t i = 0; i < N; i++)
        weights[i] = next_random(&random) % 3 ? 0 : 0.1f * (f32)(1 + next_random(&random) % 2);
    lane_inclusive_sum_f32(NULL, inclusive, weights, N);
    lane_exclusive_sum_f32(NULL, exclusive, weights, N);
    double exact = weights[0];
    for (size_t i = 1; i < N; i++) {
        exact += weights[i];
        CHECK(inclusive[i] >= inclusive[i - 1] && exclusive[i] == inclusive[i - 1]);
        CHECK(fabs(inclusive[i] - exact) <= 1e-5 * exact);
    }
}

void test_float_sums(void) { on_each_isa(float_sums); }
