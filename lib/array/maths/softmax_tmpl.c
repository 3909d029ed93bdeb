#include "array/maths/exp.h"

#include <float.h>

/* Few enough that adding them in a row loses little. */
#define BLOCK_LENGTH ((IS_PORTABLE ? 16 : 64) * LANES)

/* In every lane. This may miss a NaN, which spoils the sum in any case. */
INLINE vec largest_of(const elem *x, size_t n) {
    vec first = n < LANES ? load_ends(x, n) : load(x + n - LANES), tops[4] = {first, first, first, first};
    size_t at = 0;
    for (; at + 4 * LANES <= n; at += 4 * LANES) {
        UNROLLED for (size_t k = 0; k < 4; k++) tops[k] = at_least(load(x + at + k * LANES), tops[k]);
    }
    vec top = at_least(at_least(tops[0], tops[1]), at_least(tops[2], tops[3]));
    for (; at + LANES <= n; at += LANES) top = at_least(load(x + at), top);
    FOR_EACH_HALVING(bytes, elem) top = larger(top, exchange(top, bytes));
    return top;
}

/* e^(x - top), times 2^60. That keeps it normal wherever the final result is not 0, so no input needs a slow path. */
INLINE vec weight(vec x, vec top) {
    const vec power = at_least(x - top, splat(VANISHING_POWER));
    exp_reduction e = reduce_exp(power, BASE_E, TABLE_SIZE);
    /* The f32 log(2) is off by a twentieth of what the subtraction may lose, so one fused step will do. */
    if (ELEM_BITS == 32 && !IS_PORTABLE) e.r = mul_add(e.k, splat(-log_of_two[BASE_E]), power);
    vec scale = scaled_entry(exp_table, TABLE_SIZE, (elem)0x1p60, e.k, e.k_bits);
    return mul_add(e.r * POLYNOMIAL(e.r, exp_terms[BASE_E]), scale, scale);
}

INLINE size_t block_from(size_t at, size_t end) { return end - at < BLOCK_LENGTH ? end - at : BLOCK_LENGTH; }

/* Kahan's summation. */
INLINE long_number add_block(long_number total, vec block) { return long_sum(total.high, block + total.low); }

/* The sum of the weights of a block of whole vectors. It stores them too, or else fetches the next block. */
INLINE vec weigh_block(elem *dst, const elem *x, vec top, size_t n, bool stores) {
    vec sum = splat(0);
    size_t at = 0;
    NOT_UNROLLED for (; !IS_PORTABLE && at + 4 * LANES <= n; at += 4 * LANES) {
        vec weights[4];
        UNROLLED for (size_t k = 0; k < 4; k++) weights[k] = weight(load(x + at + k * LANES), top);
        UNROLLED for (size_t k = 0; k < 4; k++) {
            if (stores) store(dst + at + k * LANES, weights[k]);
            if (!stores && k * VECTOR_BYTES % 64 == 0) __builtin_prefetch(x + at + k * LANES + n);
        }
        sum += (weights[0] + weights[1]) + (weights[2] + weights[3]);
    }
    NOT_UNROLLED for (; at < n; at += LANES) {
        vec one = weight(load(x + at), top);
        if (stores) store(dst + at, one);
        sum += one;
    }
    return sum;
}

INLINE vec weigh_tail(const elem *x, vec top, size_t count) {
    return count ? only_where(first_lanes(count), weight(load_padded(x, count), top)) : splat(0);
}

static inline vec share(void *context, vec x) {
    const vec *top_and_factor = constants_of(context);
    return weight(x, top_and_factor[0]) * top_and_factor[1];
}

/* Beyond the cache, working each weight out twice costs less than a third trip to memory. The first pass keeps a
 * running top. That moves only in long strides, so that the sum is rescaled few times before it fades. */
static __attribute__((noinline, flatten)) void lane_softmax_in_two_passes(elem *dst, const elem *x, size_t n) {
    const size_t whole = n - n % LANES;
    const elem stride = 4;
    elem top = -BY_TYPE(FLT_MAX, DBL_MAX);
    bool all_vanish = true;
    long_number total = {splat(0), splat(0)};
    for (size_t at = 0, count; at < n; at += count) {
        count = at == whole ? n - at : block_from(at, whole);
        elem largest = largest_of(x + at, count)[0];
        all_vanish &= largest == LOWEST;
        if (largest - top > stride) {
            total = (long_number){total.high * (weight(splat(top), splat(largest)) * (elem)0x1p-60), splat(0)};
            top = largest;
        }
        total = add_block(total, at == whole ? weigh_tail(x + at, splat(top), count)
                                             : weigh_block(NULL, x + at, splat(top), count, false));
    }
    const vec top_and_factor[] = {splat(top), splat(all_vanish ? NAN : 1 / sum_by_halves(total.high))};
    guarded1_with(share, top_and_factor, dst, x, n);
}

/* The tail stays in a register, since a load must wait long for a partial store. */
void KERNEL(softmax)(elem *dst, const elem *x, size_t n) {
    if (n == 0) return;
    if (!IS_PORTABLE && UNLIKELY(2 * n * sizeof(elem) >= lane_streaming_bytes)) {
        lane_softmax_in_two_passes(dst, x, n);
        return;
    }
    const size_t rest = n % LANES, whole = n - rest;
    const vec top = largest_of(x, n), tail = weigh_tail(x + whole, top, rest);
    long_number total = {tail, splat(0)};
    for (size_t at = 0; at < whole; at += BLOCK_LENGTH)
        total = add_block(total, weigh_block(dst + at, x + at, top, block_from(at, whole), true));
    const vec factor = splat(1 / sum_by_halves(total.high));
    _Pragma("GCC unroll 4") for (size_t at = 0; at < whole; at += LANES) store(dst + at, load(dst + at) * factor);
    if (rest) store_bytes(dst + whole, (u8v)(tail * factor), rest * sizeof(elem));
}
