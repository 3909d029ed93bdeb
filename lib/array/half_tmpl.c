/* Between f32 and the two 16-bit formats. Narrowing rounds to nearest even in any mode, and keeps a NaN's top bits. */
#define ROWS "array/rows/convert.def"
#include "array/narrow.h"
#include "simd/numeric.h"

#if ELEM_FLOAT

INLINE uvec shifted_to_even(uvec v, uvec count) {
    return (v + (((uvec){0} + 1) << (count - 1)) - 1 + (v >> count & 1)) >> count;
}

static inline vec to_bfloat(vec x) {
    uvec bits = (uvec)choose(unordered(x, x), (vec)(((uvec)x | 0x400000) & 0xFFFF0000), x);
    return (vec)((bits + 0x7FFF + (bits >> 16 & 1)) >> 16);
}

#ifdef HAS_HALF_CONVERSIONS
#define HALF_PACKING FLOATS_TO_HALVES
static inline vec to_half(vec x) { return x; }
#else
#define HALF_PACKING LOW_BITS
static inline vec to_half(vec x) {
    const uvec zero = {0}, size = (uvec)magnitude(x), mantissa = size & 0x7FFFFF;
    uvec normal = unsigned_min(shifted_to_even(size - (112 << 23), zero + 13), zero + 0x7C00);
    uvec subnormal =
        shifted_to_even(mantissa | 0x800000, 126 - unsigned_min(unsigned_larger(size >> 23, zero + 96), zero + 112));
    vec half = choose(unsigned_at_least(size, zero + (113 << 23)), (vec)normal, (vec)subnormal);
    half = choose(unordered(x, x), (vec)(mantissa >> 13 | 0x7E00), half);
    return (vec)((uvec)half | ((uvec)x >> 16 & 0x8000));
}
#endif

void KERNEL(convert_f16)(f16 *dst, const elem *x, size_t n) {
    formula f = {.of1 = to_half, INPUTS1(x)};
    map_narrowing(&f, converted_into(dst, sizeof *dst, x), HALF_PACKING, n);
}

void KERNEL(convert_bf16)(bf16 *dst, const elem *x, size_t n) {
    formula f = {.of1 = to_bfloat, INPUTS1(x)};
    map_narrowing(&f, converted_into(dst, sizeof *dst, x), LOW_BITS, n);
}

#else

INLINE vec load_halves(const elem *x, size_t at, size_t count) {
    return (vec)load_at_most(x + at, count, LANES / 2, sizeof(elem));
}

static inline vec from_bfloat(void *x, size_t at, size_t count) {
    return (vec)((u32v)widen(load_halves(x, at, count), sizeof(f32)) << 16);
}

static inline vec from_half(void *x, size_t at, size_t count) {
#ifdef HAS_HALF_CONVERSIONS
    return (vec)floats_from_halves((u8v)load_halves(x, at, count));
#else
    u32v half = (u32v)widen(load_halves(x, at, count), sizeof(f32)), size = half & 0x7FFF;
    u32v normal = (size << 13) + (112 << 23) + ((u32v)(size >= 0x7C00) & 112 << 23);
    u32v subnormal = (u32v)(__builtin_convertvector((i32v)size, f32v) * 0x1p-24f), is_normal = (u32v)(size >= 0x400);
    return (vec)((normal & is_normal) | (subnormal & ~is_normal) | (half ^ size) << 16);
#endif
}

void KERNEL_NAMED(convert_f32_, f16)(f32 *dst, const elem *x, size_t n) {
    formula f = {.of_range = from_half, .context = (void *)x};
    map_into(&f, converted_into(dst, sizeof *dst, x), n);
}

void KERNEL_NAMED(convert_f32_, bf16)(f32 *dst, const elem *x, size_t n) {
    formula f = {.of_range = from_bfloat, .context = (void *)x};
    map_into(&f, converted_into(dst, sizeof *dst, x), n);
}

#endif
