/* Statistics of floats. Each tries plain sums first. If one comes near either end of the range, the inputs are scaled
 * by a power of two and summed again. */
#define ROWS "array/operations.def"
#include "array/kernels.h"
#include "simd/types.h"

#include <math.h>

#if ELEM_BITS == 32
static const elem TOO_LARGE = 0x1p126f, TOO_SMALL = 0x1p-70f, RESCALE = 0x1p96f;
#else
static const elem TOO_LARGE = 0x1p1022, TOO_SMALL = 0x1p-600, RESCALE = 0x1p700;
#endif

INLINE elem scale_for(double squares) { return squares >= TOO_LARGE ? 1 / RESCALE : squares < TOO_SMALL ? RESCALE : 1; }

/* The values (array[i] - minus[i] - shift) * scale, where `minus` may be null. */
typedef struct {
    const elem *array, *minus;
    elem shift, scale;
} series;

typedef struct {
    double x, xx, yy, xy;
} sums;

/* Small enough that the first cache still holds a piece when it is read again. */
enum { PIECE = 8192 / sizeof(elem) };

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

static __attribute__((noinline)) sums lane_piece_sums(const series *x, const series *y, size_t at, size_t n) {
    _Alignas(VECTOR_BYTES) elem buffers[2][PIECE];
    const elem *a = lane_staged(buffers[0], x, at, n);
    if (!y) return (sums){.x = KERNEL(sum)(a, n), .xx = KERNEL(sum_of_squares)(a, n)};
    const elem *b = lane_staged(buffers[1], y, at, n);
    return (sums){.xy = KERNEL(dot)(a, b, n), .xx = KERNEL(sum_of_squares)(a, n), .yy = KERNEL(sum_of_squares)(b, n)};
}

/* x and xx without a y; otherwise xx, yy and xy. Pieces are added pairwise. For n > 0. */
static sums lane_sums(const series *x, const series *y, size_t at, size_t n) {
    if (n <= PIECE) return lane_piece_sums(x, y, at, n);
    size_t half = (n / 2 + PIECE - 1) / PIECE * PIECE;
    sums a = lane_sums(x, y, at, half), b = lane_sums(x, y, at + half, n - half);
    return (sums){a.x + b.x, a.xx + b.xx, a.yy + b.yy, a.xy + b.xy};
}

INLINE elem root_of(elem squares, const elem *x, const elem *minus, size_t n) {
    elem scale = scale_for(squares);
    if (LIKELY(scale == 1) || n == 0) return ELEM_BITS == 32 ? sqrtf(squares) : sqrt(squares);
    return (elem)(sqrt(lane_sums(&(series){x, minus, 0, scale}, NULL, 0, n).xx) / scale);
}

elem KERNEL(norm)(const elem *x, size_t n) { return root_of(KERNEL(sum_of_squares)(x, n), x, NULL, n); }

elem KERNEL(distance)(const elem *x, const elem *y, size_t n) {
    return root_of(KERNEL(squared_distance)(x, y, n), x, y, n);
}

elem KERNEL(cosine_similarity)(const elem *x, const elem *y, size_t n) {
    if (n == 0) return NAN;
    series a = {.array = x, .scale = 1}, b = {.array = y, .scale = 1};
    sums s = lane_sums(&a, &b, 0, n);
    a.scale = scale_for(s.xx);
    b.scale = scale_for(s.yy);
    if (UNLIKELY(a.scale != 1 || b.scale != 1)) s = lane_sums(&a, &b, 0, n);
    double cosine = s.xy / (sqrt(s.xx) * sqrt(s.yy));
    return (elem)(cosine > 1 ? 1 : cosine < -1 ? -1 : cosine);
}

elem KERNEL(average)(const elem *x, size_t n) {
    double sum = KERNEL(sum)(x, n);
    if (LIKELY(fabs(sum) < TOO_LARGE)) return (elem)(sum / (double)n);
    return (elem)(lane_sums(&(series){.array = x, .scale = 1 / RESCALE}, NULL, 0, n).x / (double)n * RESCALE);
}

/* The deviations' own sum corrects for the rounding of the mean. Where that would cancel, the mean is moved first. */
elem KERNEL(standard_deviation)(const elem *x, size_t n) {
    if (n == 0) return NAN;
    series deviations = {.array = x, .shift = KERNEL(average)(x, n), .scale = 1};
    sums s = lane_sums(&deviations, NULL, 0, n);
    deviations.scale = scale_for(s.xx);
    if (UNLIKELY(deviations.scale != 1)) s = lane_sums(&deviations, NULL, 0, n);
    if (UNLIKELY(s.x * (s.x / (double)n) > s.xx / 2)) {
        deviations.shift += (elem)(s.x / (double)n / deviations.scale);
        s = lane_sums(&deviations, NULL, 0, n);
    }
    double variance = (s.xx - s.x * (s.x / (double)n)) / (double)n;
    return (elem)(sqrt(variance < 0 ? 0 : variance) / deviations.scale);
}
