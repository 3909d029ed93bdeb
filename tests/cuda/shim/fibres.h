// Runs a grid of GPU threads as fibres, in an order that is seeded, legal and as unkind as can be arranged: blocks
// start in any order, only some fit at once, warps stall at length, and lanes run in any order between barriers.
// Memory is sequentially consistent, so a missing fence goes unseen.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

namespace fibres {

constexpr uint32_t warp_lanes = 32;

void seed(uint64_t value);
void run_grid(const std::function<void()> &kernel, uint32_t blocks, uint32_t threads, size_t shared_bytes);
[[noreturn]] void fail(const char *what);

// If set, this is told how many blocks a grid has, and returns how many of them count as finished already.
inline std::function<uint32_t(uint32_t)> skip_blocks;

// Whether this run has that bug switched on (../plants.cmake).
bool is_planted(const char *bug);

// The rest is for the kernel.
uint32_t thread_index();
uint32_t block_index();
uint8_t *shared_memory();
void sync_block();

// Waits for the whole warp, and returns each lane's word.
const uint32_t *share_with_warp(uint32_t word);

// Sixteen bytes, which may not move until finish_copies.
void start_copy(void *shared, const void *global);
void finish_copies();

// Lets other warps run.
void offer_turn();

// A warp that polls sleeps until some warp has stored something. If all sleep, that is a deadlock.
void wait_for_progress();
void note_progress();

} // namespace fibres
