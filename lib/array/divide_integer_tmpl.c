#define ROWS "array/rows/division.def"
#define MAP_UNROLL 1
#include "array/division_faults.h"
#include "array/map.h"

static inline vec divide(void *status, vec x, vec y) {
    replace_faults(status, &x, &y);
    return quotient(x, y);
}

lane_status KERNEL(divide)(elem *dst, const elem *x, const elem *y, size_t n) {
    lane_status status = LANE_OK;
    u64 held = hold_float_traps();
    map2_with(divide, &status, dst, x, y, n);
    release_float_traps(held);
    return status;
}

/* The other forms pass through a buffer in the first cache, so that any result may be any source. */
enum { PIECE = 4096 / sizeof(elem) };

INLINE size_t piece_at(size_t at, size_t n) { return n - at < PIECE ? n - at : PIECE; }
INLINE lane_status worse(lane_status a, lane_status b) { return a == LANE_DIVIDE_BY_ZERO || b == LANE_OK ? a : b; }

lane_status KERNEL(divide_scalar_dividend)(elem *dst, elem x, const elem *y, size_t n) {
    _Alignas(VECTOR_BYTES) elem dividends[PIECE];
    for (size_t at = 0; at < piece_at(0, n); at += LANES) store(dividends + at, splat(x));
    lane_status status = LANE_OK;
    for (size_t at = 0; at < n; at += PIECE)
        status = worse(status, KERNEL(divide)(dst + at, dividends, y + at, piece_at(at, n)));
    return status;
}

static inline vec what_is_left(vec x, vec y, vec quotients) {
    mask none = equal(y, (vec){0}) | (ELEM_SIGNED ? equal(y, ~(vec){0}) : (mask){0});
    return choose(none, (vec){0}, x - multiply(quotients, y));
}

/* Here, and not in public, `dst` may be null. */
lane_status KERNEL(div_rem)(elem *dst, elem *rest, const elem *x, const elem *y, size_t n) {
    _Alignas(VECTOR_BYTES) elem quotients[PIECE];
    lane_status status = LANE_OK;
    for (size_t at = 0; at < n; at += PIECE) {
        size_t count = piece_at(at, n);
        status = worse(status, KERNEL(divide)(quotients, x + at, y + at, count));
        map3(what_is_left, rest + at, x + at, y + at, &quotients[0], count);
        if (dst) memcpy(dst + at, quotients, count * sizeof(elem));
    }
    return status;
}

lane_status KERNEL(div_rem_scalar)(elem *dst, elem *rest, const elem *x, elem y, size_t n) {
    _Alignas(VECTOR_BYTES) elem quotients[PIECE];
    lane_status status = LANE_OK;
    for (size_t at = 0; at < n; at += PIECE) {
        size_t count = piece_at(at, n);
        status = worse(status, KERNEL(divide_scalar)(quotients, x + at, y, count));
        map3(what_is_left, rest + at, x + at, y, &quotients[0], count);
        if (dst) memcpy(dst + at, quotients, count * sizeof(elem));
    }
    return status;
}

lane_status KERNEL(remainder)(elem *dst, const elem *x, const elem *y, size_t n) {
    return KERNEL(div_rem)(NULL, dst, x, y, n);
}

lane_status KERNEL(remainder_scalar)(elem *dst, const elem *x, elem y, size_t n) {
    return KERNEL(div_rem_scalar)(NULL, dst, x, y, n);
}
