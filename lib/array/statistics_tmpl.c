/* Statistics of floats. Each tries plain sums first. If one comes near either end of the range, the inputs are scaled
 * by a power of two and summed again. */
#define ROWS "array/operations.def"
#include "array/sum.h"

#include <math.h>

#define OUT_OF_LINE static __attribute__((noinline, flatten))

#if ELEM_BITS == 32
static const elem TOO_LARGE = 0x1p126f, TOO_SMALL = 0x1p-70f, RESCALE = 0x1p96f;
#else
static const elem TOO_LARGE = 0x1p1022, TOO_SMALL = 0x1p-600, RESCALE = 0x1p700;
#endif

INLINE bool is_in_range(double squares) { return LIKELY(squares < TOO_LARGE) && LIKELY(squares >= TOO_SMALL); }
INLINE elem scale_for(double squares) { return squares >= TOO_LARGE ? 1 / RESCALE : squares < TOO_SMALL ? RESCALE : 1; }

/* The values (array[i] - minus[i] - shift) * scale, where `minus` is null if the scale is 1. */
typedef struct {
    const elem *array, *minus;
    elem shift, scale;
} sample;

typedef struct {
    double x, xx, yy, xy;
} sums;

enum { PIECE = BLOCK_LENGTH / 2 };

static inline void moment_terms(vec *terms, vec x, vec shift) { terms[0] = x - shift, terms[1] = terms[0] * terms[0]; }
static inline void product_terms(vec *terms, vec x, vec y) { terms[0] = x * x, terms[1] = y * y, terms[2] = x * y; }

INLINE sums moments(const elem *x, elem shift, size_t n) {
    elem found[2];
    sum_block(found, &(series){INPUTS2(x, shift), .terms = moment_terms, .count = 2}, n);
    return (sums){.x = found[0], .xx = found[1]};
}

INLINE sums products(const elem *x, const elem *y, size_t n) {
    elem found[3];
    sum_block(found, &(series){INPUTS2(x, y), .terms = product_terms, .count = 3}, n);
    return (sums){.xx = found[0], .yy = found[1], .xy = found[2]};
}

/* Scaling down comes before the shift, and scaling up after it, so that neither overflows. */
static __attribute__((noinline)) const elem *lane_scaled(elem *buffer, const sample *s, size_t at, size_t n) {
    const elem *values = s->array + at;
    if (s->minus) KERNEL(subtract)(buffer, values, s->minus + at, n), values = buffer;
    if (s->scale < 1) KERNEL(multiply_scalar)(buffer, values, s->scale, n), values = buffer;
    if (s->shift != 0)
        KERNEL(subtract_scalar)(buffer, values, s->scale < 1 ? s->shift * s->scale : s->shift, n), values = buffer;
    if (s->scale > 1) KERNEL(multiply_scalar)(buffer, values, s->scale, n), values = buffer;
    return values;
}

OUT_OF_LINE sums lane_piece_sums(const sample *x, const sample *y, size_t at, size_t n) {
    _Alignas(VECTOR_BYTES) elem buffers[2][PIECE];
    const elem *a = x->scale == 1 ? x->array + at : lane_scaled(buffers[0], x, at, n);
    if (!y) return moments(a, x->scale == 1 ? x->shift : 0, n);
    return products(a, y->scale == 1 ? y->array + at : lane_scaled(buffers[1], y, at, n), n);
}

/* x and xx without a y; otherwise xx, yy and xy. Pieces are added pairwise. */
static __attribute__((noinline)) sums lane_sums(const sample *x, const sample *y, size_t at, size_t n) {
    if (n <= PIECE) return lane_piece_sums(x, y, at, n);
    const size_t part = power_of_two_below(n);
    sums a = lane_sums(x, y, at, part), b = lane_sums(x, y, at + part, n - part);
    return (sums){a.x + b.x, a.xx + b.xx, a.yy + b.yy, a.xy + b.xy};
}

