#define _GNU_SOURCE
#include "scan/workers.h"

#include "scan/backoff.h"
#include "scan/system.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>

enum { STOP = -1 };

struct workers {
    void (*task)(void *argument);
    void *argument;
    atomic_int calls; /* runs that no worker has taken, or STOP */
    pthread_mutex_t lock;
    pthread_cond_t called;
    int asleep, count;
    pthread_t threads[];
};

static void sleep_until_called(workers *crew) {
    pthread_mutex_lock(&crew->lock);
    crew->asleep++;
    while (atomic_load(&crew->calls) == 0) pthread_cond_wait(&crew->called, &crew->lock);
    crew->asleep--;
    pthread_mutex_unlock(&crew->lock);
}

/* Calls come in bursts, and waking takes tens of microseconds, so a worker stays up a little after each. */
static bool take_call(workers *crew) {
    for (backoff wait = {0};;) {
        int calls = atomic_load(&crew->calls);
        if (calls == STOP) return false;
        if (calls > 0 && atomic_compare_exchange_weak(&crew->calls, &calls, calls - 1)) return true;
        if (backoff_is_spent(&wait))
            sleep_until_called(crew);
        else
            back_off(&wait);
    }
}

static void *serve(void *argument) {
    workers *crew = argument;
#ifdef __linux__
    pthread_setname_np(pthread_self(), "lane-worker");
#endif
    while (take_call(crew)) crew->task(crew->argument);
    return NULL;
}

workers *lane_workers_start(int count, void (*task)(void *argument), void *argument) {
    workers *crew = malloc(sizeof *crew + (size_t)count * sizeof(pthread_t));
    if (!crew) return NULL;
    *crew = (workers){
        .task = task, .argument = argument, .lock = PTHREAD_MUTEX_INITIALIZER, .called = PTHREAD_COND_INITIALIZER};

    while (crew->count < count && lane_start_thread(&crew->threads[crew->count], serve, crew)) crew->count++;
    return crew;
}

int lane_workers_count(const workers *crew) { return crew ? crew->count : 0; }

void lane_workers_call(workers *crew, int count) {
    atomic_store(&crew->calls, count);
    pthread_mutex_lock(&crew->lock);
    int asleep = crew->asleep;
    pthread_mutex_unlock(&crew->lock);

    if (count == STOP || count >= asleep)
        pthread_cond_broadcast(&crew->called);
    else
        for (int i = 0; i < count; i++) pthread_cond_signal(&crew->called);
}

void lane_workers_stop(workers *crew) {
    if (!crew) return;
    lane_workers_call(crew, STOP);
    for (int i = 0; i < crew->count; i++) pthread_join(crew->threads[i], NULL);
    pthread_cond_destroy(&crew->called);
    pthread_mutex_destroy(&crew->lock);
}

void lane_workers_free(workers *crew) { free(crew); }
