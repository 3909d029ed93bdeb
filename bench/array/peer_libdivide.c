/* Peer: libdivide's vector division, set-up included. It has 16-bit lanes from version 5. */
#if defined(__AVX512DQ__)
#define LIBDIVIDE_AVX512
#define VECTOR_BYTES 64
#else
#define LIBDIVIDE_AVX2
#define VECTOR_BYTES 32
#endif

#include "simd/scalars.h"

#include <lane/division.h>
#include <libdivide.h>

typedef long long vector __attribute__((vector_size(VECTOR_BYTES), aligned(1), may_alias));

#if LIBDIVIDE_VERSION_MAJOR < 4
#define DIVIDE_VECTOR(form) libdivide_##form##_do_vector
#elif VECTOR_BYTES == 64
#define DIVIDE_VECTOR(form) libdivide_##form##_do_vec512
#else
#define DIVIDE_VECTOR(form) libdivide_##form##_do_vec256
#endif

#define DEFINE_DIVISION_(T, form)                                                                                      \
    lane_status lane_divide_scalar_##T(T *dst, const T *x, T y, size_t n) {                                            \
        const struct libdivide_##form##_t by = libdivide_##form##_gen(y);                                              \
        size_t i = 0, lanes = VECTOR_BYTES / sizeof(T);                                                                \
        for (; i + lanes <= n; i += lanes) *(vector *)(dst + i) = DIVIDE_VECTOR(form)(*(const vector *)(x + i), &by);  \
        for (; i < n; i++) dst[i] = libdivide_##form##_do(x[i], &by);                                                  \
        return LANE_OK;                                                                                                \
    }

#ifdef BRANCHFREE
#define DEFINE_DIVISION(T, form) DEFINE_DIVISION_(T, form##_branchfree)
#else
#define DEFINE_DIVISION(T, form) DEFINE_DIVISION_(T, form)
#endif

#if LIBDIVIDE_VERSION_MAJOR >= 5
DEFINE_DIVISION(i16, s16)
DEFINE_DIVISION(u16, u16)
#endif
DEFINE_DIVISION(i32, s32)
DEFINE_DIVISION(u32, u32)
DEFINE_DIVISION(i64, s64)
DEFINE_DIVISION(u64, u64)
