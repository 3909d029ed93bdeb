#include "trial.h"

#include "dispatch/dispatch.h"
#include "oracle.h"
#include "scan/pool.h"
#include "testing.h"

#include <stdlib.h>
#include <string.h>

/* The room between an array's guard pages takes memory only where it is used. */
enum { ROOM = 40 << 20, TEST_TILE_BYTES = 32 << 10, MARGIN = 256, CANARY = 0xC5 };

trial trial_create(void) {
    trial t = {0};
    for (int i = 0; i < ARRAY_COUNT; i++) {
        t.clean[i] = map_memory(ROOM);
        t.guarded[i] = map_memory(ROOM);
    }
    return t;
}

void trial_destroy(trial *t) {
    for (int i = 0; i < ARRAY_COUNT; i++) {
        unmap_guarded(t->clean[i], ROOM);
        unmap_guarded(t->guarded[i], ROOM);
    }
}

void trial_consult_oracle(trial *t) { t->kept = oracle(t->r, &t->model); }

static size_t size_of(const trial *t, array_role role) {
    const size_t widths[ARRAY_COUNT] = {dst_width(t->r), second_width(t->r), x_width(t->r), flag_width(t->r)};
    return widths[role] * t->model.n;
}

void trial_prepare(trial *t, const routine *r, size_t n, share chosen, u64 seed) {
    t->r = r;
    t->chosen = chosen;
    t->random = t->seed = seed;
    t->model = (call){.dst = t->clean[ARRAY_DST],
                      .second = t->clean[ARRAY_SECOND],
                      .x = t->clean[ARRAY_X],
                      .flags = t->clean[ARRAY_FLAGS],
                      .value = &t->value,
                      .n = n};
    for (array_role role = 0; role < ARRAY_COUNT; role++) CHECK(size_of(t, role) + 4 * MARGIN <= ROOM);
    make_inputs(r, chosen, seed, t->clean[ARRAY_X], t->clean[ARRAY_FLAGS], &t->value, &t->model);
    trial_consult_oracle(t);
}

/* How much canary lies on each side of an array: a margin, unless a guard page comes first. */
static size_t margin_at(const u8 *low, const u8 *high) { return high - low < MARGIN ? (size_t)(high - low) : MARGIN; }

static const u8 *region_of(const trial *t, const u8 *array) {
    int i = 0;
    while ((uintptr_t)array - (uintptr_t)t->guarded[i] > ROOM) i++;
    return t->guarded[i];
}

call trial_lay_out(trial *t, lane_pool *pool, layout where) {
    u8 *arrays[ARRAY_COUNT];
    for (array_role role = 0; role < ARRAY_COUNT; role++) {
        u8 *region = t->guarded[role];
        const size_t size = size_of(t, role);
        u8 *array = region + (where == AFTER_GUARD  ? 0
                              : where == MISALIGNED ? MARGIN + next_random(&t->random) % 64
                                                    : ROOM - size);
        const size_t before = margin_at(region, array);
        memset(array - before, CANARY, before + size + margin_at(array + size, region + ROOM));
        if (role >= ARRAY_X) memcpy(array, t->clean[role], size);
        arrays[role] = array;
    }
    if (where >= DST_ON_X) {
        array_role output = where == DST_ON_X || where == DST_ON_FLAGS ? ARRAY_DST : ARRAY_SECOND;
        array_role input = where <= SECOND_ON_X ? ARRAY_X : ARRAY_FLAGS;
        if (size_of(t, output) == size_of(t, input)) arrays[output] = arrays[input];
    }
    return (call){
        pool,           arrays[ARRAY_DST], arrays[ARRAY_SECOND], arrays[ARRAY_X], arrays[ARRAY_FLAGS], t->model.test,
        t->model.value, t->model.n};
}

static _Noreturn void report(const trial *t, const call *c, const char *what, size_t index) {
    fail("%s: %s %zu; n %zu, share %d, seed %llu, test %d, %d threads, dst %p, second %p, x %p, flags %p", t->r->name,
         what, index, c->n, t->chosen, (unsigned long long)t->seed, c->test, lane_pool_threads(c->pool), c->dst,
         c->second, c->x, (const void *)c->flags);
}

static void compare(const trial *t, const call *c, const char *what, const u8 *got, const u8 *wanted, size_t count,
                    size_t width) {
    if (memcmp(got, wanted, count * width) == 0) return;
    size_t at = 0;
    while (got[at] == wanted[at]) at++;
    report(t, c, what, at / width);
}

void trial_judge(const trial *t, const call *c, size_t kept) {
    if (kept != t->kept) report(t, c, "wrong count", kept);
    compare(t, c, "dst is wrong at", c->dst, t->clean[ARRAY_DST], kept, dst_width(t->r));
    compare(t, c, "the second output is wrong at", c->second, t->clean[ARRAY_SECOND], second_count(t->r, c->n, kept),
            second_width(t->r));

    u8 canary[MARGIN];
    memset(canary, CANARY, sizeof canary);
    const u8 *arrays[ARRAY_COUNT] = {c->dst, c->second, c->x, c->flags};
    for (array_role role = 0; role < ARRAY_COUNT; role++) {
        const u8 *array = arrays[role], *region = region_of(t, array), *end = array + size_of(t, role);
        compare(t, c, "wrote before an array, at margin byte", array - margin_at(region, array), canary,
                margin_at(region, array), 1);
        compare(t, c, "wrote after an array, at margin byte", end, canary, margin_at(end, region + ROOM), 1);
        if (role >= ARRAY_X && array != c->dst && array != c->second)
            compare(t, c, "changed an input at byte", array, t->clean[role], size_of(t, role), 1);
    }
}

void trial_run(trial *t, lane_pool *pool, layout where) {
    call c = trial_lay_out(t, pool, where);
    trial_judge(t, &c, t->r->run(&c));
}

size_t tile_items(const routine *r) {
    bool sums_floats = r->is_scan && r->op == OF_SUM && r->type.kind == KIND_FLOAT;
    return (sums_floats ? FLOAT_TILE_BYTES : TEST_TILE_BYTES) / r->type.width;
}

void force_streaming(bool streams) {
    lane_isa_available(); /* its first call sets the threshold */
    lane_streaming_bytes = streams ? 0 : SIZE_MAX;
}

lane_pool *eager(lane_pool *pool) {
    CHECK(pool);
    pool->bytes_to_help = 1;
    pool->most_tile_bytes = TEST_TILE_BYTES;
    return pool;
}
