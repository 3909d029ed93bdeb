#include "workloads.h"

#include <lanelab/bench.h>

/* `--axis copy=1,2,...` makes a suite of any size. */
LANE_BENCH(chain, b, LANE_INTS("copy", 1)) {
    uint64_t x = 1;
    int steps = STEPS;
    lane_hide(steps);
    while (lane_bench_next(b)) {
        x = chain(x, steps);
        lane_keep(x);
    }
}

LANE_BENCH(vector, b, LANE_INTS("copy", 1)) {
    uint32_t *words = random_words(SMALL_WORDS);
    int steps = STEPS;
    lane_hide(steps);
    while (lane_bench_next(b)) lane_keep(vector(words, steps));
    free(words);
}

LANE_BENCH(stream, b, LANE_INTS("copy", 1)) {
    uint32_t *words = random_words(STREAM_WORDS);
    size_t position = 0;
    int steps = STEPS;
    lane_hide(steps);
    while (lane_bench_next(b)) lane_keep(stream(words, &position, steps));
    free(words);
}

LANE_BENCH(lookup, b, LANE_INTS("copy", 1)) {
    uint32_t *words = random_words(TABLE_WORDS), state = 1;
    int steps = STEPS;
    lane_hide(steps);
    while (lane_bench_next(b)) {
        state = lookup(words, state, steps);
        lane_keep(state);
    }
    free(words);
}
