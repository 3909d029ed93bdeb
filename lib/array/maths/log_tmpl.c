#include "array/maths/log.h"

INLINE vec logarithm(guard *g, vec x, base b) {
#ifdef STEPS_PER_BINADE
    table_parts parts = table_parts_of(g, x);
    vec r = mul_add(parts.mantissa, ENTRY(log_inverses[b], parts.piece), splat(-1)),
        coarse = ENTRY(log_table[b], parts.piece);
    /* No float is near enough to log10(2). */
    if (b == BASE_10) coarse = mul_add(parts.steps, splat(log10_of_two_rest / STEPS_PER_BINADE), coarse);
    const elem step = log_table_two[b] / STEPS_PER_BINADE;
    coarse = step == 1 ? parts.steps + coarse : mul_add(parts.steps, splat(step), coarse);
    /* The first term joins last, so that the slope is rounded once. */
    vec rest = polynomial_of(r, log_table_terms[b] + 1, COUNT_OF(log_table_terms[b]) - 1);
    return mul_add(r, mul_add(rest, r, splat(log_table_terms[b][0])), coarse);
#else
    float_parts parts = parts_of(g, x);
    return log_from_parts(parts.mantissa - 1, parts.exponent, b);
#endif
}

static inline vec log_e(void *g, vec x) { return logarithm(g, x, BASE_E); }
static inline vec log_2(void *g, vec x) { return logarithm(g, x, BASE_2); }
static inline vec log_10(void *g, vec x) { return logarithm(g, x, BASE_10); }

void KERNEL(log)(elem *dst, const elem *x, size_t n) { guarded1(log_e, dst, x, n); }
void KERNEL(log2)(elem *dst, const elem *x, size_t n) { guarded1(log_2, dst, x, n); }
void KERNEL(log10)(elem *dst, const elem *x, size_t n) { guarded1(log_10, dst, x, n); }

static inline vec log_e_plus_one(void *g, vec x) { return keep_sign(log_of_one_plus(g, x, NO_DOUBLINGS, BASE_E), x); }
static inline vec log_2_plus_one(void *g, vec x) { return keep_sign(log_of_one_plus(g, x, NO_DOUBLINGS, BASE_2), x); }
static inline vec log_10_plus_one(void *g, vec x) { return keep_sign(log_of_one_plus(g, x, NO_DOUBLINGS, BASE_10), x); }

void KERNEL(log1p)(elem *dst, const elem *x, size_t n) { guarded1(log_e_plus_one, dst, x, n); }
void KERNEL(log2p1)(elem *dst, const elem *x, size_t n) { guarded1(log_2_plus_one, dst, x, n); }
void KERNEL(log10p1)(elem *dst, const elem *x, size_t n) { guarded1(log_10_plus_one, dst, x, n); }
