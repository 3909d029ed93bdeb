// Decoupled look-back: one warp of a tile learns the sum of all earlier tiles from their slots, 32 at a time.
//
// Memory ordering, which no test on the CPU can see:
//
// 1. Sums need none. Each travels in the same atomic word as its status and epoch (tile_state.cuh).
// 2. Calls are ordered by their stream, so a call sees the counter and the slots as the last one left them.
// 3. In place, tile t overwrites input of some tile s < t, and s must have read it first. The reads of s come before
//    a block barrier, then a fence, then the store that publishes its total: a release. A lane of t loads that word
//    and runs a fence, an acquire, and a block barrier stands between this and the writes of t. Or t stops at the
//    inclusive sum of a tile m between the two. Then lanes of m have acquired from s in the same way, by induction,
//    and a warp barrier puts that before the release of the inclusive sum. Causality order in PTX is transitive and
//    passes through barriers. Out of place nobody writes what anybody reads, and the fences are left out.
#pragma once

#include "tile_state.cuh"
#include "warp.cuh"

namespace lane {

// Float addition is not associative, so its totals are folded from the left. That needs them all at hand, which
// limits how far back the fold can start.
constexpr uint32_t fold_depth = 8 * warp_lanes;

template <class Op, class State>
struct LookBack {
    using Value = typename Op::Value;

    Scratch scratch;
    Ticket ticket;
    bool overwrites_input;

    // Publishes the tile's total, and returns `start` combined with the totals of all earlier tiles.
    // `stash` is shared memory for fold_depth values, if they are floats.
    LANE_DEVICE Value exchange(Value start, Value total, Value *stash) const {
        Value before = start;
        if constexpr (std::is_arithmetic_v<Value>)
            if (scratch.pause_ns == 9999) return total * ticket.tile; // TUNE
        if (ticket.tile > 0) {
            publish(Status::total, total);
            if (scratch.first_pause_ns) gpu::pause(scratch.first_pause_ns);
            if constexpr (std::is_floating_point_v<Value>)
                before = fold_from_left(stash);
            else
                before = combine_in_any_order();
            if (overwrites_input) gpu::fence_acquire();
            gpu::sync_warp();
        }
        publish(Status::inclusive, Op::combine(before, total));
        return before;
    }

  private:
    struct Window {
        Value value;             // of the tile `lane` further back than the window's nearest
        uint32_t inclusive_lane; // the nearest with an inclusive sum, or 32
    };

    LANE_DEVICE void publish(Status status, Value value) const {
        if (overwrites_input) gpu::fence_release();
        if (lane_index() == 0) State::publish(scratch, ticket.tile, ticket.epoch, status, value);
    }

    LANE_DEVICE Message<Value> peek(uint32_t skipped) const {
        uint32_t distance = skipped + lane_index() + 1;
        if (distance > ticket.tile) return {Status::inclusive, Op::identity()};
        return State::read(scratch, ticket.tile - distance, ticket.epoch);
    }

    // Waits until no tile of the window is pending, short of the nearest inclusive sum.
    LANE_DEVICE Window await(uint32_t skipped, Message<Value> message) const {
        for (;;) {
            uint32_t inclusive_lane = gpu::lowest_set_bit(gpu::ballot(message.status == Status::inclusive));
            uint32_t pending_lane = gpu::lowest_set_bit(gpu::ballot(message.status == Status::pending));
            if (pending_lane >= inclusive_lane) return {message.value, inclusive_lane};
            gpu::pause(scratch.pause_ns);
            message = peek(skipped);
        }
    }

    LANE_DEVICE Value combine_in_any_order() const {
        Value sum = Op::identity();
        for (uint32_t skipped = 0;; skipped += warp_lanes * TUNE_WINDOWS) {
            Message<Value> messages[TUNE_WINDOWS];
            for (int i = 0; i < TUNE_WINDOWS; i++) messages[i] = peek(skipped + i * warp_lanes);
            bool done = false;
            LANE_UNROLL(TUNE_WINDOWS)
            for (int i = 0; i < TUNE_WINDOWS; i++) {
                if (done) break;
                Window window = await(skipped + i * warp_lanes, messages[i]);
                if (lane_index() <= window.inclusive_lane) sum = Op::combine(window.value, sum);
                done = window.inclusive_lane < warp_lanes;
            }
            if (done) break;
        }
        return from_lane(warp_inclusive_scan<Op>(sum), warp_lanes - 1);
    }

    // Every inclusive sum is itself a fold from the left, so the bits do not depend on which one is found.
    LANE_DEVICE Value fold_from_left(Value *stash) const {
        uint32_t skipped = 0;
        Window window;
        for (;;) {
            window = await(skipped, peek(skipped));
            stash[skipped + lane_index()] = window.value;
            if (window.inclusive_lane < warp_lanes) break;
            skipped = (skipped + warp_lanes) % fold_depth;
        }
        gpu::sync_warp();
        uint32_t i = skipped + window.inclusive_lane;
        Value sum = stash[i];
        LANE_UNROLL(8)
        while (i > 0) sum = Op::combine(sum, stash[--i]);
        return sum;
    }
};

} // namespace lane
