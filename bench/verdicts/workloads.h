/* Work whose cost is proportional to `steps`, so that a change of known size can be planted.
 * The same functions are timed by our harness and by Google Benchmark. */
#ifndef WORKLOADS_H
#define WORKLOADS_H

#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#ifndef EXTRA_PERCENT
#define EXTRA_PERCENT 0
#endif

enum { STEPS = 100 + EXTRA_PERCENT, SMALL_WORDS = 1024, STREAM_WORDS = 1 << 20, TABLE_WORDS = 1 << 17 };

#ifdef UNRELATED
/* Never called: it only moves the code after it. */
__attribute__((used, noinline)) static uint64_t unrelated(uint64_t x) {
    for (int i = 0; i < 7; i++) x = (x << 5 | x >> 59) * 31 + x / 13;
    return x;
}
#endif

static inline uint64_t scramble(uint64_t x) { return (x ^ x >> 29) * UINT64_C(0xbf58476d1ce4e5b9) + 1; }

static inline uint32_t *random_words(size_t count) {
    uint32_t *words = (uint32_t *)aligned_alloc(64, count * sizeof *words);
    for (size_t i = 0; i < count; i++) words[i] = (uint32_t)(scramble(scramble(i)) >> 32);
    return words;
}

/* Compute-bound by latency: one chain of multiplications. */
__attribute__((noinline, unused)) static uint64_t chain(uint64_t x, int steps) {
    for (int i = 0; i < 20 * steps; i++) x = scramble(x);
    return x;
}

/* Compute-bound by throughput: vector arithmetic on 4 KiB. */
__attribute__((noinline, unused)) static uint32_t vector(const uint32_t *words, int steps) {
    uint32_t sum = 0;
    for (int step = 0; step < steps; step++)
        for (size_t i = 0; i < SMALL_WORDS; i++) sum += (words[i] ^ (uint32_t)step) * (words[i] >> 3);
    return sum;
}

/* Cache-bound by bandwidth: reads on through 4 MiB, which only the shared last cache holds. */
__attribute__((noinline, unused)) static uint32_t stream(const uint32_t *words, size_t *position, int steps) {
    uint32_t sum = 0;
    for (int step = 0; step < steps; step++) {
        const uint32_t *block = words + *position;
        for (size_t i = 0; i < SMALL_WORDS; i++) sum += block[i];
        *position = (*position + SMALL_WORDS) % STREAM_WORDS;
    }
    return sum;
}

/* Cache-bound by latency: dependent look-ups in 512 KiB, which the other side evicts from the second cache. */
__attribute__((noinline, unused)) static uint32_t lookup(const uint32_t *words, uint32_t state, int steps) {
    for (int i = 0; i < 10 * steps; i++) state += words[state % TABLE_WORDS] + (uint32_t)i;
    return state;
}

#endif
