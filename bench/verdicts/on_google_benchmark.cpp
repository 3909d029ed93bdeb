#include "workloads.h"

#include <benchmark/benchmark.h>
#include <chrono>
#include <thread>

template <class Turn>
static void time_turns(benchmark::State &state, size_t word_count, Turn turn) {
    uint32_t *words = random_words(word_count);
    int steps = STEPS;
    benchmark::DoNotOptimize(steps);
    while (state.KeepRunning()) benchmark::DoNotOptimize(turn(words, steps));
    free(words);
}

static void time_chain(benchmark::State &state) {
    uint64_t x = 1;
    time_turns(state, SMALL_WORDS, [&](const uint32_t *, int steps) { return x = chain(x, steps); });
}
BENCHMARK(time_chain);

static void time_vector(benchmark::State &state) { time_turns(state, SMALL_WORDS, vector); }
BENCHMARK(time_vector);

static void time_stream(benchmark::State &state) {
    size_t position = 0;
    time_turns(state, STREAM_WORDS, [&](const uint32_t *words, int steps) { return stream(words, &position, steps); });
}
BENCHMARK(time_stream);

static void time_lookup(benchmark::State &state) {
    uint32_t at = 1;
    time_turns(state, TABLE_WORDS, [&](const uint32_t *words, int steps) { return at = lookup(words, at, steps); });
}
BENCHMARK(time_lookup);

/* COPIES makes a suite of any size, and START_MS a program that is slow to start. */
static bool follow_environment() {
#ifndef __clang_analyzer__ /* it takes what the library registers for a leak */
    const char *copies = getenv("COPIES");
    for (long copy = 0; copies && copy < strtol(copies, nullptr, 10); copy++)
        benchmark::RegisterBenchmark("copy", copy % 2 ? time_vector : time_chain)->Arg(copy);
#endif
    const char *start_ms = getenv("START_MS");
    if (start_ms) std::this_thread::sleep_for(std::chrono::milliseconds(strtol(start_ms, nullptr, 10)));
    return true;
}
static const bool followed = follow_environment();

BENCHMARK_MAIN();
