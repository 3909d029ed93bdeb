/* Formatting and parsing on the harness: a column of values, in one call and in a call for each. */
#include "inputs.h"
#include "simd/scalars.h"

#include <lane/format.h>
#include <lane/parse.h>
#include <lanelab/bench.h>

enum { ROOM = 32 };
static char text[INPUT_COUNT * ROOM];

#define BENCHMARKS(T, ...)                                                                                             \
    static T values_##T[INPUT_COUNT];                                                                                  \
    static size_t set_up_##T(lane_bench *b) {                                                                          \
        make_inputs(values_##T, INPUT_COUNT, #T, lane_bench_string(b, "set"));                                         \
        lane_bench_items(b, INPUT_COUNT);                                                                              \
        return lane_format_many_##T(text, sizeof text, values_##T, INPUT_COUNT, '\n').size;                            \
    }                                                                                                                  \
    LANE_BENCH(format_many_##T, b, LANE_STRINGS("set", __VA_ARGS__)) {                                                 \
        size_t size = set_up_##T(b);                                                                                   \
        while (lane_bench_next(b)) size = lane_format_many_##T(text, sizeof text, values_##T, INPUT_COUNT, '\n').size; \
        lane_bench_output(b, text, size);                                                                              \
    }                                                                                                                  \
    LANE_BENCH(format_##T, b, LANE_STRINGS("set", __VA_ARGS__)) {                                                      \
        size_t size = set_up_##T(b);                                                                                   \
        while (lane_bench_next(b)) {                                                                                   \
            size = 0;                                                                                                  \
            for (size_t i = 0; i < INPUT_COUNT; i++) size += lane_format_##T(text + size, ROOM, values_##T[i]).size;   \
        }                                                                                                              \
        lane_bench_output(b, text, size);                                                                              \
    }                                                                                                                  \
    LANE_BENCH(parse_many_##T, b, LANE_STRINGS("set", __VA_ARGS__)) {                                                  \
        const size_t size = set_up_##T(b);                                                                             \
        size_t count = 0;                                                                                              \
        while (lane_bench_next(b)) count = lane_parse_many_##T(values_##T, INPUT_COUNT, text, size, '\n').count;       \
        lane_bench_output(b, values_##T, count * sizeof(T));                                                           \
    }                                                                                                                  \
    LANE_BENCH(parse_##T, b, LANE_STRINGS("set", __VA_ARGS__)) {                                                       \
        const size_t size = set_up_##T(b);                                                                             \
        while (lane_bench_next(b))                                                                                     \
            for (size_t i = 0, at = 0; i < INPUT_COUNT; i++)                                                           \
                at += lane_parse_##T(&values_##T[i], text + at, size - at).size + 1;                                   \
        lane_bench_output(b, values_##T, sizeof values_##T);                                                           \
    }

BENCHMARKS(i32, "bits", "digits", "4", "12345", "-2147483648")
BENCHMARKS(i64, "bits", "digits", "12345", "-9223372036854775808")
BENCHMARKS(f32, "bits", "prices", "3.4028235E+38")
BENCHMARKS(f64, "bits", "prices", "coordinates", "-1.7976931348623157e+308")

LANE_BENCH(format_many_fixed_f64, b, LANE_STRINGS("set", "prices", "coordinates"), LANE_INTS("places", 2, 6)) {
    const lane_format_options options = {.notation = LANE_FIXED, .precision = (int)lane_bench_int(b, "places")};
    size_t size = set_up_f64(b);
    while (lane_bench_next(b))
        size = lane_format_many_with_f64(text, sizeof text, values_f64, INPUT_COUNT, '\n', &options).size;
    lane_bench_output(b, text, size);
}
