#include "race.h"

#include "maths/inputs.h"
#include "workload.h"

#include <lanelab/bench.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

/* Batches are shorter than the gap between a virtual machine's interruptions, so most escape them. */
enum { BATCH_NS = 50000, ROUNDS = 15, ROUNDS_WHEN_SLOW = 3 };

static double now_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

/* libc's own loops, on aligned memory. memchr seeks a byte in vain. */
static void run_limit(const routine *r, const arguments *with, size_t times) {
    static u8 *memory;
    static size_t capacity;
    size_t traffic = workload_traffic(r, with->n), half = (traffic / 2 + 63) / 64 * 64;
    if (!memory || 2 * half > capacity) {
        free(memory);
        capacity = 2 * half;
        memory = aligned_alloc(64, capacity);
        if (!memory) abort();
        memset(memory, 1, capacity);
    }
    for (bool copies = is_array(r, SLOT_dst); times > 0; times--) {
        const void *result = copies ? memcpy(memory, memory + half, traffic / 2) : memchr(memory, 0, traffic);
        lane_keep(result);
    }
}

static double time_batch(const runner *who, const routine *r, const arguments *with, size_t times) {
    double start = now_ns();
    if (who->function)
        r->call(who->function, with, times);
    else
        run_limit(r, with, times);
    return (now_ns() - start) / (double)times;
}

static int compare_doubles(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

void race(runner *runners, size_t count, const routine *r, const arguments *with) {
    bool slow = workload_traffic(r, with->n) > 8 << 20;
    size_t rounds = slow ? ROUNDS_WHEN_SLOW : ROUNDS, times[MOST_RUNNERS];
    for (size_t k = 0; k < count; k++) {
        times[k] = 1;
        while (!slow && time_batch(&runners[k], r, with, times[k]) * (double)times[k] < BATCH_NS) times[k] *= 2;
    }
    double samples[MOST_RUNNERS][ROUNDS];
    for (size_t round = 0; round < rounds; round++) {
        for (size_t turn = 0; turn < count; turn++) {
            /* Each inherits the cache from the one before, so the order changes, and each first runs untimed. */
            size_t k = (round + (round % 2 ? count - turn : turn)) % count;
            if (turn == 0 || workload_traffic(r, with->n) < 64 << 20)
                time_batch(&runners[k], r, with, 1 + times[k] / 4);
            samples[k][round] = time_batch(&runners[k], r, with, times[k]);
        }
    }
    for (size_t k = 0; k < count; k++) {
        qsort(samples[k], rounds, sizeof(double), compare_doubles);
        runners[k].ns = samples[k][rounds / 2];
    }
}

static bool is_close(const void *ours, const void *theirs, element_type type) {
    if (memcmp(ours, theirs, type.size) == 0) return true;
    if (!type.is_float) return false;
    double a = real_at(ours, type), b = real_at(theirs, type);
    return (isnan(a) && isnan(b)) || fabs(a - b) <= 1e-3 * fabs(a);
}

/* On the first elements only: enough to catch a peer that does some other job. A float sum depends on its order. */
bool agrees(any_function *function, const routine *r, const arguments *with) {
    enum { MOST = 4096 };
    static u64 ours[MOST], theirs[MOST];
    arguments few = *with;
    if (few.n > MOST) few.n = MOST;
    few.slots[SLOT_dst] = ours;
    u64 our_result = r->call(r->entry, &few, 1);
    few.slots[SLOT_dst] = memset(theirs, 0xA5, sizeof theirs);
    u64 their_result = r->call(function, &few, 1);

    element_type type = r->operands[SLOT_dst].type;
    if (maths_row_of(r)) return maths_agrees(maths_row_of(r), ours, theirs, type, few.n);
    for (size_t at = 0; at < operand_bytes(r, SLOT_dst, few.n); at += type.size)
        if (!is_close((u8 *)ours + at, (u8 *)theirs + at, type)) return false;
    /* The order of a long product decides whether it overflows. */
    return (r->result.is_float && strstr(r->name, "product")) || is_close(&our_result, &their_result, r->result);
}
