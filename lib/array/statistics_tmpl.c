/* Statistics of floats. Each tries plain sums first. If one comes near either end of the range, the inputs are scaled
 * by a power of two and summed again. */
#define ROWS "array/operations.def"
#include "array/sum.h"

#include <math.h>

#if ELEM_BITS == 32
static const elem TOO_LARGE = 0x1p126f, TOO_SMALL = 0x1p-70f, RESCALE = 0x1p96f;
#else
static const elem TOO_LARGE = 0x1p1022, TOO_SMALL = 0x1p-600, RESCALE = 0x1p700;
#endif

INLINE elem scale_for(double squares) { return squares >= TOO_LARGE ? 1 / RESCALE : squares < TOO_SMALL ? RESCALE : 1; }

/* The values (array[i] - minus[i] - shift) * scale, where `minus` is null if the scale is 1. */
typedef struct {
    const elem *array, *minus;
    elem shift, scale;
} series;

typedef struct {
    double x, xx, yy, xy;
} sums;

static inline vec difference(vec x, vec y) { return x - y; }
static inline vec squared_difference(vec x, vec y) { return (x - y) * (x - y); }
static inline vec first_squared(vec x, vec y) { return (void)y, x * x; }
static inline vec second_squared(vec x, vec y) { return (void)x, y * y; }

enum { PIECE = BLOCK_LENGTH / 2 };

static __attribute__((noinline, flatten)) sums lane_moments(const elem *x, elem shift, size_t n) {
    const formula terms[] = {TERMS(.of2 = difference, INPUTS2(x, shift)),
                             TERMS(.of2 = squared_difference, INPUTS2(x, shift))};
    elem found[2];
    sum_several(found, terms, 2, n);
    return (sums){.x = found[0], .xx = found[1]};
}

static __attribute__((noinline, flatten)) sums lane_products(const elem *x, const elem *y, size_t n) {
    const formula terms[] = {TERMS(.of2 = multiply, INPUTS2(x, y)), TERMS(.of2 = first_squared, INPUTS2(x, y)),
                             TERMS(.of2 = second_squared, INPUTS2(x, y))};
    elem found[3];
    sum_several(found, terms, 3, n);
    return (sums){.xy = found[0], .xx = found[1], .yy = found[2]};
}

/* Scaling down comes before the shift, and scaling up after it, so that neither overflows. */
static const elem *lane_staged(elem *buffer, const series *s, size_t at, size_t n) {
    const elem *values = s->array + at;
    if (s->minus) KERNEL(subtract)(buffer, values, s->minus + at, n), values = buffer;
    if (s->scale < 1) KERNEL(multiply_scalar)(buffer, values, s->scale, n), values = buffer;
    if (s->shift != 0)
        KERNEL(subtract_scalar)(buffer, values, s->scale < 1 ? s->shift * s->scale : s->shift, n), values = buffer;
    if (s->scale > 1) KERNEL(multiply_scalar)(buffer, values, s->scale, n), values = buffer;
    return values;
}

static __attribute__((noinline)) sums lane_scaled_sums(const series *x, const series *y, size_t at, size_t n) {
    _Alignas(VECTOR_BYTES) elem buffers[2][PIECE];
    const elem *a = lane_staged(buffers[0], x, at, n);
    return y ? lane_products(a, lane_staged(buffers[1], y, at, n), n) : lane_moments(a, 0, n);
}

static sums lane_pairwise_sums(const series *x, const series *y, size_t at, size_t n);

/* x and xx without a y; otherwise xx, yy and xy. Pieces are added pairwise. For n > 0. */
INLINE sums sums_of(const series *x, const series *y, size_t at, size_t n) {
    if (UNLIKELY(n > PIECE)) return lane_pairwise_sums(x, y, at, n);
    if (UNLIKELY(x->scale != 1 || (y && y->scale != 1))) return lane_scaled_sums(x, y, at, n);
    return y ? lane_products(x->array + at, y->array + at, n) : lane_moments(x->array + at, x->shift, n);
}

static __attribute__((noinline)) sums lane_pairwise_sums(const series *x, const series *y, size_t at, size_t n) {
    const size_t part = first_part(n);
    sums a = sums_of(x, y, at, part), b = sums_of(x, y, at + part, n - part);
    return (sums){a.x + b.x, a.xx + b.xx, a.yy + b.yy, a.xy + b.xy};
}

INLINE elem root_of(elem squares, const elem *x, const elem *minus, size_t n) {
    elem scale = scale_for(squares);
    if (LIKELY(scale == 1) || n == 0) return ELEM_BITS == 32 ? sqrtf(squares) : sqrt(squares);
    return (elem)(sqrt(sums_of(&(series){x, minus, 0, scale}, NULL, 0, n).xx) / scale);
}

elem KERNEL(norm)(const elem *x, size_t n) { return root_of(KERNEL(sum_of_squares)(x, n), x, NULL, n); }

elem KERNEL(distance)(const elem *x, const elem *y, size_t n) {
    return root_of(KERNEL(squared_distance)(x, y, n), x, y, n);
}

elem KERNEL(cosine_similarity)(const elem *x, const elem *y, size_t n) {
    if (n == 0) return NAN;
    series a = {.array = x, .scale = 1}, b = {.array = y, .scale = 1};
    sums s = sums_of(&a, &b, 0, n);
    a.scale = scale_for(s.xx);
    b.scale = scale_for(s.yy);
    if (UNLIKELY(a.scale != 1 || b.scale != 1)) s = sums_of(&a, &b, 0, n);
    double cosine = s.xy / (ELEM_BITS == 32 ? sqrt(s.xx * s.yy) : sqrt(s.xx) * sqrt(s.yy));
    return (elem)(cosine > 1 ? 1 : cosine < -1 ? -1 : cosine);
}

elem KERNEL(average)(const elem *x, size_t n) {
    double sum = KERNEL(sum)(x, n);
    if (LIKELY(fabs(sum) < TOO_LARGE)) return (elem)(sum / (double)n);
    return (elem)(sums_of(&(series){.array = x, .scale = 1 / RESCALE}, NULL, 0, n).x / (double)n * RESCALE);
}

/* The deviations' own sum corrects for the rounding of the mean. Where that would cancel, the mean is moved first. */
elem KERNEL(standard_deviation)(const elem *x, size_t n) {
    if (n == 0) return NAN;
    series deviations = {.array = x, .shift = KERNEL(average)(x, n), .scale = 1};
    sums s = sums_of(&deviations, NULL, 0, n);
    deviations.scale = scale_for(s.xx);
    if (UNLIKELY(deviations.scale != 1)) s = sums_of(&deviations, NULL, 0, n);
    const double share = 1 / (double)n;
    if (UNLIKELY(s.x * (s.x * share) > s.xx / 2)) {
        deviations.shift += (elem)(s.x * share / deviations.scale);
        s = sums_of(&deviations, NULL, 0, n);
    }
    const double variance = (s.xx - s.x * (s.x * share)) * share, root = sqrt(variance < 0 ? 0 : variance);
    return (elem)(LIKELY(deviations.scale == 1) ? root : root / deviations.scale);
}
