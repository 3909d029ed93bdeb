// The job behind select, partition, unique and run-length encoding: any selector with any output.
#pragma once

#include "outputs.cuh"
#include "selectors.cuh"

namespace lane {

template <class Bits, class Selector, class Output>
struct Select {
    using Op = typename Output::Op;
    using State = typename Output::State;
    using Value = typename Op::Value;
    static constexpr uint32_t lane_items = vector_items<Bits>;
    static constexpr uint32_t row_items = warp_lanes * lane_items;
    static constexpr bool odd_rows = false, fixed_tiles = false;

    struct Gathered {
        uint32_t kept;
        Value total;
    };

    const uint8_t *x;
    Selector selector;
    Output output;

    // A vector for the item before the segment, then the buffers of the items, the selector and the output.
    static constexpr LANE_HOST_DEVICE uint32_t selector_offset(uint32_t rows) {
        return vector_bytes + rows * row_bytes + buffer_slack;
    }
    static constexpr LANE_HOST_DEVICE uint32_t output_offset(uint32_t rows) {
        return selector_offset(rows) + buffer_bytes(rows * Selector::buffer_row_bytes);
    }
    static constexpr LANE_HOST_DEVICE uint32_t warp_bytes(uint32_t rows) {
        return output_offset(rows) + buffer_bytes(rows * Output::buffer_row_bytes);
    }

    bool is_valid(size_t n) const { return is_array<Bits>(x, n) && selector.is_valid(n) && output.is_valid(n); }
    static LANE_DEVICE Value start() { return Op::identity(); }
    LANE_DEVICE bool overwrites_input() const { return output.writes_to(x) || output.writes_to(selector.array()); }

    LANE_DEVICE void prefetch(const Segment &segment) const {
        prefetch_range(x + segment.first * sizeof(Bits), segment.items * sizeof(Bits));
        selector.prefetch(segment);
    }

    LANE_DEVICE Gathered gather(const Segment &segment) const {
        Buffers buffers = buffers_of(segment);
        uint8_t *selector_buffer = segment.memory + selector_offset(segment.rows);
        read(segment, buffers.items, selector_buffer);

        uint32_t kept = 0;
        LANE_UNROLL(1)
        for (uint32_t done = 0; done < segment.items; done += row_items) {
            uint32_t at = done + lane_index() * lane_items;
            auto vector = load<Vector>(buffers.items + at * sizeof(Bits));
            uint32_t mask = selector.mask(vector, {buffers.items, selector_buffer, at, segment.first == 0});
            mask &= (1U << lane_items) - 1;
            if (done + row_items > segment.items) mask &= mask_of_items_before(segment.items, at);

            Scanned<uint32_t> counts = warp_scan_counts<lane_items>(gpu::popcount(mask));
            uint32_t rank = kept + counts.before;
            kept += counts.total;
            gpu::sync_warp(); // every lane has read the row that is about to be overwritten
            Output::place(buffers, {vector, mask, at, rank, counts.total > 0, kept < done + row_items});
        }
        gpu::sync_warp();
        return {kept, Output::total(segment, buffers, kept)};
    }

    LANE_DEVICE void emit(const Segment &segment, Gathered gathered, Value tile_before, Value warp_before) const {
        output.emit(segment, buffers_of(segment), x, gathered.kept, Op::combine(tile_before, warp_before));
    }

    LANE_DEVICE void finish(Value total) const { output.finish(total); }

  private:
    static constexpr LANE_HOST_DEVICE uint32_t buffer_bytes(uint32_t contents) {
        return contents == 0 ? 0 : contents + buffer_slack;
    }

    static LANE_DEVICE Buffers buffers_of(const Segment &segment) {
        return {segment.memory + vector_bytes, segment.memory + output_offset(segment.rows)};
    }

    static LANE_DEVICE uint32_t mask_of_items_before(uint32_t end, uint32_t at) {
        if (at >= end) return 0;
        return end - at >= lane_items ? ~0U : (1U << (end - at)) - 1;
    }

    LANE_DEVICE void read(const Segment &segment, uint8_t *items, uint8_t *selector_buffer) const {
        const uint8_t *source = x + segment.first * sizeof(Bits);
        uint32_t bytes = segment.items * sizeof(Bits);
        start_read(items, source, bytes);
        selector.start_reading(segment, source, items, selector_buffer);
        finish_read(items, source, bytes);
        selector.finish_reading(segment, selector_buffer);
    }
};

} // namespace lane
