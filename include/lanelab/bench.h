/* The lanelab benchmark harness, for C and C++. Link lanelab-bench, which supplies main(). Manual: docs/harness.md.
 *
 *     LANE_BENCH(negate, b, LANE_INTS("n", 128, 3079)) {
 *         size_t n = (size_t)lane_bench_int(b, "n");
 *         while (lane_bench_next(b)) {
 *             negate(dst, x, n);
 *             lane_keep(dst);
 *         }
 *         lane_bench_output(b, dst, n * sizeof *dst);
 *     }
 *
 * Names that end in an underscore serve the macros and inline functions here, and may change. */
#ifndef LANELAB_BENCH_H
#define LANELAB_BENCH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#include <initializer_list>
extern "C" {
#endif

typedef struct lane_bench_run lane_bench_run;
typedef struct lane_bench_axis lane_bench_axis;
typedef void lane_bench_function(lane_bench_run *run);

/* A benchmark's handle. Only inline code sees its address, so the turn count stays in a register. */
typedef struct lane_bench {
    uint64_t turns_left_;
    lane_bench_run *run_;
} lane_bench;

typedef enum { LANE_OUTPUT_BYTES_, LANE_OUTPUT_F32_, LANE_OUTPUT_F64_ } lane_output_kind_;
typedef enum { LANE_RATE_ITEMS_, LANE_RATE_BYTES_, LANE_RATE_COPY_ } lane_rate_kind_;

#pragma GCC visibility push(default)

/* Axes from arrays, for benchmarks that a table generates. Names and values are copied. */
lane_bench_axis *lane_bench_axis_ints(const char *name, const int64_t *values, size_t count);
lane_bench_axis *lane_bench_axis_powers(const char *name, const int64_t *exponents, size_t count);
lane_bench_axis *lane_bench_axis_floats(const char *name, const double *values, size_t count);
lane_bench_axis *lane_bench_axis_strings(const char *name, const char *const *values, size_t count);

/* Adds a benchmark. Call it before main(), from LANE_BENCH_SETUP. `axes` ends with NULL, or is NULL. */
void lane_bench_register(const char *name, lane_bench_function *function, const void *context,
                         lane_bench_axis *const *axes);

void lane_bench_describe_build_(const char *compiler, const char *flags, const char *commit);
uint64_t lane_bench_more_turns_(lane_bench_run *run);
int64_t lane_bench_int_(lane_bench_run *run, const char *axis);
double lane_bench_float_(lane_bench_run *run, const char *axis);
const char *lane_bench_string_(lane_bench_run *run, const char *axis);
const void *lane_bench_context_(lane_bench_run *run);
void lane_bench_rate_(lane_bench_run *run, lane_rate_kind_ kind, double amount);
void lane_bench_stop_(lane_bench_run *run, bool failed, const char *reason);
void lane_bench_pause_(lane_bench_run *run);
void lane_bench_resume_(lane_bench_run *run);
void lane_bench_time_(lane_bench_run *run, double nanoseconds);
void lane_bench_cold_(lane_bench_run *run);
void lane_bench_output_(lane_bench_run *run, lane_output_kind_ kind, const void *data, size_t size, double tolerance);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#define LANE_AS_DOUBLE_(count) static_cast<double>(count)
#else
#define LANE_AS_DOUBLE_(count) ((double)(count))
#endif

#define LANE_INLINE_ static inline __attribute__((always_inline, unused))

/* The timed loop's condition. Run the loop once, to its end. */
LANE_INLINE_ bool lane_bench_next(lane_bench *b) {
    if (__builtin_expect(b->turns_left_ == 0, 0)) {
        b->turns_left_ = lane_bench_more_turns_(b->run_);
        if (b->turns_left_ == 0) return false;
    }
    b->turns_left_--;
    __asm__ volatile(""); /* keeps the compiler from merging turns */
    return true;
}

/* This run's value on an axis. A power-of-two axis gives the number, not its exponent. */
LANE_INLINE_ int64_t lane_bench_int(lane_bench *b, const char *axis) { return lane_bench_int_(b->run_, axis); }
LANE_INLINE_ double lane_bench_float(lane_bench *b, const char *axis) { return lane_bench_float_(b->run_, axis); }
LANE_INLINE_ const char *lane_bench_string(lane_bench *b, const char *axis) {
    return lane_bench_string_(b->run_, axis);
}

/* What was given to lane_bench_register. */
LANE_INLINE_ const void *lane_bench_context(lane_bench *b) { return lane_bench_context_(b->run_); }

/* Work in one turn, shown as rates. Count bytes read plus bytes written. */
LANE_INLINE_ void lane_bench_items(lane_bench *b, uint64_t items) {
    lane_bench_rate_(b->run_, LANE_RATE_ITEMS_, LANE_AS_DOUBLE_(items));
}
LANE_INLINE_ void lane_bench_bytes(lane_bench *b, uint64_t bytes) {
    lane_bench_rate_(b->run_, LANE_RATE_BYTES_, LANE_AS_DOUBLE_(bytes));
}

/* The copy bandwidth to hold the byte rate against, where the host's is the wrong one (a GPU's memory). */
LANE_INLINE_ void lane_bench_copy_bandwidth(lane_bench *b, double bytes_per_second) {
    lane_bench_rate_(b->run_, LANE_RATE_COPY_, bytes_per_second);
}

/* Give up, and return soon after: lane_bench_next is false from here on. A skip is no failure. */
LANE_INLINE_ void lane_bench_skip(lane_bench *b, const char *reason) {
    b->turns_left_ = 0;
    lane_bench_stop_(b->run_, false, reason);
}
LANE_INLINE_ void lane_bench_fail(lane_bench *b, const char *reason) {
    b->turns_left_ = 0;
    lane_bench_stop_(b->run_, true, reason);
}

/* Leave set-up inside the loop out of the time. */
LANE_INLINE_ void lane_bench_pause(lane_bench *b) { lane_bench_pause_(b->run_); }
LANE_INLINE_ void lane_bench_resume(lane_bench *b) { lane_bench_resume_(b->run_); }

/* This turn's time by the caller's own clock, such as GPU events. Call it in every turn. */
LANE_INLINE_ void lane_bench_time(lane_bench *b, double nanoseconds) { lane_bench_time_(b->run_, nanoseconds); }

/* Call before the loop: every turn then starts with the CPU's caches emptied. */
LANE_INLINE_ void lane_bench_cold(lane_bench *b) { lane_bench_cold_(b->run_); }

/* What the benchmark computed, which `lanelab ab` compares between sides after a run of exactly one turn.
 * The tolerance is relative; values near zero are held to the scale of the largest one, or to 1 if that is less.
 * NaN matches NaN. */
LANE_INLINE_ void lane_bench_output(lane_bench *b, const void *data, size_t size) {
    lane_bench_output_(b->run_, LANE_OUTPUT_BYTES_, data, size, 0);
}
LANE_INLINE_ void lane_bench_output_f32(lane_bench *b, const float *values, size_t count, double tolerance) {
    lane_bench_output_(b->run_, LANE_OUTPUT_F32_, values, count * sizeof *values, tolerance);
}
LANE_INLINE_ void lane_bench_output_f64(lane_bench *b, const double *values, size_t count, double tolerance) {
    lane_bench_output_(b->run_, LANE_OUTPUT_F64_, values, count * sizeof *values, tolerance);
}

/* lane_keep(value): the value counts as used, and any memory may have been read or changed.
 * lane_hide(variable): the compiler forgets what the variable holds. */
#define lane_keep(value) __asm__ volatile("" : : "r,m"(value) : "memory")
#ifdef __clang__
#define lane_hide(variable) __asm__ volatile("" : "+r,m"(variable) : : "memory")
#else
#define lane_hide(variable) __asm__ volatile("" : "+m,r"(variable) : : "memory")
#endif

/* Axes. A benchmark runs once for each point of their product. LANE_POWERS takes exponents of two. */
#define LANE_INTS(name, ...) LANE_AXIS_(lane_bench_axis_ints, int64_t, name, __VA_ARGS__)
#define LANE_POWERS(name, ...) LANE_AXIS_(lane_bench_axis_powers, int64_t, name, __VA_ARGS__)
#define LANE_FLOATS(name, ...) LANE_AXIS_(lane_bench_axis_floats, double, name, __VA_ARGS__)
#define LANE_STRINGS(name, ...) LANE_AXIS_(lane_bench_axis_strings, const char *, name, __VA_ARGS__)

#ifdef __cplusplus
#define LANE_AXIS_(make, type, name, ...)                                                                              \
    make(name, std::initializer_list<type>{__VA_ARGS__}.begin(), std::initializer_list<type>{__VA_ARGS__}.size())
#else
#define LANE_AXIS_(make, type, name, ...)                                                                              \
    make(name, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}) / sizeof(type))
