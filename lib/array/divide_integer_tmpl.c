#define ROWS "array/rows/division.def"
#define MAP_UNROLL 1
#include "array/division_faults.h"
#include "array/map.h"

#include <stdlib.h>

static inline vec divide(void *status, vec x, vec y) {
    replace_faults(status, &x, &y);
    return quotient(x, y);
}

/* A fault leaves 0 / 1. */
static inline vec what_is_left(void *status, vec x, vec y) {
    replace_faults(status, &x, &y);
    return x - multiply(quotient(x, y), y);
}

typedef struct {
    operand x, y;
    elem *rest;
    lane_status *status;
} long_division;

static inline vec divide_and_store_rest(void *context, size_t at, size_t count) {
    const long_division *job = context;
    vec x = fetch(&job->x, at, count, false), y = fetch(&job->y, at, count, false);
    replace_faults(job->status, &x, &y);
    const vec quotients = quotient(x, y), rest = x - multiply(quotients, y);
    count < LANES ? store_ends(job->rest + at, (u8v)rest, count, sizeof(elem)) : store(job->rest + at, rest);
    return quotients;
}

/* Fewer than this are quicker through the scalar divider than a whole vector is. */
#if VECTOR_BYTES == 64
enum { FEW = ELEM_BITS == 8 ? 10 : ELEM_BITS == 16 ? 5 : 3 };
#else
enum { FEW = VECTOR_BYTES == 16 ? 1 : ELEM_BITS == 8 ? 10 : ELEM_BITS == 64 ? 16 : 6 };
#endif

/* Bytes have a quicker instruction, which gcc takes only for unsigned ones. */
INLINE elem one_quotient(elem a, elem b) {
    if (ELEM_BITS > 8 || !ELEM_SIGNED) return (elem)(a / b);
    const u8 size = (u8)((u8)abs((int)a) / (u8)abs((int)b));
    return (elem)((a ^ b) >> 7 ? -size : size);
}

enum { QUOTIENTS = 1, RESTS = 2, BOTH = 3 };

/* An operand with a step of 0 is a scalar. `wanted` is a constant, or gcc would divide once for each result. */
INLINE lane_status one_by_one(int wanted, elem *dst, elem *rest, const elem *x, size_t x_step, const elem *y,
                              size_t y_step, size_t n) {
    lane_status status = LANE_OK;
    NOT_UNROLLED for (size_t at = 0; at < n; at++) {
        elem a, b;
        memcpy(&a, x + at * x_step, sizeof a);
        memcpy(&b, y + at * y_step, sizeof b);
        if (UNLIKELY(b == 0)) {
            status = LANE_DIVIDE_BY_ZERO, a = 0, b = 1;
        } else if (UNLIKELY(ELEM_SIGNED && b == (elem)-1 && a == (elem)TOP_BIT)) {
            if (status == LANE_OK) status = LANE_OVERFLOW;
            a = 0;
        }
        const elem whole = one_quotient(a, b), left = (elem)(a - whole * b);
        if (wanted & QUOTIENTS) memcpy(dst + at, &whole, sizeof a);
        if (wanted & RESTS) memcpy(rest + at, &left, sizeof a);
    }
    return status;
}

#define WITH_STATUS(work)                                                                                              \
    lane_status status = LANE_OK;                                                                                      \
    const u64 held = hold_float_traps();                                                                               \
    work;                                                                                                              \
    release_float_traps(held);                                                                                         \
    return status

lane_status KERNEL(divide)(elem *dst, const elem *x, const elem *y, size_t n) {
    if (n < FEW) return one_by_one(QUOTIENTS, dst, NULL, x, 1, y, 1, n);
    WITH_STATUS(map2_with(divide, &status, dst, x, y, n));
}

lane_status KERNEL(divide_scalar_dividend)(elem *dst, elem x, const elem *y, size_t n) {
    if (n < FEW) return one_by_one(QUOTIENTS, dst, NULL, &x, 0, y, 1, n);
    WITH_STATUS(map2_with(divide, &status, dst, x, y, n));
}

lane_status KERNEL(remainder)(elem *dst, const elem *x, const elem *y, size_t n) {
    if (n < FEW) return one_by_one(RESTS, NULL, dst, x, 1, y, 1, n);
    WITH_STATUS(map2_with(what_is_left, &status, dst, x, y, n));
}

lane_status KERNEL(remainder_scalar_dividend)(elem *dst, elem x, const elem *y, size_t n) {
    if (n < FEW) return one_by_one(RESTS, NULL, dst, &x, 0, y, 1, n);
    WITH_STATUS(map2_with(what_is_left, &status, dst, x, y, n));
}

#define DIV_REM(dst, rest, a, b, n)                                                                                    \
    WITH_STATUS(MAP_(dst, n, .of_range = divide_and_store_rest,                                                        \
                     .context = (&(long_division){INPUTS2(a, b), rest, &status}), INPUTS2(a, b)))

lane_status KERNEL(div_rem)(elem *dst, elem *rest, const elem *x, const elem *y, size_t n) {
    if (n < FEW) return one_by_one(BOTH, dst, rest, x, 1, y, 1, n);
    DIV_REM(dst, rest, x, y, n);
}
lane_status KERNEL(div_rem_scalar_dividend)(elem *dst, elem *rest, elem x, const elem *y, size_t n) {
    if (n < FEW) return one_by_one(BOTH, dst, rest, &x, 0, y, 1, n);
    DIV_REM(dst, rest, x, y, n);
}

static inline vec less_multiple(vec x, vec y, vec quotients) { return x - multiply(quotients, y); }

/* Through a buffer in the first cache, so that either result may be the source. `dst` may be null. */
static __attribute__((noinline, flatten)) lane_status lane_div_rem_in_pieces(elem *dst, elem *rest, const elem *x,
                                                                             elem y, size_t n) {
    enum { PIECE = 4096 / sizeof(elem) };
    _Alignas(VECTOR_BYTES) elem quotients[PIECE];
    const bool in_place = dst && dst == x, leaves_nothing = y == 0 || (ELEM_SIGNED && y == (elem)-1);
    lane_status status = LANE_OK;
    for (size_t at = 0; at < n; at += PIECE) {
        const size_t count = n - at < PIECE ? n - at : PIECE;
        elem *into = dst && !in_place ? dst + at : quotients;
        const lane_status fault = KERNEL(divide_scalar)(into, x + at, y, count);
        if (fault) status = fault;
        if (UNLIKELY(leaves_nothing))
            memset((u8 *)(rest + at), 0, count * sizeof(elem));
        else
            map3(less_multiple, rest + at, x + at, y, into, count);
        if (in_place) memcpy(dst + at, quotients, count * sizeof(elem));
    }
    return status;
}

enum { FEW_BY_ONE_DIVISOR = ELEM_BITS == 8 ? 12 : 8 };

lane_status KERNEL(div_rem_scalar)(elem *dst, elem *rest, const elem *x, elem y, size_t n) {
    if (n < FEW_BY_ONE_DIVISOR) return one_by_one(BOTH, dst, rest, x, 1, &y, 0, n);
    return lane_div_rem_in_pieces(dst, rest, x, y, n);
}

lane_status KERNEL(remainder_scalar)(elem *dst, const elem *x, elem y, size_t n) {
    if (n < FEW_BY_ONE_DIVISOR) return one_by_one(RESTS, NULL, dst, x, 1, &y, 0, n);
    return lane_div_rem_in_pieces(NULL, dst, x, y, n);
}
