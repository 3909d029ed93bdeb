#include "limit.h"

#include "scan/pool.h"

#include <lanelab/bench.h>

#if LANE_BUILDS_X86
#include <immintrin.h>
#endif

/* This file is built for the machine that it runs on. */
#if defined __AVX512F__
#define WIDEST 64
#define STREAM(to, v) _mm512_stream_si512((void *)(to), (__m512i)(v))
#elif defined __AVX__
#define WIDEST 32
#define STREAM(to, v) _mm256_stream_si256((void *)(to), (__m256i)(v))
#else
#define WIDEST 16
#define STREAM(to, v) (*(to) = (v))
#endif
typedef u64 vector __attribute__((vector_size(WIDEST), may_alias));

/* Reads and writes alternate in bursts, so that they overlap. A share is what one thread takes at a time. */
enum { BURST = 512 / WIDEST, SHARE_BYTES = 1 << 20, STREAMS = 4, INPUTS = 2 };

typedef struct {
    vector *start[STREAMS];
    size_t bursts[STREAMS], shares;
    bool streams;
    atomic_size_t next_share;
} traffic;

static void move_share(const traffic *t, size_t share) {
    vector *at[STREAMS], sum = {1};
    size_t bursts[STREAMS], owed[STREAMS] = {0}, turns = 0;
    for (int s = 0; s < STREAMS; s++) {
        size_t first = t->bursts[s] * share / t->shares;
        at[s] = t->start[s] + first * BURST;
        bursts[s] = t->bursts[s] * (share + 1) / t->shares - first;
        if (bursts[s] > turns) turns = bursts[s];
    }
    for (size_t turn = 0; turn < turns; turn++) {
#pragma GCC unroll 4
        for (int s = 0; s < STREAMS; s++) {
            if ((owed[s] += bursts[s]) < turns) continue;
            owed[s] -= turns;
            for (int k = 0; s < INPUTS && k < BURST; k++) sum += at[s][k];
            for (int k = 0; s >= INPUTS && !t->streams && k < BURST; k++) at[s][k] = sum;
            for (int k = 0; s >= INPUTS && t->streams && k < BURST; k++) STREAM(&at[s][k], sum);
            at[s] += BURST;
        }
    }
    u64 total = 0;
    for (size_t lane = 0; lane < WIDEST / sizeof total; lane++) total += sum[lane];
    lane_keep(total);
}

static void move_shares(void *context, int seat) {
    (void)seat;
    traffic *t = context;
    for (size_t share; (share = t->next_share++) < t->shares;) move_share(t, share);
}

void move_bytes(const routine *r, const call *c, size_t kept, bool streams) {
    const void *arrays[STREAMS] = {c->x, c->flags, c->dst, c->second};
    const size_t sizes[STREAMS] = {c->n * x_width(r), c->n * flag_width(r), kept * dst_width(r),
                                   second_count(r, c->n, kept) * second_width(r)};
    traffic t = {.shares = 1 + c->n * r->type.width / SHARE_BYTES, .streams = streams};
    for (int s = 0; s < STREAMS; s++) {
        size_t skipped = -(uintptr_t)arrays[s] % CACHE_LINE;
        if (sizes[s] <= skipped) continue;
        t.start[s] = (vector *)((const u8 *)arrays[s] + skipped);
        t.bursts[s] = (sizes[s] - skipped) / (BURST * sizeof(vector));
    }
    if (lane_pool_threads(c->pool) > 1 && t.shares > 1)
        lane_pool_share(c->pool, c->pool->threads, move_shares, &t);
    else
        move_shares(&t, 0);
}
