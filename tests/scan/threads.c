/* Calls that are shared between threads, against the oracle, under schedules as awkward as can be arranged. */
#include "scan/pool.h"
#include "testing.h"
#include "trial.h"

#include <fenv.h>
#include <lane/isa.h>

/* One of each way that tiles depend on each other. */
static const char *const sample[] = {"inclusive_sum_f32",   "exclusive_sum_f64",     "exclusive_sum_i32",
                                     "inclusive_max_i64",   "exclusive_min_f32",     "select_if_i16",
                                     "select_flagged_b128", "select_indices_if_u64", "partition_flagged_u32",
                                     "unique_f64",          "run_length_encode_u64"};

/* A tile is stalled by a fault on one page of its input, whose handler waits. Another thread then starts the next tile
 * without a prefix, which on a quiet or a one-core machine might otherwise never happen. */
static u8 *stall_page;
static long stall_ms;
static atomic_int stalls;

static bool stall(const char *description, void *address) {
    if ((uintptr_t)address - (uintptr_t)stall_page >= page_size()) fail("%s at %p", description, address);
    stalls++;
    sleep_ms(stall_ms);
    return allow_pages(stall_page, page_size(), true);
}

static size_t run_resumably(const trial *t, const call *c) {
    const lane_isa isa = lane_isa_in_use();
#ifdef _WIN32
    /* Wine 8 resumes from a fault without the registers that AVX-512 adds. */
    if (isa == LANE_ISA_AVX512) lane_isa_restrict(1u << LANE_ISA_AVX2);
#endif
    const size_t kept = t->r->run(c);
    if (lane_isa_in_use() != isa) lane_isa_restrict(1u << isa);
    return kept;
}

static void run_stalled(trial *t, lane_pool *pool, layout where, size_t tile, long milliseconds) {
    handle_faults_with(stall);
    call c = trial_lay_out(t, pool, where);
    const size_t index = tile * tile_items(t->r) + tile_items(t->r) / 2;
    u8 *middle = flag_width(t->r) ? (u8 *)c.flags + index : (u8 *)c.x + index * x_width(t->r);
    stall_page = middle - (uintptr_t)middle % page_size();
    stall_ms = milliseconds;
    stalls = 0;
    CHECK(allow_pages(stall_page, page_size(), false));
    size_t kept = run_resumably(t, &c);
    /* A test that no value can pass needs no reading. */
    CHECK(stalls > 0 || (t->r->inputs == TAKES_TESTED && kept == 0));
    CHECK(allow_pages(stall_page, page_size(), true));
    trial_judge(t, &c, kept);
}

void test_pools_agree(void) {
    enum { TILES = 6 };
    lane_pool *pool = eager(lane_pool_create(4));
    trial t = trial_create();
    u64 random = 0;
    for (const routine *r = routines; r < routines + routine_count; r++) {
        for (int input = 0; input < (quick ? 1 : 3); input++) {
            const u64 seed = next_random(&random);
            const size_t n = TILES * tile_items(r) + (seed % 2 ? seed / 2 % 3 : seed / 2 % 1000);
            trial_prepare(&t, r, n, input == 0 ? SHARE_IN_PATCHES : seed % SHARE_IN_PATCHES, seed);
            for (int isa = 0; isa < LANE_ISA_COUNT; isa++) {
                if ((int)lane_isa_restrict(1u << isa) != isa) continue;
                for (layout where = quick ? seed % 3 : 0; where < LAYOUT_COUNT; where += quick ? 3 : 1) {
                    const u64 dice = next_random(&random);
                    force_streaming(dice & 1);
                    pool->never_packs = dice & 2;
                    pool->round_tiles = dice & 4 ? 4 : TILES + 1;
                    if (input == 0)
                        run_stalled(&t, pool, where, dice / 8 % 2, 1);
                    else
                        trial_run(&t, pool, where);
                }
            }
        }
    }
    trial_destroy(&t);
    lane_pool_destroy(pool);
}

void test_crowded(void) {
    const size_t bytes = quick ? 3 << 20 : 8 << 20;
    CHECK(keep_to_cpus(2));
    lane_pool *pool = eager(lane_pool_create(64));
    CHECK(lane_pool_threads(pool) == 64);
    trial t = trial_create();
    for (size_t i = 0; i < COUNT(sample); i++) {
        const routine *r = routine_named(sample[i]);
        trial_prepare(&t, r, bytes / r->type.width - 3, SHARE_IN_PATCHES, i);
        for (layout where = MISALIGNED; where <= (quick ? DST_ON_X : SECOND_ON_X); where++) {
            force_streaming(i % 2);
            trial_run(&t, pool, where);
            run_stalled(&t, pool, where, 2, 10);
        }
    }
    trial_destroy(&t);
    lane_pool_destroy(pool);
}

