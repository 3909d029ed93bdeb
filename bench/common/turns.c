#include "turns.h"

#include <stdbool.h>
#include <time.h>

/* Batches are shorter than the gap between a virtual machine's interruptions, so most escape them. A call as long as
 * UNCACHED_NS gains nothing from what an earlier one left in the cache. */
enum { BATCH_NS = 30000, UNCACHED_NS = 2000000 };

double ns_a_call(rival_batch *batch, void *context, size_t rival, size_t times) {
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    batch(context, rival, times);
    clock_gettime(CLOCK_MONOTONIC, &end);
    return ((double)(end.tv_sec - start.tv_sec) * 1e9 + (double)(end.tv_nsec - start.tv_nsec)) / (double)times;
}

/* Fewer rounds than this get more if the host was busy. */
enum { ENOUGH_ROUNDS = 9 };

/* A rival that takes this long, and is further behind than a busy host explains, needs no second opinion. */
enum { SLOW_NS = 200000000, FAR_BEHIND = 4 };

typedef struct {
    double ns[MOST_ROUNDS]; /* in order of size */
    size_t count, times;
} samples;

static void insert(samples *own, double ns) {
    size_t at = own->count++;
    for (; at > 0 && own->ns[at - 1] > ns; at--) own->ns[at] = own->ns[at - 1];
    own->ns[at] = ns;
}

static double median(const samples *own) { return own->ns[(own->count - 1) / 2]; }

static bool was_disturbed(const samples *all, size_t rivals) {
    for (size_t k = 0; k < rivals; k++)
        if (median(&all[k]) > 1.2 * all[k].ns[0]) return true;
    return false;
}

static void take_turn(samples *own, rival_batch *batch, void *context, size_t rival) {
    const double quickest = own->count ? own->ns[0] : ns_a_call(batch, context, rival, own->times = 1);
    if (quickest < UNCACHED_NS) {
        const double estimate = ns_a_call(batch, context, rival, 1 + own->times / 4);
        if (own->count < 2) own->times = 1 + (size_t)(BATCH_NS / estimate);
    }
    insert(own, quickest < UNCACHED_NS || own->count ? ns_a_call(batch, context, rival, own->times) : quickest);
}

void time_in_turns(double *ns, size_t rivals, size_t rounds, rival_batch *batch, void *context) {
    samples all[MOST_RIVALS] = {0};
    for (size_t round = 0; round < rounds || (round < ENOUGH_ROUNDS && was_disturbed(all, rivals)); round++) {
        for (size_t turn = 0; turn < rivals; turn++) {
            /* Each inherits the cache from the one before, so the order changes, and each first runs untimed. */
            const size_t k = (round + (round % 2 ? rivals - turn : turn)) % rivals;
            if (all[k].ns[0] < SLOW_NS || all[k].ns[0] < FAR_BEHIND * all[0].ns[0])
                take_turn(&all[k], batch, context, k);
        }
    }
    for (size_t k = 0; k < rivals; k++) ns[k] = median(&all[k]);
}
