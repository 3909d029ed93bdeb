// The checks that run both on a GPU and on the shim.
#pragma once

#include "trial.h"

// LANE_TEST_SEED, or a fixed one. It is printed.
uint64_t choose_seed();

// Each operation on empty arrays, then on `rounds` inputs of up to `most_bytes`, in place and not, on one scratch.
void check_every_operation(int rounds, size_t most_bytes, Dice &dice);

void check_refusals(Dice &dice);

// Sums that round are accurate, and give the same bits in each of `runs` runs, also on part of the input.
void check_float_sums(size_t n, int runs, Dice &dice);

// What a large call left in the scratch is not believed when its epoch comes round again.
void check_epoch_wrap(size_t large, size_t small, Dice &dice);
