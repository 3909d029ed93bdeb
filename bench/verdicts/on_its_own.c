/* Runs one workload for some milliseconds, and prints its time as a Go benchmark does: for --command and --program. */
#include "workloads.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum { TURNS = 2000 };

static double now_ns(void) {
    struct timespec now;
    timespec_get(&now, TIME_UTC);
    return 1e9 * (double)now.tv_sec + (double)now.tv_nsec;
}

int main(int argc, char **argv) {
    if (argc != 2) return 2;
    uint32_t *words = random_words(SMALL_WORDS);
    bool is_chain = strcmp(argv[1], "chain") == 0;
    volatile int steps = STEPS;
    volatile uint64_t x = 1;
    double began = now_ns();
    for (int turn = 0; turn < TURNS; turn++) x = is_chain ? chain(x, steps) : x + vector(words, steps);
    printf("Benchmark_%s %d %.1f ns/op\n", argv[1], TURNS, (now_ns() - began) / TURNS);
    free(words);
    return 0;
}
