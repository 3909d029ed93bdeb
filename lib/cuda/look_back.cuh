// Decoupled look-back: one warp of a tile learns the sum of all earlier tiles from their slots, a window at a time.
//
// Memory ordering, which no test on the CPU can see:
//
// 1. Sums need none. Each travels in the same atomic word as its status and epoch (tile_state.cuh).
// 2. Calls are ordered by their stream, so a call sees the counter and the slots as the last one left them.
// 3. In place, tile t overwrites input of some tile s < t, and s must have read it first. The reads of s, whose
//    asynchronous copies have been awaited, come before a block barrier, then a fence, then each store that publishes
//    a sum: a release. A lane of t loads such a word and runs a fence, an acquire, and a block barrier stands between
//    this and the writes of t. (The one run length that this warp writes sooner follows a warp barrier.)
//    Or t stops at the inclusive sum of a tile m between the two. Then lanes of m have acquired from s in the same
//    way, by induction, and a warp barrier puts that before the release of the inclusive sum. Causality order in PTX
//    is transitive and passes through barriers.
// 4. Out of place, and in a scan, no tile writes what another reads, and the fences are left out.
#pragma once

#include "tile_state.cuh"
#include "warp.cuh"

namespace lane {

// Each lane loads several words at once, since dozens of tiles start during one trip to L2.
constexpr uint32_t lane_words = 4;
constexpr uint32_t poll_pause_ns = 100;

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
        if (ticket.tile > 0) {
            publish(Status::total, total);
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
    static constexpr uint32_t not_found = ~0U;
    static constexpr uint32_t lane_slots = lane_words / State::words, window_slots = lane_slots * warp_lanes;
    static_assert(fold_depth % window_slots == 0);

    LANE_DEVICE void publish(Status status, Value value) const {
        if (overwrites_input) gpu::fence_release();
        if (lane_index() == 0) State::publish(scratch, ticket.tile, ticket.epoch, status, value);
    }

    // Waits until no tile of the window is pending, short of the nearest inclusive sum. Then calls visit(depth, value)
    // for the tiles as far as that one, and returns its depth. A depth of 0 is the tile just before this one.
    template <class Visit>
    LANE_DEVICE uint32_t visit_window(uint32_t window_depth, Visit visit) const {
        auto depth = [&](uint32_t i) { return window_depth + i * warp_lanes + lane_index(); };
        State states[lane_slots] = {};
        uint32_t nearest; // twice the depth of the nearest tile that gives no total, plus one unless it is pending
        for (;;) {
            for (uint32_t i = 0; i < lane_slots; i++) {
                bool is_pending = states[i].status(ticket.epoch) == Status::pending;
                if (is_pending && depth(i) < ticket.tile) states[i] = State::load(scratch, ticket.tile - 1 - depth(i));
            }
            nearest = not_found;
            for (uint32_t i = lane_slots; i-- > 0;) {
                Status status = states[i].status(ticket.epoch);
                if (status != Status::total) nearest = 2 * depth(i) + (status == Status::inclusive);
            }
            nearest = gpu::least_in_warp(nearest);
            if (nearest % 2 == 1) break;
            gpu::pause(poll_pause_ns);
        }
        for (uint32_t i = 0; i < lane_slots; i++)
            if (depth(i) <= nearest / 2) visit(depth(i), states[i].value());
        return nearest == not_found ? not_found : nearest / 2;
    }

    LANE_DEVICE Value combine_in_any_order() const {
        Value sum = Op::identity();
        auto add = [&](uint32_t, Value value) { sum = Op::combine(value, sum); };
        for (uint32_t depth = 0; visit_window(depth, add) == not_found;) depth += window_slots;
        return from_lane(warp_inclusive_scan<Op>(sum), warp_lanes - 1);
    }

    // Every inclusive sum is itself a fold from the left, so the bits do not depend on which one is found.
    // With none in reach, the search starts over.
    LANE_DEVICE Value fold_from_left(Value *stash) const {
        auto keep = [&](uint32_t depth, Value value) { stash[depth] = value; };
        uint32_t i;
        for (uint32_t depth = 0; (i = visit_window(depth, keep)) == not_found;) {
            depth = (depth + window_slots) % fold_depth;
            if (depth == 0) gpu::pause(poll_pause_ns);
        }
        gpu::sync_warp();
        Value sum = stash[i];
        LANE_UNROLL(8)
        while (i > 0) sum = Op::combine(sum, stash[--i]);
        return sum;
    }
};

} // namespace lane
