/* Vectors as wide as the target has, and triples of them. Only two operations need an instruction by name. */
#ifndef LANES_H
#define LANES_H

#include "tracer.h"

#include <math.h>
#include <stdbool.h>

#if defined __SSE2__
#include <immintrin.h>
#elif defined __aarch64__
#include <arm_neon.h>
#endif

#if defined __AVX512F__
enum { LANES = 16 };
#elif defined __AVX__
enum { LANES = 8 };
#else
enum { LANES = 4 };
#endif

typedef float Floats __attribute__((vector_size(4 * LANES)));

/* A comparison gives one, with all bits set where it holds. */
typedef int32_t Ints __attribute__((vector_size(4 * LANES)));

typedef struct {
    Floats x, y, z;
} Triples;

static inline bool any(Ints mask) {
#if defined __AVX512F__
    return _mm512_test_epi32_mask((__m512i)mask, (__m512i)mask);
#elif defined __AVX__
    return _mm256_movemask_ps((__m256)mask);
#elif defined __SSE2__
    return _mm_movemask_ps((__m128)mask);
#else
    return mask[0] | mask[1] | mask[2] | mask[3];
#endif
}

static inline Floats root(Floats x) {
#if defined __AVX512F__
    return _mm512_sqrt_ps(x);
#elif defined __AVX__
    return _mm256_sqrt_ps(x);
#elif defined __SSE2__
    return _mm_sqrt_ps(x);
#elif defined __aarch64__
    return (Floats)vsqrtq_f32((float32x4_t)x);
#else
    return (Floats){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
#endif
}

static inline Floats each(float x) { return x - (Floats){0}; }
static inline Floats only(Ints mask, Floats x) { return (Floats)(mask & (Ints)x); }
static inline Floats pick(Ints mask, Floats yes, Floats no) {
    return (Floats)((mask & (Ints)yes) | (~mask & (Ints)no));
}

static inline Triples spread(Triple a) { return (Triples){each(a.x), each(a.y), each(a.z)}; }
static inline Triples add(Triples a, Triples b) { return (Triples){a.x + b.x, a.y + b.y, a.z + b.z}; }
static inline Triples subtract(Triples a, Triples b) { return (Triples){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline Triples multiply(Triples a, Triples b) { return (Triples){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline Triples scale(Triples a, Floats k) { return (Triples){a.x * k, a.y * k, a.z * k}; }
static inline Floats dot(Triples a, Triples b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

static inline Triples pick_triples(Ints mask, Triples yes, Triples no) {
    return (Triples){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z)};
}

#endif
