/* Faults that users have met in other libraries, with answers that owe nothing to the oracle. */
#include "tests.h"

#include <float.h>
#include <lane/lane.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool is_near(double got, double wanted, double error) { return fabs(got - wanted) <= error * fabs(wanted); }

/* A plain loop is 9% out by the ten millionth term, and stops growing soon after. */
void test_sum_accuracy(effort *e) {
    size_t n = e->depth == QUICK ? 1000000 : 100000000;
    float *x = malloc(n * sizeof *x);
    EXPECT(x);
    for (size_t i = 0; i < n; i++) x[i] = 0.1f;
    EXPECT(is_near(lane_sum(x, n), (double)n * 0.1f, 1e-6));
    EXPECT(is_near(lane_sum_of_magnitudes(x, n), (double)n * 0.1f, 1e-6));
    EXPECT(is_near(lane_dot(x, x, n), (double)n * 0.1f * 0.1f, 1e-6));
    EXPECT(lane_standard_deviation(x, n) == 0);
    x[n / 2] = nextafterf(0.1f, 1);
    EXPECT(is_near(lane_standard_deviation(x, n), (x[n / 2] - x[0]) * sqrt((double)n - 1) / (double)n, 1e-5));
    free(x);
}

static void check_indices(void) {
    enum { N = 70000, FAR = 66000 };
    static i8 bytes[N];
    static i16 shorts[N];
    bytes[FAR] = bytes[FAR + 300] = INT8_MAX;
    shorts[FAR] = shorts[FAR + 300] = INT16_MAX;
    bytes[FAR + 1] = INT8_MIN;
    shorts[FAR + 1] = INT16_MIN;
    EXPECT(lane_index_of_max(bytes, N) == FAR && lane_index_of_max(shorts, N) == FAR);
    EXPECT(lane_index_of_max_magnitude(bytes, N) == FAR + 1 && lane_index_of_max_magnitude(shorts, N) == FAR + 1);
    EXPECT(lane_index_of_min_magnitude(bytes, N) == 0 && lane_index_of_min(bytes, 0) == -1);
}

static void check_nan_and_zeros(void) {
    const float x[] = {-0.0f, 0.0f, NAN, -3, -NAN, 3}, y[] = {0.0f, -0.0f, 1, NAN};
    float out[4];
    EXPECT(lane_index_of_max(x, 6) == 2 && lane_index_of_min_magnitude(x, 6) == 2 && isnan(lane_reduce_min(x, 6)));
    EXPECT(lane_index_of_max(x, 2) == 1 && lane_index_of_min(y, 2) == 1);
    EXPECT(!signbit(lane_reduce_max(x, 2)) && signbit(lane_reduce_min(y, 2)));
    EXPECT(lane_reduce_max_number(x, 6) == 3 && lane_reduce_max_magnitude_number(x, 6) == 3);
    lane_max(out, x, y, 4);
    EXPECT(!signbit(out[0]) && !signbit(out[1]) && isnan(out[2]) && isnan(out[3]));
    lane_min_number(out, x, y, 4);
    EXPECT(signbit(out[0]) && signbit(out[1]) && out[2] == 1 && out[3] == -3);
}

static void check_range_of_statistics(void) {
    for (int exponent = -149; exponent <= 125; exponent++) {
        const float unit = ldexpf(1, exponent), x[] = {3 * unit, 4 * unit}, y[] = {4 * unit, 3 * unit}, zero[2] = {0};
        EXPECT(lane_norm(x, 2) == 5 * unit && lane_distance(zero, x, 2) == 5 * unit);
        EXPECT(is_near(lane_cosine_similarity(x, y, 2), 0.96, FLT_EPSILON));
        EXPECT(lane_standard_deviation(((const float[]){unit, 7 * unit}), 2) == 3 * unit);
    }
    const double huge[] = {DBL_MAX, -DBL_MAX, -DBL_MAX, -DBL_MAX}, offset[] = {1e15 + 1, 1e15 + 2, 1e15 + 2};
    EXPECT(is_near(lane_average(huge, 4), -DBL_MAX / 2, 1e-15));
    EXPECT(is_near(lane_standard_deviation(huge, 4), DBL_MAX / 2 * sqrt(3), 1e-15));
    EXPECT(is_near(lane_standard_deviation(offset, 3), sqrt(2) / 3, 1e-15));
}

