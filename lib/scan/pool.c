#include "scan/pool.h"

#include "scan/backoff.h"
#include "scan/system.h"

#if LANE_BUILDS_X86
#include <cpuid.h>
#endif
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum {
    MOST_THREADS = 1024,
    ROUND_TILES_A_THREAD = 256, /* so that the pause between rounds is lost in their length */
    BYTES_TO_HELP = 512 << 10,
    LEAST_HELPINGS = 8, /* staging about doubles the work on data that a core has in its own cache */
    DOOR_OPEN = 1,
    ONE_INSIDE = 2
};

static void release(lane_pool *pool) {
    if (atomic_fetch_sub(&pool->references, 1) > 1) return;
    free(pool->memory);
    free(pool);
}

/* Joins whatever call is under way, which need not be the one that asked. */
static void help(void *argument) {
    lane_pool *pool = argument;
    unsigned door = atomic_load(&pool->door);
    do {
        if (!(door & DOOR_OPEN)) return;
    } while (!atomic_compare_exchange_weak(&pool->door, &door, door + ONE_INSIDE));

    int seat = atomic_fetch_add(&pool->seats_taken, 1);
    if (seat < pool->seats) pool->work(pool->work_context, seat);
    atomic_fetch_sub(&pool->door, ONE_INSIDE);
}

static void help_and_release(void *argument) {
    help(argument);
    release(argument);
}

/* Tasks left over from earlier calls count, so a stuck executor's queue does not grow. */
static void submit_tasks(lane_pool *pool, int wanted) {
    for (int unfinished = atomic_load(&pool->references) - 1; unfinished < wanted; unfinished++) {
        atomic_fetch_add(&pool->references, 1);
        if (pool->executor(pool->executor_context, help_and_release, pool) != 0) {
            atomic_fetch_sub(&pool->references, 1);
            return;
        }
    }
}

void lane_pool_share(lane_pool *pool, int threads, shared_work *work, void *context) {
    pool->work = work;
    pool->work_context = context;
    pool->seats = threads;
    atomic_store(&pool->seats_taken, 1);
    atomic_store(&pool->door, DOOR_OPEN);
    if (pool->executor)
        submit_tasks(pool, threads - 1);
    else
        lane_workers_call(pool->own_threads, threads - 1);

    work(context, 0);

    atomic_fetch_sub(&pool->door, DOOR_OPEN);
    for (backoff wait = {0}; atomic_load(&pool->door) != 0;) back_off(&wait);
}

/* A forked child has none of the threads, and its copy of a lock may be held for ever. */
static bool is_inherited(const lane_pool *pool) { return pool->process != getpid(); }

int lane_pool_threads_for(const lane_pool *pool, size_t input_bytes) {
    if (!pool || pool->threads == 1) return 1;
    size_t repaid = input_bytes / pool->bytes_to_help;
    if (repaid < LEAST_HELPINGS || is_inherited(pool)) return 1;
    return repaid < (size_t)pool->threads ? (int)repaid : pool->threads;
}

/* A staged tile should stay in the second cache, except on AMD: Zen 4 reads memory at half speed while much else hits
 * there, and its third cache is fast enough. */
static size_t best_tile_bytes(void) {
#if LANE_BUILDS_X86
    unsigned vendor;
    if (__get_cpuid_max(0, &vendor) && vendor == signature_AMD_ebx) return MOST_TILE_BYTES;
#endif
    return MOST_TILE_BYTES / 4;
}

static lane_pool *allocate_pool(int threads) {
    if (threads < 0) {
        errno = EINVAL;
        return NULL;
    }
    if (threads == 0) threads = lane_usable_cpus();
    if (threads > MOST_THREADS) threads = MOST_THREADS;

    lane_pool *pool = malloc(sizeof *pool);
    if (!pool) return NULL;
    *pool = (lane_pool){.threads = threads,
                        .process = getpid(),
                        .turn = PTHREAD_MUTEX_INITIALIZER,
                        .round_tiles = (size_t)threads * ROUND_TILES_A_THREAD,
                        .bytes_to_help = BYTES_TO_HELP,
                        .most_tile_bytes = best_tile_bytes(),
                        .references = 1};
    if (threads == 1) return pool;

    /* Aligned by hand, since Windows has no aligned_alloc. */
    const size_t staging_bytes = (size_t)threads * STAGE_BYTES;
    pool->memory = malloc(PAGE + staging_bytes + (pool->round_tiles + 1) * sizeof(tile_state));
    if (!pool->memory) {
        release(pool);
        errno = ENOMEM;
        return NULL;
    }
    pool->staging = pool->memory + -(uintptr_t)pool->memory % PAGE;
    pool->states = (tile_state *)(pool->staging + staging_bytes);
    return pool;
}

lane_pool *lane_pool_create(int threads) {
    lane_pool *pool = allocate_pool(threads);
    if (!pool || pool->threads == 1) return pool;
    pool->own_threads = lane_workers_start(pool->threads - 1, help, pool);
    pool->threads = 1 + lane_workers_count(pool->own_threads);
    return pool;
}

lane_pool *lane_pool_create_on(lane_executor *executor, void *context, int threads) {
    if (!executor) {
        errno = EINVAL;
        return NULL;
    }
    lane_pool *pool = allocate_pool(threads);
    if (!pool) return NULL;
    pool->executor = executor;
    pool->executor_context = context;
    return pool;
}

int lane_pool_threads(const lane_pool *pool) { return pool && !is_inherited(pool) ? pool->threads : 1; }

void lane_pool_destroy(lane_pool *pool) {
    if (!pool) return;
    if (!is_inherited(pool)) {
        lane_workers_stop(pool->own_threads);
        pthread_mutex_destroy(&pool->turn);
    }
    lane_workers_free(pool->own_threads);
    release(pool);
}
