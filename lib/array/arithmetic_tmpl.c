#define ROWS "array/rows/arithmetic.def"
#include "array/map.h"
#include "simd/numeric.h"

/* Signed integers share these with the unsigned. */
#if !ELEM_SIGNED

static inline vec negate(vec x) { return -x; }
static inline vec add(vec x, vec y) { return x + y; }
static inline vec subtract(vec x, vec y) { return x - y; }
static inline vec add_multiply(vec x, vec y, vec factor) { return multiply(x + y, factor); }
static inline vec multiply_add(vec x, vec y, vec addend) { return multiply(x, y) + addend; }

void KERNEL(negate)(elem *dst, const elem *x, size_t n) { map1(negate, dst, x, n); }
void KERNEL(increment)(elem *dst, const elem *x, size_t n) { KERNEL(add_scalar)(dst, x, 1, n); }
void KERNEL(decrement)(elem *dst, const elem *x, size_t n) { KERNEL(add_scalar)(dst, x, (elem)-1, n); }

void KERNEL(add)(elem *dst, const elem *x, const elem *y, size_t n) { map2(add, dst, x, y, n); }
void KERNEL(add_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(add, dst, x, y, n); }

void KERNEL(subtract)(elem *dst, const elem *x, const elem *y, size_t n) { map2(subtract, dst, x, y, n); }
void KERNEL(subtract_scalar)(elem *dst, const elem *x, elem y, size_t n) { KERNEL(add_scalar)(dst, x, -y, n); }
void KERNEL(subtract_scalar_minuend)(elem *dst, elem x, const elem *y, size_t n) { map2(subtract, dst, x, y, n); }

void KERNEL(multiply)(elem *dst, const elem *x, const elem *y, size_t n) { map2(multiply, dst, x, y, n); }
void KERNEL(multiply_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(multiply, dst, x, y, n); }

void KERNEL(add_multiply)(elem *dst, const elem *x, const elem *y, const elem *factor, size_t n) {
    map3(add_multiply, dst, x, y, factor, n);
}

void KERNEL(add_multiply_scalar_addend)(elem *dst, const elem *x, elem y, const elem *factor, size_t n) {
    map3(add_multiply, dst, x, y, factor, n);
}

void KERNEL(add_multiply_scalar_factor)(elem *dst, const elem *x, const elem *y, elem factor, size_t n) {
    map3(add_multiply, dst, x, y, factor, n);
}

void KERNEL(multiply_add)(elem *dst, const elem *x, const elem *y, const elem *addend, size_t n) {
    map3(multiply_add, dst, x, y, addend, n);
}

void KERNEL(multiply_add_scalar_factor)(elem *dst, const elem *x, elem y, const elem *addend, size_t n) {
    map3(multiply_add, dst, x, y, addend, n);
}

void KERNEL(multiply_add_scalar_addend)(elem *dst, const elem *x, const elem *y, elem addend, size_t n) {
    map3(multiply_add, dst, x, y, addend, n);
}

#endif

#if ELEM_FLOAT
static inline vec copy_sign(vec x, vec y) { return (vec)((uvec)magnitude(x) | ((uvec)y & TOP_BIT)); }
static inline vec sign(vec x) { return choose(less((vec){0}, magnitude(x)), copy_sign(splat(1), x), x); }
#else
static inline vec sign(vec x) {
#ifdef NATIVE_ORDER
    return smaller(larger(x, splat(-ELEM_SIGNED)), splat(1));
#else
    return ELEM_SIGNED ? (vec)((svec)x < 0) - (vec)((svec)x > 0) : (vec)(x == 0) + 1;
#endif
}

/* Without an instruction for it, it is quickest to hold x to the range where the result fits. */
#if ELEM_SIGNED && !defined NATIVE_SATURATION && defined NATIVE_ORDER
static inline vec held_sum(vec x, vec y) {
    return smaller(larger(x, LOWEST - smaller(y, (vec){0})), HIGHEST - larger(y, (vec){0})) + y;
}

static inline vec held_difference(vec x, vec y) {
    return smaller(larger(x, LOWEST + larger(y, (vec){0})), HIGHEST + smaller(y, (vec){0})) - y;
}
#else
#define held_sum saturating_add
#define held_difference saturating_subtract
#endif

void KERNEL(saturating_add)(elem *dst, const elem *x, const elem *y, size_t n) { map2(saturating_add, dst, x, y, n); }
void KERNEL(saturating_add_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(held_sum, dst, x, y, n); }

void KERNEL(saturating_subtract)(elem *dst, const elem *x, const elem *y, size_t n) {
    map2(saturating_subtract, dst, x, y, n);
}

void KERNEL(saturating_subtract_scalar)(elem *dst, const elem *x, elem y, size_t n) {
    map2(held_difference, dst, x, y, n);
}
#endif

void KERNEL(sign)(elem *dst, const elem *x, size_t n) { map1(sign, dst, x, n); }

#if ELEM_SIGNED
static inline vec copy_sign(vec x, vec y) {
    return (vec)negate_if_negative((uvec)magnitude(x), VECTOR_BYTES == 32 ? y | 1 : y);
}
#endif

#if ELEM_SIGNED || ELEM_FLOAT
void KERNEL(abs)(elem *dst, const elem *x, size_t n) { map1(magnitude, dst, x, n); }
void KERNEL(copy_sign)(elem *dst, const elem *x, const elem *y, size_t n) { map2(copy_sign, dst, x, y, n); }
void KERNEL(copy_sign_scalar)(elem *dst, const elem *x, elem y, size_t n) { map2(copy_sign, dst, x, y, n); }
#endif

#if ELEM_FLOAT

static inline vec lerp(vec x, vec y, vec amount) { return x * (1 - amount) + y * amount; }

void KERNEL(lerp)(elem *dst, const elem *x, const elem *y, const elem *amount, size_t n) {
    map3(lerp, dst, x, y, amount, n);
}

void KERNEL(lerp_scalar_end)(elem *dst, const elem *x, elem y, const elem *amount, size_t n) {
    map3(lerp, dst, x, y, amount, n);
}

void KERNEL(lerp_scalar_amount)(elem *dst, const elem *x, const elem *y, elem amount, size_t n) {
    map3(lerp, dst, x, y, amount, n);
}

void KERNEL(fused_multiply_add)(elem *dst, const elem *x, const elem *y, const elem *addend, size_t n) {
    map3(fused_multiply_add, dst, x, y, addend, n);
}

void KERNEL(fused_multiply_add_scalar_factor)(elem *dst, const elem *x, elem y, const elem *addend, size_t n) {
    map3(fused_multiply_add, dst, x, y, addend, n);
}

void KERNEL(fused_multiply_add_scalar_addend)(elem *dst, const elem *x, const elem *y, elem addend, size_t n) {
    map3(fused_multiply_add, dst, x, y, addend, n);
}

void KERNEL(reciprocal_estimate)(elem *dst, const elem *x, size_t n) { map1(reciprocal_estimate, dst, x, n); }
void KERNEL(reciprocal_sqrt_estimate)(elem *dst, const elem *x, size_t n) { map1(reciprocal_root_estimate, dst, x, n); }

#endif
