#include "scan/engine.h"

#include "scan/float_mode.h"
#include "scan/pool.h"
#include "scan/route.h"

/* As many of a job's tiles as the pool has states for. */
typedef struct {
    /* Tickets put the tiles in the order in which threads start them, so a tile waits only for running threads. */
    atomic_size_t next_ticket;
    const route *way;
    tile_chain chain;
    span items;
    size_t tile_items, tiles;
    u8 *staging;
    float_mode callers_floats;
} round_of_tiles;

static size_t take_ticket(round_of_tiles *round) {
    return atomic_fetch_add_explicit(&round->next_ticket, 1, memory_order_relaxed);
}

static span items_of(const round_of_tiles *round, size_t tile) {
    size_t begin = round->items.begin + tile * round->tile_items;
    return (span){begin, tile + 1 < round->tiles ? begin + round->tile_items : round->items.end};
}

static void work_on_tile(round_of_tiles *round, size_t tile, stage *own) {
    const route *way = round->way;
    const span items = items_of(round, tile);

    /* Going straight through may rewrite the tile's last item, which the next tile compares its first with. */
    const bool must_stage = way->in_place && way->work->shape.reads_previous;
    summary prefix;
    if (!must_stage && lane_chain_peek(&round->chain, tile, &prefix)) {
        lane_chain_publish(&round->chain, tile, TILE_INCLUSIVE, lane_route_straight(way, items, prefix));
    } else {
        cursor filled = lane_stage_fill(way, own, items);
        lane_stage_address(way, own, items, &filled, lane_chain_look_back(&round->chain, tile, filled.so_far));
    }
}

static void work_on_round(void *context, int seat) {
    round_of_tiles *round = context;
    float_mode own_floats;
    if (seat > 0) {
        get_float_mode(&own_floats);
        set_float_mode(&round->callers_floats);
    }
    stage own = lane_stage_in(round->way, round->staging + (size_t)seat * STAGE_BYTES);
    for (size_t tile; (tile = take_ticket(round)) < round->tiles;) work_on_tile(round, tile, &own);
    lane_stage_empty(round->way, &own);
    lane_route_fence(round->way);
    if (seat > 0) set_float_mode(&own_floats);
}

/* A count fits beside the status, since no memory holds 2^62 items. */
static bool fits_one_word(job_shape shape) {
    return shape.holds[0] == HOLDS_SCAN ? shape.width < sizeof(u64) : shape.holds[1] != HOLDS_LENGTHS;
}

/* Long, since each tile restarts the hardware's prefetchers, but leaving every thread several. */
static size_t choose_tile_items(const lane_pool *pool, int threads, const route *way) {
    enum { TILES_A_THREAD = 4, LEAST_TILE_BYTES = 128 << 10 };
    const job_shape shape = way->work->shape;
    if (sums_floats(shape)) return FLOAT_TILE_BYTES / shape.width;

    size_t items = pool->most_tile_bytes / shape.width;
    while (items * shape.width > LEAST_TILE_BYTES && items * TILES_A_THREAD * (size_t)threads > way->work->n)
        items /= 2;
    const size_t capacity = lane_stage_capacity(way);
    return items < capacity ? items : capacity;
}

static summary run_rounds(lane_pool *pool, int threads, const route *way, summary so_far) {
    const job *work = way->work;
    round_of_tiles round = {
        .way = way,
        .chain = {pool->states, work->shape.fold, fits_one_word(work->shape) && !pool->never_packs, way->nothing},
        .tile_items = choose_tile_items(pool, threads, way),
        .staging = pool->staging};
    get_float_mode(&round.callers_floats);

    const size_t most_items = pool->round_tiles * round.tile_items;
    for (size_t begin = 0; begin < work->n; begin = round.items.end) {
        round.items = (span){begin, work->n - begin > most_items ? begin + most_items : work->n};
        round.tiles = (round.items.end - begin - 1) / round.tile_items + 1;
        atomic_store_explicit(&round.next_ticket, 0, memory_order_relaxed);
        lane_chain_reset(&round.chain, round.tiles, so_far);
        lane_pool_share(pool, threads, work_on_round, &round);
        lane_chain_peek(&round.chain, round.tiles, &so_far);
    }
    return so_far;
}

summary lane_run_tiles(lane_pool *pool, const job *work, tile_kernel *kernel, delivery_kernel *finish, summary start) {
    const route way = lane_route_plan(work, kernel, finish);
    const int threads = lane_pool_threads_for(pool, work->n * work->shape.width);
    if (threads == 1) {
        summary result = lane_route_straight(&way, (span){0, work->n}, start);
        lane_route_fence(&way);
        return result;
    }

    /* Cancelled while waiting, the caller would leave its helpers on a dead stack. */
    int cancel_state;
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &cancel_state);
    pthread_mutex_lock(&pool->turn);
    summary result = run_rounds(pool, threads, &way, start);
    pthread_mutex_unlock(&pool->turn);
    pthread_setcancelstate(cancel_state, &cancel_state);
    return result;
}
