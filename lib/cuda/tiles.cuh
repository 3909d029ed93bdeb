// The one kernel. A block takes a tile and gives each warp a segment of it. The warps bring their segments into
// shared memory and work on them there, one warp looks back, and all write out.
//
// A Job says what the work is:
//   Op, State, start()       what is summed across tiles, how it is published, and the sum before the first tile
//   row_items                the items in a row; a segment is Shape::rows rows
//   odd_rows, fixed_tiles    whether their number must be odd, and whether the same for every n
//   warp_bytes(rows)         the shared memory that a warp needs
//   overwrites_input()       whether a tile may write where an earlier one reads
//   is_valid(n)              whether the caller's arguments make sense
//   prefetch(segment)        asks for a piece of the input
//   gather(segment)          reads it and returns what emit needs, with the segment's `total`
//   emit(segment, gathered, tile_before, warp_before)   writes its output
//   finish(total)            runs in one thread, with the sum over all tiles
#pragma once

#include "look_back.cuh"
#include "staging.cuh"

#include <lane/cuda.h>

namespace lane {

constexpr uint32_t tile_warps = 8;
constexpr uint32_t tile_threads = tile_warps * warp_lanes;

struct Shape {
    uint32_t rows; // of each warp
    uint32_t lead; // how many tiles ahead a block prefetches
};

struct Segment {
    uint64_t first; // item
    uint32_t items; // fewer than its rows hold, or none, at the end of the input
    uint32_t rows;
    uint8_t *memory; // the warp's share
};

// A misaligned item would fault, and take the caller's whole context with it.
template <class Item>
bool is_array(const void *pointer, size_t n) {
    constexpr size_t alignment = sizeof(Item) == vector_bytes ? 1 : sizeof(Item);
    return n == 0 || (pointer && reinterpret_cast<uintptr_t>(pointer) % alignment == 0);
}

template <class Job>
struct Launch {
    Job job;
    Scratch scratch;
    Shape shape;
    uint32_t tiles;
    uint64_t n;
};

template <class Value>
struct alignas(vector_bytes) BlockMemory {
    Ticket ticket;
    Value tile_before;
    Value warp_sums[tile_warps]; // each warp's total, then the total of the warps before it
    Value stash[std::is_floating_point_v<Value> ? fold_depth : 1];
};

template <class Job>
constexpr size_t shared_bytes(Shape shape) {
    return sizeof(BlockMemory<typename Job::Op::Value>) + tile_warps * Job::warp_bytes(shape.rows);
}

// The input's piece number `index`, if it is cut into pieces of that many rows.
template <class Job>
LANE_DEVICE Segment piece_of(const Launch<Job> &launch, uint64_t index, uint32_t rows, uint8_t *memory) {
    uint32_t capacity = rows * Job::row_items;
    uint64_t first = index * capacity < launch.n ? index * capacity : launch.n;
    uint64_t left = launch.n - first;
    return {first, left < capacity ? static_cast<uint32_t>(left) : capacity, rows, memory};
}

// A tile cannot finish before the slowest read of any earlier one. Reading into L2 well ahead takes DRAM's long tail
// out of that wait. The block's index serves here, as it is known before the ticket and is close to it. The first
// blocks, which nobody is ahead of, ask for their own tiles too.
template <class Job>
LANE_DEVICE void prefetch_ahead(const Launch<Job> &launch) {
    uint32_t block = gpu::block_index(), lead = launch.shape.lead;
    uint32_t end = block + lead < launch.tiles ? block + lead + 1 : launch.tiles;
    LANE_UNROLL(1)
    for (uint32_t tile = block < lead ? block : block + lead; tile < end; tile += lead) {
        launch.job.prefetch(piece_of(launch, tile, tile_warps * launch.shape.rows, nullptr));
        gpu::prefetch(reinterpret_cast<const uint8_t *>(launch.scratch.slot(tile)), vector_bytes);
    }
}

template <class Job, class Value>
LANE_DEVICE void sum_across_tiles(const Launch<Job> &launch, BlockMemory<Value> &block) {
    using Op = typename Job::Op;
    bool has_warp = lane_index() < tile_warps;
    Scanned<Value> warps = warp_scan<Op>(has_warp ? block.warp_sums[lane_index()] : Op::identity(), tile_warps);
    if (has_warp) block.warp_sums[lane_index()] = warps.before;

    LookBack<Op, typename Job::State> look_back = {launch.scratch, block.ticket, launch.job.overwrites_input()};
    Value before = look_back.exchange(launch.job.start(), warps.total, block.stash);
    if (lane_index() != 0) return;
    block.tile_before = before;
    if (block.ticket.tile == launch.tiles - 1) {
        launch.job.finish(Op::combine(before, warps.total));
        launch.scratch.sweep(block.ticket.epoch, launch.tiles, Job::State::words);
    }
}

template <class Job>
LANE_KERNEL(tile_threads)
void tile_kernel(Launch<Job> launch) {
    auto &block = *reinterpret_cast<BlockMemory<typename Job::Op::Value> *>(gpu::shared_memory());
    uint32_t warp = warp_index();
    uint8_t *warp_memory = gpu::shared_memory() + sizeof block + warp * Job::warp_bytes(launch.shape.rows);

    if (gpu::thread_index() == 0) block.ticket = launch.scratch.draw(launch.tiles);
    if (warp == 1) prefetch_ahead(launch);
    gpu::sync_block();

    uint64_t tile = from_lane(block.ticket.tile, 0);
    Segment segment = piece_of(launch, tile * tile_warps + warp, launch.shape.rows, warp_memory);
    auto gathered = launch.job.gather(segment);
    if (lane_index() == 0) block.warp_sums[warp] = gathered.total;
    gpu::sync_block(); // every warp has read

    if (warp == 0) sum_across_tiles(launch, block);
    gpu::sync_block(); // every earlier tile has read

    launch.job.emit(segment, gathered, block.tile_before, block.warp_sums[warp]);
}

template <class Job>
lane_status run_tiles(const lane_cuda *cuda, const Job &job, size_t n, Shape shape) {
    size_t tile_items = tile_warps * shape.rows * Job::row_items;
    auto tiles = static_cast<uint32_t>(n == 0 ? 1 : (n - 1) / tile_items + 1);
    Scratch scratch = {static_cast<uint64_t *>(cuda->scratch),
                       static_cast<uint32_t>(Scratch::slots_in(cuda->scratch_size))};
    bool queued = gpu::launch(tile_kernel<Job>, tiles, tile_threads, shared_bytes<Job>(shape), cuda->stream,
                              Launch<Job>{job, scratch, shape, tiles, n});
    return queued ? LANE_OK : LANE_DEVICE_ERROR;
}

} // namespace lane
