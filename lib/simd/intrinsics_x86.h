/* The compiler's intrinsics for AVX2 or AVX-512. */
#ifndef LANE_SIMD_INTRINSICS_X86_H
#define LANE_SIMD_INTRINSICS_X86_H

#include "simd/compiler.h"
#include "simd/scalars.h"

/* These versions of gcc take longer to read the AVX-512 headers than to compile an AVX2 template, so skip them. */
#if VECTOR_BYTES == 32 && !defined __clang__ && __GNUC__ >= 11 && __GNUC__ <= 14 && !defined _IMMINTRIN_H_INCLUDED
#define _IMMINTRIN_H_INCLUDED
#include <smmintrin.h>
#include <x86gprintrin.h>

#include <avxintrin.h>

#include <avx2intrin.h>
#include <f16cintrin.h>
#include <fmaintrin.h>
#else
#include <immintrin.h>
#endif

/* Those that need 64-bit general registers. */
#ifdef __i386__

INLINE u64 low_bits_by_halves(u64 bits, unsigned count) {
    return (u64)_bzhi_u32((u32)(bits >> 32), count > 32 ? count - 32 : 0) << 32 | _bzhi_u32((u32)bits, count);
}

INLINE u64 trailing_zeros_by_halves(u64 bits) {
    return (u32)bits ? _tzcnt_u32((u32)bits) : 32 + _tzcnt_u32((u32)(bits >> 32));
}

#undef _tzcnt_u64
#undef _mm_extract_epi64
#define _bzhi_u64 low_bits_by_halves
#define _tzcnt_u64 trailing_zeros_by_halves
#define _mm_extract_epi64(v, lane) ((v)[lane])
#define _mm_cvtsi128_si64(v) ((v)[0])
#define _mm_cvtsi64_si128(value) _mm_set_epi64x(0, value)

#endif

#endif
