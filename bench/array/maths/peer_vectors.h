/* Array functions from a library of vector ones, as a careful user would write them: whole vectors, then one padded
 * vector. For C and C++. */
#ifndef BENCH_ARRAY_MATHS_PEER_VECTORS_H
#define BENCH_ARRAY_MATHS_PEER_VECTORS_H

#include "simd/scalars.h"

#include <immintrin.h>
#include <lane/maths.h>

#ifdef __AVX512F__
#define BY_WIDTH(avx2, avx512) avx512
#else
#define BY_WIDTH(avx2, avx512) avx2
#endif
#if ELEM_BITS == 32
#define BY_TYPE(single, twice) single
#else
#define BY_TYPE(single, twice) twice
#endif
#define JOIN(a, b) JOIN_(a, b)
#define JOIN_(a, b) a##b
#define NAME(name) JOIN(lane_##name##_, ELEM_NAME)
#define MM(name) JOIN(BY_WIDTH(_mm256_##name, _mm512_##name), BY_TYPE(_ps, _pd))

typedef ELEM_NAME elem;
typedef elem vec __attribute__((vector_size(BY_WIDTH(32, 64))));
enum { LANES = sizeof(vec) / sizeof(elem) };

#ifdef __AVX512F__
static inline vec load_some(const elem *from, size_t n) { return MM(mask_loadu)(MM(set1)(*from), (1u << n) - 1, from); }
static inline void store_some(elem *to, vec v, size_t n) { MM(mask_storeu)(to, (1u << n) - 1, v); }
#else
static inline __m256i first_lanes(size_t n) {
    return _mm256_cmpgt_epi32(_mm256_set1_epi32((int)(n * sizeof(elem) / 4)),
                              _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7));
}
static inline vec load_some(const elem *from, size_t n) {
    return MM(blendv)(MM(set1)(*from), MM(maskload)(from, first_lanes(n)), (vec)first_lanes(n));
}
static inline void store_some(elem *to, vec v, size_t n) { MM(maskstore)(to, first_lanes(n), v); }
#endif

/* Runs the statement on each vector. It reads with GET(array) and writes with PUT(array, v). */
#define EACH_VECTOR(...)                                                                                               \
    do {                                                                                                               \
        size_t i = 0;                                                                                                  \
        for (const size_t count = LANES; i + LANES <= n; i += LANES) __VA_ARGS__;                                      \
        for (const size_t count = (n - i) % LANES; i < n; i = n) __VA_ARGS__;                                          \
    } while (0)
#define GET(array) (count == LANES ? (vec)MM(loadu)(array + i) : load_some(array + i, count))
#define PUT(array, v) (count == LANES ? MM(storeu)(array + i, v) : store_some(array + i, v, count))

#define OF_ONE(name, f)                                                                                                \
    void NAME(name)(elem * dst, const elem *x, size_t n) { EACH_VECTOR(PUT(dst, f(GET(x)))); }
#define OF_TWO(name, f)                                                                                                \
    void NAME(name)(elem * dst, const elem *x, const elem *y, size_t n) { EACH_VECTOR(PUT(dst, f(GET(x), GET(y)))); }

/* The includer defines this. */
static inline vec peer_exp(vec x);

static inline vec peer_sigmoid(vec x) { return 1 / (1 + peer_exp(-x)); }
OF_ONE(sigmoid, peer_sigmoid)

void NAME(softmax)(elem *dst, const elem *x, size_t n) {
    vec tops = MM(set1)(*x), sums = {0};
    EACH_VECTOR(tops = MM(max)(tops, GET(x)));
    elem top = *x, sum = 0;
    for (size_t lane = 0; lane < LANES; lane++) top = tops[lane] > top ? tops[lane] : top;
    EACH_VECTOR({
        vec power = peer_exp(GET(x) - top);
        PUT(dst, power);
        if (count == LANES) sums += power;
    });
    for (size_t lane = 0; lane < LANES; lane++) sum += sums[lane];
    for (size_t i = n - n % LANES; i < n; i++) sum += dst[i];
    const elem factor = 1 / sum;
    EACH_VECTOR(PUT(dst, GET(dst) * factor));
}

#endif
