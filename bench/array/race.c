#include "race.h"

#include "maths/inputs.h"
#include "turns.h"
#include "workload.h"

#include <lanelab/bench.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 9, ROUNDS_WHEN_SLOW = 3 };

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

typedef struct {
    any_function *const *functions;
    const routine *routine;
    const arguments *with;
} track;

static void run(void *context, size_t rival, size_t times) {
    const track *t = context;
    if (t->functions[rival])
        t->routine->call(t->functions[rival], t->with, times);
    else
        run_limit(t->routine, t->with, times);
}

void race(double *ns, any_function *const *functions, size_t count, const routine *r, const arguments *with) {
    size_t rounds = workload_traffic(r, with->n) > 8 << 20 ? ROUNDS_WHEN_SLOW : ROUNDS;
    time_in_turns(ns, count, rounds, run, &(track){functions, r, with});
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
    /* A plain product overflows on the way to results that are in range. */
    return (r->result.is_float && strstr(r->name, "product")) || is_close(&our_result, &their_result, r->result);
}
