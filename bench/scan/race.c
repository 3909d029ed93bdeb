#include "race.h"

#include "dispatch/cpu.h"
#include "limit.h"
#include "peers.h"
#include "scan/pool.h"
#include "turns.h"
#include "workload.h"

#include <lane/isa.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LEAST_POOLED_BYTES = 4 << 20 };

typedef struct {
    const routine *r;
    call c;
    size_t kept;
    lane_pool *pool;
    peer_function *functions[RUNNER_COUNT]; /* NULL for one that does not run */
    runner rivals[RUNNER_COUNT];            /* the others */
} track;

static bool is_limit(runner who) { return who >= RUNNER_COPY; }
static bool is_pooled(runner who) {
    return who == RUNNER_LANE_POOL || who == RUNNER_LANE_POOL_SPLIT || who == RUNNER_TBB || who >= RUNNER_COPY_POOL;
}

static void enter_runners(track *t) {
    const bool avx2 = lane_isa_available() >> LANE_ISA_AVX2 & 1, avx512 = lane_isa_available() >> LANE_ISA_AVX512 & 1;
    for (runner who = 0; who < RUNNER_COUNT; who++)
        if (who <= RUNNER_LANE_POOL_SPLIT || is_limit(who)) t->functions[who] = t->r->run;
    if (!avx512) t->functions[RUNNER_LANE_AVX2] = NULL;
    if (t->r->inputs != TAKES_TESTED || t->r->outputs != GIVES_VALUES) t->functions[RUNNER_LANE_POOL_SPLIT] = NULL;
    t->functions[RUNNER_LOOP] = find_loop(t->r);
#ifdef HAVE_HIGHWAY
    if (avx512) t->functions[RUNNER_HIGHWAY_DL] = find_highway(t->r, HIGHWAY_AVX3_DL);
    if (avx512) t->functions[RUNNER_HIGHWAY_ZEN4] = find_highway(t->r, HIGHWAY_AVX3_ZEN4);
    if (avx2) t->functions[RUNNER_HIGHWAY_AVX2] = find_highway(t->r, HIGHWAY_AVX2);
#endif
#ifdef HAVE_TBB
    t->functions[RUNNER_TBB] = find_tbb(t->r);
#endif
    (void)avx2;
    for (runner who = 0; who < RUNNER_COUNT; who++)
        if (is_pooled(who) && (lane_pool_threads(t->pool) == 1 || t->c.n * t->r->type.width < LEAST_POOLED_BYTES))
            t->functions[who] = NULL;
}

/* On few enough items that a float sum is exact in any order. */
static void check_peers(const track *t) {
    enum { MOST = 40001 };
    static u8 outputs[2][2][MOST * 16] __attribute__((aligned(16)));
    call ours = t->c, theirs;
    if (ours.n > MOST) ours.n = MOST;
    ours.dst = outputs[0][0], ours.second = outputs[0][1];
    theirs = ours, theirs.dst = outputs[1][0], theirs.second = outputs[1][1];

    const size_t kept = t->r->run(&ours);
    for (runner who = RUNNER_HIGHWAY_DL; !is_limit(who); who++) {
        memset(theirs.dst, 0xA5, kept * dst_width(t->r));
        if (!t->functions[who] ||
            (t->functions[who](&theirs) == kept && memcmp(ours.dst, theirs.dst, kept * dst_width(t->r)) == 0 &&
             memcmp(ours.second, theirs.second, second_count(t->r, ours.n, kept) * second_width(t->r)) == 0))
            continue;
        fprintf(stderr, "%s: peer %d gives another answer\n", t->r->name, who);
        exit(2);
    }
}

static void run(void *context, size_t rival, size_t calls) {
    const track *t = context;
    const runner who = t->rivals[rival];
    t->pool->never_packs = who == RUNNER_LANE_POOL_SPLIT;
    lane_isa_restrict(who == RUNNER_LANE_AVX2 ? 1u << LANE_ISA_AVX2 : ~0u);

    call c = t->c;
    c.pool = is_pooled(who) ? t->pool : NULL;
    for (size_t i = 0; i < calls; i++) {
        if (is_limit(who))
            move_bytes(t->r, &c, t->kept, who == RUNNER_STREAM || who == RUNNER_STREAM_POOL);
        else
            t->functions[who](&c);
    }
}

heat race(const routine *r, int log_n, int percent, lane_pool *pool) {
    track t = {.r = r, .c = workload(r, (size_t)1 << log_n, percent), .pool = pool};
    t.kept = r->run(&t.c);
    enter_runners(&t);
    check_peers(&t);

    const size_t cache = lane_cpu_cache_bytes() ? lane_cpu_cache_bytes() : (size_t)32 << 20;
    const size_t traffic = bytes_read(r, t.c.n) + bytes_written(r, t.c.n, t.kept);
    heat result = {r, log_n, percent, bytes_read(r, t.c.n) >= 4 * cache, {0}};
    const size_t rounds = traffic > 16 * cache ? 3 : traffic > cache / 8 ? 5 : MOST_ROUNDS;

    size_t count = 0;
    for (runner who = 0; who < RUNNER_COUNT; who++) {
        result.ns[who] = NAN;
        if (t.functions[who]) t.rivals[count++] = who;
    }
    double ns[RUNNER_COUNT];
    time_in_turns(ns, count, rounds, run, &t);
    for (size_t k = 0; k < count; k++) result.ns[t.rivals[k]] = ns[k];
    lane_isa_restrict(~0u);
    return result;
}