OUT_OF_LINE elem lane_scaled_root(elem squares, const elem *x, const elem *minus, size_t n) {
    const elem scale = scale_for(squares);
    if (scale == 1 || n == 0) return squares;
    return (elem)(sqrt(lane_sums(&(sample){x, minus, 0, scale}, NULL, 0, n).xx) / scale);
}

INLINE elem root_of(elem squares, const elem *x, const elem *minus, size_t n) {
    if (!is_in_range(squares)) return lane_scaled_root(squares, x, minus, n);
    return ELEM_BITS == 32 ? sqrtf(squares) : sqrt(squares);
}

elem KERNEL(norm)(const elem *x, size_t n) { return root_of(KERNEL(sum_of_squares)(x, n), x, NULL, n); }

elem KERNEL(distance)(const elem *x, const elem *y, size_t n) {
    return root_of(KERNEL(squared_distance)(x, y, n), x, y, n);
}

INLINE elem cosine_of(sums s) {
    const double cosine = s.xy / (ELEM_BITS == 32 ? sqrt(s.xx * s.yy) : sqrt(s.xx) * sqrt(s.yy));
    return (elem)(UNLIKELY(fabs(cosine) > 1) ? copysign(1, cosine) : cosine);
}

OUT_OF_LINE elem lane_any_cosine(const elem *x, const elem *y, size_t n) {
    if (n == 0) return NAN;
    sample a = {.array = x, .scale = 1}, b = {.array = y, .scale = 1};
    const sums s = lane_sums(&a, &b, 0, n);
    a.scale = scale_for(s.xx);
    b.scale = scale_for(s.yy);
    return cosine_of(a.scale == 1 && b.scale == 1 ? s : lane_sums(&a, &b, 0, n));
}

elem KERNEL(cosine_similarity)(const elem *x, const elem *y, size_t n) {
    if (UNLIKELY(n > PIECE)) return lane_any_cosine(x, y, n);
    const sums s = products(x, y, n);
    return is_in_range(s.xx) && is_in_range(s.yy) ? cosine_of(s) : lane_any_cosine(x, y, n);
}

OUT_OF_LINE elem lane_huge_average(const elem *x, size_t n) {
    return (elem)(lane_sums(&(sample){.array = x, .scale = 1 / RESCALE}, NULL, 0, n).x / (double)n * RESCALE);
}

elem KERNEL(average)(const elem *x, size_t n) {
    const double sum = KERNEL(sum)(x, n);
    return LIKELY(fabs(sum) < TOO_LARGE) ? (elem)(sum / (double)(i64)n) : lane_huge_average(x, n);
}

/* The deviations' own sum corrects for the rounding of the mean. Where that would cancel, the mean is moved first. */
INLINE double correction_of(sums s, size_t n) { return s.x * (s.x * (1 / (double)(i64)n)); }
INLINE bool would_cancel(sums s, size_t n) { return UNLIKELY(correction_of(s, n) > s.xx / 2); }

INLINE double deviation_of(sums s, size_t n) {
    const double variance = (s.xx - correction_of(s, n)) * (1 / (double)(i64)n);
    return sqrt(variance < 0 ? 0 : variance);
}

OUT_OF_LINE elem lane_any_deviation(const elem *x, elem mean, size_t n) {
    if (n == 0) return NAN;
    sample deviations = {.array = x, .shift = mean, .scale = 1};
    sums s = lane_sums(&deviations, NULL, 0, n);
    deviations.scale = scale_for(s.xx);
    if (deviations.scale != 1) s = lane_sums(&deviations, NULL, 0, n);
    if (would_cancel(s, n)) {
        deviations.shift += (elem)(s.x / (double)n / deviations.scale);
        s = lane_sums(&deviations, NULL, 0, n);
    }
    return (elem)(deviation_of(s, n) / deviations.scale);
}

elem KERNEL(standard_deviation)(const elem *x, size_t n) {
    const elem mean = KERNEL(average)(x, n);
    if (UNLIKELY(n > PIECE)) return lane_any_deviation(x, mean, n);
    const sums s = moments(x, mean, n);
    return is_in_range(s.xx) && !would_cancel(s, n) ? (elem)deviation_of(s, n) : lane_any_deviation(x, mean, n);
}