/* Taken in columns, these would overflow in some and underflow in others. */
static void check_range_of_products(void) {
    enum { N = 10001 };
    static float x[N];
    for (size_t i = 0; i < N; i++) x[i] = i % 2 ? 0x1p-100f : 0x1p100f;
    for (size_t n = 0; n <= N; n += 1 + n / 3) EXPECT(lane_product(x, n) == (n % 2 ? 0x1p100f : 1));
    EXPECT(lane_product(((const float[]){1e30f, 0, 1e30f}), 3) == 0);
    EXPECT(lane_product(((const double[]){DBL_TRUE_MIN, -DBL_TRUE_MIN, 0x1p1023, 0x1p1023, 0x1p102}), 5) == -1);
    EXPECT(isnan(lane_product(((const float[]){0, 2, INFINITY}), 3)));
}

/* As in any program linked with -ffast-math. */
static void set_flushing(bool on) {
#if LANE_BUILDS_X86
    const unsigned flags = 0x8040;
    __builtin_ia32_ldmxcsr(on ? __builtin_ia32_stmxcsr() | flags : __builtin_ia32_stmxcsr() & ~flags);
#elif defined __aarch64__
    __asm__ volatile("msr fpcr, %0" : : "r"((u64)on << 24) : "memory");
#else
    (void)on;
#endif
}

static void check_flushed_subnormals(void) {
    enum { N = 700 };
    static float x[N];
    for (size_t n = 3; n <= N; n += 1 + n / 2) {
        for (size_t i = 0; i < n; i++) x[i] = i == n - 2 ? 1e-40f : -1;
        set_flushing(true);
        const ptrdiff_t found[] = {lane_index_of_max(x, n), lane_index_of_max_number(x, n),
                                   lane_index_of_min_magnitude(x, n)};
        set_flushing(false);
        for (size_t k = 0; k < COUNT_OF(found); k++) EXPECT(found[k] == (ptrdiff_t)n - 2);
    }
}

static void check_conversions(void) {
    const float x[] = {300.7f, -1.5f, NAN, -0.9f};
    u8 bytes[4];
    EXPECT(lane_convert_checked(bytes, x, 4) == LANE_OVERFLOW && memcmp(bytes, "\xFF\0\0", 4) == 0);
    EXPECT(lane_convert_checked(bytes, x + 3, 1) == LANE_OK);

    /* Through a double, this would fall on a tie and then round down. */
    const i64 past_tie = ((i64)1 << 60) + ((i64)1 << 36) + 1;
    float rounded;
    lane_convert(&rounded, &past_tie, 1);
    EXPECT(rounded == 0x1.000002p60f);

    u16 halves[4];
    lane_convert_f16_f32(halves, (const float[]){1, 65519, 65520, 0x1.8p-24f}, 4);
    EXPECT(halves[0] == 0x3C00 && halves[1] == 0x7BFF && halves[2] == 0x7C00 && halves[3] == 2);
    lane_convert_bf16_f32(halves, (const float[]){0x1.01p0f, 0x1.03p0f}, 2);
    EXPECT(halves[0] == 0x3F80 && halves[1] == 0x3F82);
}

static void check_flags_feed_select(void) {
    const double x[] = {1, NAN, 2, INFINITY};
    u8 flags[4];
    double kept[4];
    lane_is_finite(flags, x, 4);
    EXPECT(lane_select_flagged_f64(NULL, kept, x, flags, 4) == 2 && kept[0] == 1 && kept[1] == 2);
    EXPECT(lane_is_nan_any(x, 4) && !lane_compare_scalar_all(x, LANE_GREATER, 0, 4));
}

void test_hard_cases(effort *e) {
    (void)e;
    check_indices();
    check_nan_and_zeros();
    check_range_of_statistics();
    check_range_of_products();
    check_flushed_subnormals();
    check_conversions();
    check_flags_feed_select();
}

/* Every 16-bit float widens, and the floats on and beside each tie between two of them narrow. */
void test_every_half(effort *e) {
    enum { N = 1 << 16 };
    (void)e;
    for (int is_bfloat = 0; is_bfloat <= 1; is_bfloat++) {
        trial t = new_trial(routine_named(is_bfloat ? "convert_f32_bf16" : "convert_f32_f16"), N);
        for (u32 i = 0; i < N; i++) ((u16 *)t.plain.slots[SLOT_x])[i] = (u16)i;
        ask_oracle(&t);
        check_trial(&t, (placement){0});

        const f32 *values = t.plain.slots[SLOT_dst];
        t = new_trial(routine_named(is_bfloat ? "convert_bf16_f32" : "convert_f16_f32"), (size_t)4 * (N - 1));
        for (size_t i = 0; i < N - 1; i++) {
            f32 tie = values[i] / 2 + values[i + 1] / 2;
            const f32 around[] = {values[i], tie, nextafterf(tie, 0), nextafterf(tie, 2 * tie)};
            memcpy((f32 *)t.plain.slots[SLOT_x] + 4 * i, around, sizeof around);
        }
        ask_oracle(&t);
        check_trial(&t, (placement){0});
    }
}
