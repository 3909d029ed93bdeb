/* Both work out the sum with bits to spare, made odd if it is inexact, and leave the one rounding to the processor. */
#include "simd/fused.h"

#include "simd/u128.h"

#include <float.h>
#include <stdbool.h>

enum { STORED_BITS = DBL_MANT_DIG - 1, BIAS = DBL_MAX_EXP - 1, LEAST_EXPONENT = DBL_MIN_EXP - DBL_MANT_DIG };

typedef union {
    f64 value;
    u64 bits;
} pun;

static bool is_finite(f64 value) { return (pun){value}.bits << 1 < (pun){__builtin_inf()}.bits << 1; }
static bool is_negative(f64 value) { return (pun){value}.bits >> 63; }
static f64 power_of_two(int exponent) { return (pun){.bits = (u64)(exponent + BIAS) << STORED_BITS}.value; }

f32 lane_fused_f32(f32 a, f32 b, f32 c) {
    const f64 product = (f64)a * b;
    pun sum = {product + c};
    if (sum.bits & 1 || !is_finite(sum.value)) return (f32)sum.value;
    const f64 lost =
        __builtin_fabs(product) > __builtin_fabsf(c) ? c - (sum.value - product) : product - (sum.value - c);
    if (lost != 0) sum.bits += is_negative(lost) == is_negative(sum.value) ? 1 : -1;
    return (f32)sum.value;
}

typedef struct {
    u128 size;
    int exponent; /* of the size's last bit */
    bool negative;
} term;

/* Of a finite value other than zero. The size fills 62 bits, which leaves a sum of products room for a carry. */
static term split(f64 value) {
    const u64 bits = (pun){value}.bits, field = bits << 1 >> (STORED_BITS + 1);
    const u64 significand = (bits & (((u64)1 << STORED_BITS) - 1)) | (u64)(field != 0) << STORED_BITS;
    const int raised = __builtin_clzll(significand) - 2;
    return (term){
        {0, significand << raised}, LEAST_EXPONENT + (int)(field - (field != 0)) - raised, is_negative(value)};
}

static u128 negated(u128 v) { return add_wide((u128){~v.high, ~v.low}, (u128){0, 1}); }

/* Both end in zeros, so bits fall off only where the two are too far apart to cancel. */
static term add_terms(term a, term b) {
    term sum = a.exponent > b.exponent ? a : b;
    const term other = a.exponent > b.exponent ? b : a;
    const u128 aligned = shift_right_to_odd(other.size, (unsigned)(sum.exponent - other.exponent));
    sum.size = add_wide(sum.size, a.negative == b.negative ? aligned : negated(aligned));
    return sum.size.high >> 63 ? (term){negated(sum.size), sum.exponent, !sum.negative} : sum;
}

static f64 rounded(term t) {
    enum { KEPT_BITS = DBL_MANT_DIG + 2, OVERFLOWS = DBL_MAX_EXP };
    const int bits = t.size.high ? 128 - __builtin_clzll(t.size.high) : 64 - __builtin_clzll(t.size.low);
    int exponent = t.exponent + bits - KEPT_BITS;
    const bool is_subnormal = exponent < LEAST_EXPONENT - 2;
    if (is_subnormal) exponent = LEAST_EXPONENT - 2;
    const int dropped = exponent - t.exponent;
    const i64 kept = (i64)(dropped < 0 ? t.size.low << -dropped : shift_right_to_odd(t.size, (unsigned)dropped).low);

    /* A leading bit, taken away again, makes a subnormal round at its own last place. */
    const i64 sign = t.negative ? -1 : 1, leading = (i64)is_subnormal << (KEPT_BITS - 1);
    const f64 whole = __builtin_copysign((f64)(sign * (kept + leading)) - (f64)(sign * leading), (f64)sign);
    if (exponent > OVERFLOWS) exponent = OVERFLOWS;
    return whole * power_of_two(exponent / 2) * power_of_two(exponent - exponent / 2);
}

f64 lane_fused_f64(f64 a, f64 b, f64 c) {
    if (!is_finite(a) || !is_finite(b) || a == 0 || b == 0) return a * b + c;
    if (!is_finite(c)) return c + c;
    if (c == 0) return a * b;

    const term x = split(a), y = split(b), z = split(c);
    const term product = {multiply_wide(x.size.low, y.size.low), x.exponent + y.exponent, x.negative != y.negative};
    const term sum = add_terms(product, (term){{z.size.low >> 2, 0}, z.exponent - 62, z.negative});
    return sum.size.high | sum.size.low ? rounded(sum) : -c + c;
}