#endif

#if defined(__OPTIMIZE_SIZE__)
#define LANE_SEEN_LEVEL_ "-Os"
#elif defined(__OPTIMIZE__)
#define LANE_SEEN_LEVEL_ "-O1 or above"
#else
#define LANE_SEEN_LEVEL_ "-O0"
#endif
#if defined(__AVX512F__)
#define LANE_SEEN_TARGET_ ", -mavx512f"
#elif defined(__AVX2__)
#define LANE_SEEN_TARGET_ ", -mavx2"
#else
#define LANE_SEEN_TARGET_ ""
#endif
#ifdef __FAST_MATH__
#define LANE_SEEN_MATH_ ", -ffast-math"
#else
#define LANE_SEEN_MATH_ ""
#endif

/* A build may define these two as strings, for the results. Otherwise the flags are those that the preprocessor
 * can see, and git is asked for the commit. */
#ifndef LANE_BENCH_FLAGS
#define LANE_BENCH_FLAGS LANE_SEEN_LEVEL_ LANE_SEEN_TARGET_ LANE_SEEN_MATH_
#endif
#ifndef LANE_BENCH_COMMIT
#define LANE_BENCH_COMMIT NULL
#endif

#ifdef __clang__
#define LANE_COMPILER_ __VERSION__
#else
#define LANE_COMPILER_ "gcc " __VERSION__
#endif

