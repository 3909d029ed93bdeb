/* Shifts and rotations by any count. */
#define ROWS "array/rows/bits.def"
#include "array/map.h"
#include "simd/shifts.h"

INLINE vec shift_left(vec v, unsigned count) {
#if defined HAS_SHIFT_LANES && ELEM_BITS >= 32
    return shift_lanes_left(v, splat(count)); /* for the reason that shift_right has */
#endif
    return ELEM_BITS == 8 ? (vec)((u16v)v << count) & (elem)(ALL_BITS << count) : v << count;
}

INLINE vec rotate_left(vec v, unsigned count) { return shift_left(v, count) | shift_right(v, -count % ELEM_BITS); }

typedef enum { LEFT, RIGHT, RIGHT_SIGNED, ROUND_LEFT } motion;

INLINE vec moved(motion how, vec v, unsigned count) {
    if (how == LEFT) return shift_left(v, count);
    if (how == RIGHT) return shift_right(v, count);
    return how == RIGHT_SIGNED ? (vec)shift_right_signed((svec)v, count) : rotate_left(v, count);
}

typedef struct {
    motion how;
    unsigned count;
} one_count;

static inline vec by_one_count(void *context, vec x) {
    const one_count *by = context;
    return moved(by->how, x, by->count);
}

/* Counts are taken modulo ELEM_BITS. Where lanes have no shifter of their own, each bit of the count takes its turn.
 * For 32 bits on SSE2, clang would go through floats, which can trap. */
INLINE vec moved_by_lane(motion how, vec v, vec counts) {
    if (IS_PORTABLE ? ELEM_BITS == 64 : VECTOR_BYTES == 16 || ELEM_BITS >= (VECTOR_BYTES == 64 ? 16 : 32)) {
        counts &= ELEM_BITS - 1;
        if (how == ROUND_LEFT) return v << counts | v >> (-counts & (ELEM_BITS - 1));
        return how == LEFT ? v << counts : how == RIGHT ? v >> counts : (vec)((svec)v >> (svec)counts);
    }
    /* What a byte gains from its neighbour never reaches the top. */
    counts = ELEM_BITS == 8 ? (vec)((u16v)counts << 5) : counts << (ELEM_BITS - __builtin_ctz(ELEM_BITS));
    UNROLLED for (unsigned step = ELEM_BITS / 2; step > 0; step /= 2, counts += counts) v =
        (vec)choose_by_sign((svec)counts, (svec)moved(how, v, step), (svec)v);
    return v;
}

INLINE vec zero_if_too_far(motion how, vec x, vec counts) {
#ifdef HAS_SHIFT_LANES
    return how == LEFT ? shift_lanes_left(x, counts) : shift_lanes_right(x, counts);
#else
    return choose(equal(counts & (elem)-ELEM_BITS, (vec){0}), moved_by_lane(how, x, counts), (vec){0});
#endif
}

static inline vec left(vec x, vec counts) { return zero_if_too_far(LEFT, x, counts); }
static inline vec right(vec x, vec counts) { return zero_if_too_far(RIGHT, x, counts); }
static inline vec right_signed(vec x, vec counts) {
#if VECTOR_BYTES == 32 && ELEM_BITS == 64
    const vec signs = (vec)((svec)x < 0);
    return shift_lanes_right(x ^ signs, counts) ^ signs;
#endif
    return moved_by_lane(RIGHT_SIGNED, x, unsigned_min(counts, splat(ELEM_BITS - 1)));
}

#ifdef HAS_ROTATE_LANES
static inline vec round_left(vec x, vec counts) { return rotate_lanes_left(x, counts); }
static inline vec round_right(vec x, vec counts) { return rotate_lanes_right(x, counts); }
#else
static inline vec round_left(vec x, vec counts) { return moved_by_lane(ROUND_LEFT, x, counts); }
static inline vec round_right(vec x, vec counts) { return round_left(x, -counts); }
#endif

void KERNEL(shift_left)(elem *dst, const elem *x, const elem *y, size_t n) { map2(left, dst, x, y, n); }
void KERNEL(shift_right_logical)(elem *dst, const elem *x, const elem *y, size_t n) { map2(right, dst, x, y, n); }
void KERNEL(shift_right_arithmetic)(elem *dst, const elem *x, const elem *y, size_t n) {
    map2(right_signed, dst, x, y, n);
}
void KERNEL(rotate_left)(elem *dst, const elem *x, const elem *y, size_t n) { map2(round_left, dst, x, y, n); }
void KERNEL(rotate_right)(elem *dst, const elem *x, const elem *y, size_t n) { map2(round_right, dst, x, y, n); }

void KERNEL(shift_left_scalar)(elem *dst, const elem *x, unsigned count, size_t n) {
    if (UNLIKELY(count >= ELEM_BITS)) return KERNEL(and_scalar)(dst, x, 0, n);
    map1_with(by_one_count, (&(one_count){LEFT, count}), dst, x, n);
}

void KERNEL(shift_right_logical_scalar)(elem *dst, const elem *x, unsigned count, size_t n) {
    if (UNLIKELY(count >= ELEM_BITS)) return KERNEL(and_scalar)(dst, x, 0, n);
    map1_with(by_one_count, (&(one_count){RIGHT, count}), dst, x, n);
}

void KERNEL(shift_right_arithmetic_scalar)(elem *dst, const elem *x, unsigned count, size_t n) {
    one_count by = {RIGHT_SIGNED, count < ELEM_BITS ? count : ELEM_BITS - 1};
    map1_with(by_one_count, &by, dst, x, n);
}

void KERNEL(rotate_left_scalar)(elem *dst, const elem *x, unsigned count, size_t n) {
    if (ELEM_BITS >= 32 && !IS_PORTABLE) return map2(round_left, dst, x, (elem)count, n);
    map1_with(by_one_count, (&(one_count){ROUND_LEFT, count % ELEM_BITS}), dst, x, n);
}

void KERNEL(rotate_right_scalar)(elem *dst, const elem *x, unsigned count, size_t n) {
    KERNEL(rotate_left_scalar)(dst, x, -count, n);
}
