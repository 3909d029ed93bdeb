/* A program as a user would write it, in what C and C++ share. alone.cmake runs it, and headers.cmake compiles it. */
#include <lane/lane.h>
#include <lanelab/bench.h>
#include <stdio.h>

/* Neither static nor extern, so it may not call a static function. */
inline lane_status copy_number(char *dst, size_t capacity, const char *text, size_t size) {
    int64_t value = 0;
    lane_parse_i64(&value, text, size);
    return lane_format_i64(dst, capacity, value).status;
}
#ifndef __cplusplus
/* NOLINTNEXTLINE(readability-redundant-declaration): it makes the copy out of line */
extern inline lane_status copy_number(char *dst, size_t capacity, const char *text, size_t size);
#endif

LANE_BENCH(copy, b, LANE_STRINGS("text", "7", "12345678901")) {
    const char *text = lane_bench_string(b, "text");
    char copied[32] = "";
    size_t size = 0;
    while (text[size]) size++;
    while (lane_bench_next(b)) {
        lane_hide(size);
        lane_keep(copy_number(copied, sizeof copied, text, size));
    }
    if (copied[0] != text[0] || copied[size - 1] != text[size - 1]) lane_bench_fail(b, "wrong copy");
    lane_bench_bytes(b, 4096);
    lane_bench_output(b, copied, size);
}

LANE_BENCH(stated, b, LANE_INTS("n", 5000000000), LANE_POWERS("größe", 40), LANE_FLOATS("share", 0.25)) {
    double time = 1000 * lane_bench_float(b, "share");
    puts("This goes to stderr.");
    while (lane_bench_next(b)) {
        lane_hide(time);
        lane_bench_time(b, time);
    }
    lane_bench_items(b, 10);
    if (lane_bench_int(b, "größe") >> 40 != 1) lane_bench_fail(b, "wrong power");
}

LANE_BENCH(skips, b) { lane_bench_skip(b, "no GPU"); }
