/* AVX-512 as Ice Lake and Zen 4 have it. */
#ifndef LANE_SIMD_AVX512_H
#define LANE_SIMD_AVX512_H

#define WORDS_ARE_SIGNED (ELEM_SIGNED && ELEM_BITS >= 32)

#include "simd/ends.h"
#include "simd/float_quotient.h"
#include "simd/x86.h"

#define NATIVE_PARTIAL_BYTES
INLINE u8v load_bytes(const void *from, size_t size) {
    return (u8v)_mm512_maskz_loadu_epi8(_bzhi_u64(~0ull, size), from);
}
INLINE void store_bytes(void *to, u8v v, size_t size) { _mm512_mask_storeu_epi8(to, _bzhi_u64(~0ull, size), (raw)v); }

#define NATIVE_LOAD_FIRST
INLINE vec load_first(const void *from, size_t count, vec rest) {
    return (vec)EPI(mask_loadu)((raw)rest, first_lanes(count), from);
}

#define NATIVE_ENDS
INLINE u8v load_ends_of(const void *from, size_t count, size_t width) {
    const u64 lanes = _bzhi_u64(~0ull, count);
    if (width == 1) return (u8v)_mm512_mask_loadu_epi8(_mm512_set1_epi8(*(const char *)from), lanes, from);
    if (width == 2) return (u8v)_mm512_mask_loadu_epi16((raw)((u16v){0} + *(const loose_u16 *)from), lanes, from);
    if (width == 4) return (u8v)_mm512_mask_loadu_epi32((raw)((u32v){0} + *(const loose_u32 *)from), lanes, from);
    return (u8v)_mm512_mask_loadu_epi64((raw)((u64v){0} + *(const loose_u64 *)from), lanes, from);
}

INLINE void store_ends(void *to, u8v v, size_t count, size_t width) {
    const u64 lanes = _bzhi_u64(~0ull, count);
    if (width == 1) _mm512_mask_storeu_epi8(to, lanes, (raw)v);
    if (width == 2) _mm512_mask_storeu_epi16(to, lanes, (raw)v);
    if (width == 4) _mm512_mask_storeu_epi32(to, lanes, (raw)v);
    if (width == 8) _mm512_mask_storeu_epi64(to, lanes, (raw)v);
}

#if ELEM_FLOAT && ELEM_BITS == 32
#define COMPARE(a, b, as_floats, as_integers) _mm512_cmp_ps_mask(a, b, as_floats)
#elif ELEM_FLOAT
#define COMPARE(a, b, as_floats, as_integers) _mm512_cmp_pd_mask(a, b, as_floats)
#elif ELEM_SIGNED
#define COMPARE(a, b, as_floats, as_integers) PASTE(EPI(cmp), _mask)((raw)(a), (raw)(b), as_integers)
#else
#define COMPARE(a, b, as_floats, as_integers) PASTE(EPU(cmp), _mask)((raw)(a), (raw)(b), as_integers)
#endif

#define NATIVE_MASKS
INLINE mask equal(vec a, vec b) { return COMPARE(a, b, _CMP_EQ_OQ, _MM_CMPINT_EQ); }
INLINE mask less(vec a, vec b) { return COMPARE(a, b, _CMP_LT_OQ, _MM_CMPINT_LT); }
INLINE mask unsigned_at_least(uvec a, uvec b) { return PASTE(EPU(cmpge), _mask)((raw)a, (raw)b); }
INLINE mask first_lanes(size_t count) { return (mask)_bzhi_u64(~0ull, count); }
INLINE vec choose(mask m, vec if_set, vec if_clear) { return (vec)EPI(mask_mov)((raw)if_clear, m, (raw)if_set); }

#define NATIVE_ANY
INLINE bool any(mask m) { return m != 0; }

#define TERNARY_LOGIC(a, b, c, table) (uvec) _mm512_ternarylogic_epi32((raw)(a), (raw)(b), (raw)(c), table)

#define NATIVE_CHOOSE_BY_SIGN
INLINE svec choose_by_sign(svec sign, svec if_negative, svec otherwise) {
    return (svec)choose(PASTE(EPI(cmplt), _mask)((raw)sign, (raw){0}), (vec)if_negative, (vec)otherwise);
}

#define NATIVE_NEGATE_IF_NEGATIVE
INLINE uvec negate_if_negative(uvec v, svec sign) {
    return (uvec)EPI(mask_sub)((raw)v, PASTE(EPI(cmplt), _mask)((raw)sign, (raw){0}), (raw){0}, (raw)v);
}

INLINE u32v upper_halves(u64v even, u64v odd) {
    return (u32v)_mm512_mask_shuffle_epi32((raw)odd, 0x5555, (raw)even, 0xB1);
}

/* These instructions carry their own rounding mode and raise nothing, so there are no traps to hold. */
#define QUIETLY (_MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC)
#if WORD_BITS == 32
#define REALS ps
#else
#define REALS pd
#endif
#if WORDS_ARE_SIGNED
#define WORDS PASTE(epi, WORD_BITS)
#else
#define WORDS PASTE(epu, WORD_BITS)
#endif
#define CONVERT(how, from, to) PASTE(PASTE(MM(how), from), PASTE(_, to))

INLINE realvec to_real(wordvec v) { return CONVERT(cvt_round, WORDS, REALS)((raw)v, QUIETLY); }

INLINE wordvec truncated_product(realvec a, realvec b) {
    return (wordvec)CONVERT(cvtt_round, REALS, WORDS)(PASTE(MM(mul_round_), REALS)(a, b, QUIETLY), _MM_FROUND_NO_EXC);
}

INLINE realvec scaled_reciprocal(realvec y, real scale) {
    return PASTE(MM(div_round_), REALS)((realvec){0} + scale, y, QUIETLY);
}
INLINE realvec scaled(realvec v, real scale) { return PASTE(MM(mul_round_), REALS)(v, (realvec){0} + scale, QUIETLY); }

#define NATIVE_POPCOUNT
INLINE uvec popcount(uvec v) { return (uvec)EPI(popcnt)((raw)v); }

#define NATIVE_LEADING_ZEROS
INLINE uvec leading_zeros(uvec v) {
#if ELEM_BITS >= 32
    return (uvec)EPI(lzcnt)((raw)v);
#else
    const raw reverse_each_byte = _mm512_set1_epi64((i64)0x8040201008040201);
    raw reversed = _mm512_gf2p8affine_epi64_epi8((raw)v, reverse_each_byte, 0);
    if (ELEM_BITS == 16) reversed = _mm512_shldi_epi16(reversed, reversed, 8);
    return trailing_zeros((uvec)reversed);
#endif
}

#if ELEM_BITS >= 32
#define NATIVE_MOVE_TO_TOP
INLINE vec move_to_top(vec v, size_t count) {
    return (vec)EPI(maskz_expand)((mask)~first_lanes(LANES - count), (raw)v);
}

#define HAS_SLIDE
INLINE vec slide(vec low, vec high, size_t count) {
    const u32v words = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return (vec)_mm512_permutex2var_epi32((raw)low, (raw)(words + (u32)(count * sizeof(elem) / 4)), (raw)high);
}
#endif

#endif
