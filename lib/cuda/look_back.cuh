#pragma once

#include "tile_state.cuh"
#include "warp.cuh"

namespace lane {

// A window is a slot for each lane. Several are loaded at once, since each trip to L2 takes as long as dozens of tiles.
constexpr uint32_t windows_at_once = 4;
constexpr uint32_t poll_pause_ns = 100;

// Float addition is not associative, so its totals are folded from the left. That needs them all at hand, which
// limits how far back the fold can start.
constexpr uint32_t fold_depth = 8 * warp_lanes;
static_assert(fold_depth % (windows_at_once * warp_lanes) == 0);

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
            gpu::pause(poll_pause_ns);
            message = peek(skipped);
        }
    }

    // Calls visit(tiles skipped, value) for the next few windows, as far as an inclusive sum, and returns how many
    // tiles that skips.
    template <class Visit>
    LANE_DEVICE uint32_t visit_windows(uint32_t skipped, Visit visit) const {
        Message<Value> messages[windows_at_once];
        for (uint32_t i = 0; i < windows_at_once; i++) messages[i] = peek(skipped + i * warp_lanes);
        LANE_UNROLL(windows_at_once)
        for (uint32_t i = 0; i < windows_at_once; i++, skipped += warp_lanes) {
            Window window = await(skipped, messages[i]);
            if (lane_index() <= window.inclusive_lane) visit(skipped + lane_index(), window.value);
            if (window.inclusive_lane < warp_lanes) return skipped + window.inclusive_lane;
        }
        return not_found;
    }

    LANE_DEVICE Value combine_in_any_order() const {
        Value sum = Op::identity();
        auto add = [&](uint32_t, Value value) { sum = Op::combine(value, sum); };
        for (uint32_t skipped = 0; visit_windows(skipped, add) == not_found;) skipped += windows_at_once * warp_lanes;
        return from_lane(warp_inclusive_scan<Op>(sum), warp_lanes - 1);
    }

    // Every inclusive sum is itself a fold from the left, so the bits do not depend on which one is found.
    // With none in reach, the search starts over.
    LANE_DEVICE Value fold_from_left(Value *stash) const {
        auto keep = [&](uint32_t skipped, Value value) { stash[skipped] = value; };
        uint32_t i;
        for (uint32_t skipped = 0; (i = visit_windows(skipped, keep)) == not_found;) {
            skipped = (skipped + windows_at_once * warp_lanes) % fold_depth;
            if (skipped == 0) gpu::pause(poll_pause_ns);
        }
        gpu::sync_warp();
        Value sum = stash[i];
        LANE_UNROLL(8)
        while (i > 0) sum = Op::combine(sum, stash[--i]);
        return sum;
    }
};

} // namespace lane