/* MinGW would run a file's constructors from last to first. */
#ifdef __MINGW32__
#define LANE_CONSTRUCTOR_ __attribute__((constructor(1000 + __COUNTER__)))
#else
#define LANE_CONSTRUCTOR_ __attribute__((constructor))
#endif

/* LANE_BENCH_SETUP(name) { ... } runs before main(), to call lane_bench_register. */
#define LANE_BENCH_SETUP(name)                                                                                         \
    static void lane_setup_##name(void);                                                                               \
    LANE_CONSTRUCTOR_ static void lane_construct_##name(void) {                                                        \
        lane_bench_describe_build_(LANE_COMPILER_, LANE_BENCH_FLAGS, LANE_BENCH_COMMIT);                               \
        lane_setup_##name();                                                                                           \
    }                                                                                                                  \
    static void lane_setup_##name(void)

/* LANE_BENCH_FUNCTION(function, b) { ... } defines a lane_bench_function without registering it. */
#define LANE_BENCH_FUNCTION(function, b)                                                                               \
    LANE_INLINE_ void function##_body(lane_bench *b);                                                                  \
    static void function(lane_bench_run *run) {                                                                        \
        lane_bench handle = {0, run};                                                                                  \
        function##_body(&handle);                                                                                      \
    }                                                                                                                  \
    LANE_INLINE_ void function##_body(lane_bench *b)

/* LANE_BENCH(name, b, axes...) { ... } defines a benchmark and registers it. */
#define LANE_BENCH(name, ...) LANE_BENCH_(#name, lane_benchmark_##name, __VA_ARGS__, NULL)
#define LANE_BENCH_(name, function, b, ...)                                                                            \
    static lane_bench_function function;                                                                               \
    LANE_BENCH_SETUP(function) {                                                                                       \
        lane_bench_axis *const axes[] = {__VA_ARGS__};                                                                 \
        lane_bench_register(name, function, NULL, axes);                                                               \
    }                                                                                                                  \
    LANE_BENCH_FUNCTION(function, b)

#endif
