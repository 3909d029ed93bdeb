/* Pools on executors that are within their rights, but only just. */
#include "testing.h"
#include "trial.h"

#include <pthread.h>

enum { THREADS = 4, MOST_TASKS = 512 };

typedef struct {
    void (*function)(void *argument);
    void *argument;
    pthread_t thread;
} task;

typedef struct {
    enum { AT_ONCE, DECLINES, HOARDS, ONE_CALL_LATE, ON_NEW_THREADS, MANNER_COUNT } manner;
    task tasks[MOST_TASKS];
    size_t offered, accepted, finished;
} executor;

static void *run_task(void *argument) {
    task *t = argument;
    t->function(t->argument);
    return NULL;
}

static void finish_tasks(executor *e) {
    for (; e->finished < e->accepted; e->finished++) {
        if (e->manner == ON_NEW_THREADS)
            pthread_join(e->tasks[e->finished].thread, NULL);
        else
            run_task(&e->tasks[e->finished]);
    }
}

static int execute(void *context, void (*function)(void *argument), void *argument) {
    executor *e = context;
    e->offered++;
    if (e->manner == DECLINES) return -1;
    if (e->manner == ONE_CALL_LATE) finish_tasks(e);
    CHECK(e->accepted < MOST_TASKS);
    task *t = &e->tasks[e->accepted++];
    *t = (task){.function = function, .argument = argument};
    if (e->manner == AT_ONCE) finish_tasks(e);
    if (e->manner == ON_NEW_THREADS) CHECK(pthread_create(&t->thread, NULL, run_task, t) == 0);
    return 0;
}

void test_executors(void) {
    static const char *const names[] = {"inclusive_sum_f32", "select_if_i64", "run_length_encode_u64"};
    trial t = trial_create();
    for (int manner = 0; manner < MANNER_COUNT; manner++) {
        executor e = {.manner = manner};
        lane_pool *pool = eager(lane_pool_create_on(execute, &e, THREADS));
        CHECK(lane_pool_threads(pool) == THREADS);
        for (size_t i = 0; i < COUNT(names); i++) {
            const routine *r = routine_named(names[i]);
            trial_prepare(&t, r, (r->is_scan ? 4 : 20) * tile_items(r) - 1, SHARE_IN_PATCHES, i);
            for (layout where = 0; where <= DST_ON_X; where++) trial_run(&t, pool, where);
        }
        CHECK(e.offered >= THREADS - 1);
        if (manner == HOARDS) CHECK(e.accepted == THREADS - 1);

        /* The last of them frees the pool. */
        lane_pool_destroy(pool);
        finish_tasks(&e);
    }

    executor unused = {.manner = DECLINES};
    lane_pool *pool = lane_pool_create_on(execute, &unused, THREADS);
    trial_prepare(&t, routine_named(names[0]), 20000, SHARE_ALL, 0);
    trial_run(&t, pool, BEFORE_GUARD);
    CHECK(unused.offered == 0);
    lane_pool_destroy(pool);
    trial_destroy(&t);
}
