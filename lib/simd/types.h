/* The types of one compilation of a template. cmake/Kernels.cmake defines
 *     ELEM_NAME (i32), ELEM_BITS, ELEM_SIGNED and ELEM_FLOAT (0 or 1; floats are not "signed"),
 *     ISA_NAME (avx2), ISA_HEADER and VECTOR_BYTES. */
#ifndef LANE_SIMD_TYPES_H
#define LANE_SIMD_TYPES_H

#include "simd/compiler.h"
#include "simd/scalars.h"

#include <stdbool.h>
#include <stddef.h>

#define VECTOR_OF(type) type __attribute__((vector_size(VECTOR_BYTES)))
typedef VECTOR_OF(i8) i8v;
typedef VECTOR_OF(i16) i16v;
typedef VECTOR_OF(i32) i32v;
typedef VECTOR_OF(i64) i64v;
typedef VECTOR_OF(u8) u8v;
typedef VECTOR_OF(u16) u16v;
typedef VECTOR_OF(u32) u32v;
typedef VECTOR_OF(u64) u64v;
typedef VECTOR_OF(f32) f32v;
typedef VECTOR_OF(f64) f64v;

typedef u64 u64x2 __attribute__((vector_size(16)));

/* The element, and the unsigned and signed integers of its width. */
typedef ELEM_NAME elem;
typedef PASTE(u, ELEM_BITS) uelem;
typedef PASTE(i, ELEM_BITS) selem;
typedef VECTOR_OF(elem) vec;
typedef VECTOR_OF(uelem) uvec;
typedef VECTOR_OF(selem) svec;

/* Lanes as wide as the narrowest float that is at least as wide as the element. */
#if ELEM_BITS == 64
#define WORD_BITS 64
#else
#define WORD_BITS 32
#endif
typedef PASTE(u, WORD_BITS) word;
typedef PASTE(f, WORD_BITS) real;
typedef VECTOR_OF(word) wordvec;
typedef VECTOR_OF(real) realvec;

#define LANES ((size_t)VECTOR_BYTES / sizeof(elem))
#define TOP_BIT ((uelem)((uelem)1 << (ELEM_BITS - 1)))
#define ALL_BITS ((uelem)-1)

/* A truth value for each lane. Masks combine with & and |. */
#if VECTOR_BYTES != 64
typedef svec mask;
#elif ELEM_BITS == 8
typedef u64 mask;
#elif ELEM_BITS == 16
typedef u32 mask;
#elif ELEM_BITS == 32
typedef u16 mask;
#else
typedef u8 mask;
#endif

/* What multiply_high takes. x86 multiplies the low word of each 64 bits, so it needs the high words moved down. */
typedef struct {
    uvec lanes;
    u64v upper_words;
} multiplicand;

/* A running total of unsigned lanes, in whatever form the target adds fastest. It starts as all zeros. */
#if ELEM_BITS <= 16
#define TALLY_BITS 32
#else
#define TALLY_BITS 64
#endif
typedef VECTOR_OF(PASTE(u, TALLY_BITS)) tallyvec;
typedef struct {
    tallyvec all, high;
} tally;

#endif