/* In place, the later tiles would overwrite what the stalled one has yet to read. */
void test_stalled(void) {
    enum { TILES = 12 };
    lane_pool *pool = eager(lane_pool_create(8));
    trial t = trial_create();
    for (size_t i = 0; i < COUNT(sample); i++) {
        const routine *r = routine_named(sample[i]);
        for (share chosen = 0; chosen < SHARE_COUNT; chosen++) {
            if (quick && chosen != SHARE_HALF && chosen != SHARE_ALL) continue;
            trial_prepare(&t, r, TILES * tile_items(r), chosen, i);
            run_stalled(&t, pool, DST_ON_X, chosen % 3, 10);
            run_stalled(&t, pool, SECOND_ON_X, 1, 2);
        }
    }
    trial_destroy(&t);
    lane_pool_destroy(pool);
}

/* With nothing forced: tiles as long as the staging buffers, filled to the brim. */
void test_defaults(void) {
    static const char *const names[] = {"exclusive_sum_i32", "partition_if_f64", "select_indices_flagged",
                                        "run_length_encode_u16"};
    lane_pool *pool = lane_pool_create(2);
    trial t = trial_create();
    for (size_t i = 0; i < COUNT(names); i++) {
        const routine *r = routine_named(names[i]);
        trial_prepare(&t, r, (r->type.width > 2 ? 20 << 20 : 4 << 20) / r->type.width + 77, SHARE_ALL, i);
        trial_run(&t, pool, MISALIGNED);
        run_stalled(&t, pool, DST_ON_X, 0, 5);
    }
    trial_destroy(&t);
    lane_pool_destroy(pool);
}

static void *call_repeatedly(void *pool) {
    static atomic_uint callers;
    const unsigned caller = callers++;
    trial t = trial_create();
    for (size_t i = 0; i < COUNT(sample); i++) {
        const routine *r = routine_named(sample[(i + 3 * caller) % COUNT(sample)]);
        trial_prepare(&t, r, 8 * tile_items(r) + caller, SHARE_HALF, caller);
        for (int turn = 0; turn < (quick ? 2 : 40); turn++) trial_run(&t, pool, (layout)(turn % LAYOUT_COUNT));
    }
    trial_destroy(&t);
    return NULL;
}

void test_concurrent_callers(void) {
    lane_pool *pool = eager(lane_pool_create(3));
    pthread_t callers[4];
    for (size_t i = 0; i < COUNT(callers); i++) CHECK(pthread_create(&callers[i], NULL, call_repeatedly, pool) == 0);
    for (size_t i = 0; i < COUNT(callers); i++) pthread_join(callers[i], NULL);
    lane_pool_destroy(pool);
}

/* The workers were started in the default mode, and must follow the caller's. Zeros show a wrong identity. */
void test_float_modes(void) {
    static const int modes[] = {FE_DOWNWARD, FE_UPWARD, FE_TOWARDZERO, FE_TONEAREST};
    static const char *const sums[] = {"inclusive_sum_f32", "exclusive_sum_f64"};
    lane_pool *pool = eager(lane_pool_create(4));
    trial t = trial_create();
    for (u64 i = 0; i < COUNT(modes) * COUNT(sums) * 3; i++) {
        const routine *r = routine_named(sums[i / 3 % COUNT(sums)]);
        CHECK(fesetround(modes[i / 3 / COUNT(sums)]) == 0);
        trial_prepare(&t, r, 4 * tile_items(r), i % 3 ? SHARE_NONE : SHARE_ALL, i);
        for (int isa = 0; isa < LANE_ISA_COUNT; isa++) {
            if ((int)lane_isa_restrict(1u << isa) != isa) continue;
            trial_run(&t, NULL, BEFORE_GUARD);
            run_stalled(&t, pool, BEFORE_GUARD, 0, 3);
        }
    }
    trial_destroy(&t);
    lane_pool_destroy(pool);
}

static u64 bits_of(f32 value) { return (any_value){.as_f32 = value}.as_u32; }

/* A look that reaches past several unfinished tiles, with no threads to make it a matter of luck. */
void test_look_back(void) {
    tile_state states[5];
    for (int packed = 0; packed < 2; packed++) {
        const tile_chain chain = {states, FOLD_ADD_F32, packed, {0, 0}};
        lane_chain_reset(&chain, 4, (summary){bits_of(0x1p24f), 0});
        for (size_t tile = 0; tile < 3; tile++) lane_chain_publish(&chain, tile, TILE_OWN, (summary){bits_of(1), 0});

        summary prefix;
        CHECK(!lane_chain_peek(&chain, 3, &prefix));
        /* Each 1 is lost on its own, where their sum would not be. */
        CHECK(lane_chain_look_back(&chain, 3, (summary){bits_of(2), 0}).total == bits_of(0x1p24f));
        CHECK(lane_chain_peek(&chain, 4, &prefix) && prefix.total == bits_of(0x1p24f + 2));
    }
}
