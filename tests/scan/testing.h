/* The parts of the test program, and what they share. */
#ifndef TESTS_SCAN_TESTING_H
#define TESTS_SCAN_TESTING_H

#include "runner.h"
#include "system.h"

void *map_memory(size_t size); /* map_guarded, or a skip */

/* Calls `test` once with each instruction set that this machine has. */
void on_each_isa(void (*test)(void));

void test_known_answers(void);
void test_every_length(void);
void test_tile_edges(void);
void test_every_test_and_value(void);
void test_float_sums(void);
void test_past_32_bits(void);

void test_pools_agree(void);
void test_defaults(void);
void test_crowded(void);
void test_stalled(void);
void test_executors(void);
void test_concurrent_callers(void);
void test_float_modes(void);
void test_look_back(void);

void test_pool_sizes(void);
void test_cgroups(void);
void test_idle(void);
void test_signals(void);
void test_fork(void);

#endif
