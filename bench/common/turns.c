#include "turns.h"

#include <stdlib.h>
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

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void time_in_turns(double *ns, size_t rivals, size_t rounds, rival_batch *batch, void *context) {
    double samples[MOST_RIVALS][MOST_ROUNDS];
    size_t times[MOST_RIVALS];
    for (size_t round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < rivals; turn++) {
            /* Each inherits the cache from the one before, so the order changes, and each first runs untimed. */
            size_t k = (round + (round % 2 ? rivals - turn : turn)) % rivals;
            if (round == 0) times[k] = 1, samples[k][0] = ns_a_call(batch, context, k, 1);
            if (samples[k][0] < UNCACHED_NS) {
                double estimate = ns_a_call(batch, context, k, 1 + times[k] / 4);
                if (round < 2) times[k] = 1 + (size_t)(BATCH_NS / estimate);
            } else if (round == 0) {
                continue;
            }
            samples[k][round] = ns_a_call(batch, context, k, times[k]);
        }
    }
    for (size_t k = 0; k < rivals; k++) {
        qsort(samples[k], rounds, sizeof(double), compare_doubles);
        ns[k] = samples[k][(rounds - 1) / 2];
    }
}
