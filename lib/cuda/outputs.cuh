// What becomes of the kept items. An output packs them together in shared memory, row by row, and writes them out
// once the number kept before the segment is known.
#pragma once

#include "tiles.cuh"

namespace lane {

// A lane's part of one row. Positions and counts are within the segment.
struct Row {
    Vector vector;
    uint32_t mask;
    uint32_t at;      // the position of the lane's first item
    uint32_t rank;    // how many were kept before it
    bool keeps_any;   // in this row
    bool dropped_any; // in this row or before
};

struct Buffers {
    uint8_t *items;
    uint8_t *own;
};

// Stores item(i) for each bit i of the mask, side by side.
template <uint32_t Count, class Item>
LANE_DEVICE void pack_kept(uint8_t *buffer, const Row &row, Item item) {
    if (!row.keeps_any) return;
    auto *next = reinterpret_cast<decltype(item(0)) *>(buffer) + row.rank;
    LANE_UNROLL(16)
    for (uint32_t i = 0; i < Count; i++)
        if (row.mask >> i & 1) *next++ = item(i);
}

template <uint32_t Count>
LANE_DEVICE void pack_positions(uint8_t *buffer, const Row &row) {
    pack_kept<Count>(buffer, row, [&](uint32_t i) { return static_cast<uint16_t>(row.at + i); });
}

LANE_DEVICE uint32_t position_at(const uint8_t *buffer, uint32_t rank) { return load<uint16_t>(buffer + 2 * rank); }

// For outputs whose tiles exchange a count and nothing else.
template <class Count = uint64_t, class TileState = PackedState<Count, payload_bits>>
struct Counted {
    using Op = Add<Count>;
    using State = TileState;

    uint64_t *count;

    static LANE_DEVICE Count total(const Segment &, const Buffers &, uint32_t kept) { return kept; }
    LANE_DEVICE void finish(Count kept) const { *count = kept; }
};

template <class Bits, class Counting = Counted<>>
struct Values : Counting {
    static constexpr uint32_t buffer_row_bytes = 0;

    uint8_t *dst;

    bool is_valid(size_t n) const { return is_array<uint64_t>(this->count, 1) && is_array<Bits>(dst, n); }
    LANE_DEVICE bool writes_to(const uint8_t *x) const { return dst == x; }

    // Kept items move down within the buffer they were read into, over rows that are done with.
    static LANE_DEVICE void place(const Buffers &buffers, const Row &row) {
        if (row.dropped_any)
            pack_kept<vector_items<Bits>>(buffers.items, row, [&](uint32_t i) { return item_at<Bits>(row.vector, i); });
    }

    LANE_DEVICE void emit(const Segment &segment, const Buffers &buffers, const uint8_t *x, uint32_t kept,
                          uint64_t before) const {
        bool already_there = dst == x && before == segment.first && kept == segment.items;
        if (!already_there) write_range(dst + before * sizeof(Bits), buffers.items, kept * sizeof(Bits));
    }
};

template <class Bits>
struct Partition : Values<Bits> {
    static constexpr uint32_t buffer_row_bytes = row_bytes;

    uint8_t *rejected;

    bool is_valid(size_t n) const {
        return Values<Bits>::is_valid(n) && is_array<Bits>(rejected, n) && (n == 0 || rejected != this->dst);
    }
    LANE_DEVICE bool writes_to(const uint8_t *x) const { return this->dst == x || rejected == x; }

    static LANE_DEVICE void place(const Buffers &buffers, const Row &row) {
        if (!row.dropped_any) return;
        auto *next_kept = reinterpret_cast<Bits *>(buffers.items) + row.rank;
        auto *next_rejected = reinterpret_cast<Bits *>(buffers.own) + (row.at - row.rank);
        LANE_UNROLL(16)
        for (uint32_t i = 0; i < vector_items<Bits>; i++)
            *(row.mask >> i & 1 ? next_kept++ : next_rejected++) = item_at<Bits>(row.vector, i);
    }

    LANE_DEVICE void emit(const Segment &segment, const Buffers &buffers, const uint8_t *x, uint32_t kept,
                          uint64_t before) const {
        Values<Bits>::emit(segment, buffers, x, kept, before);
        write_range(rejected + (segment.first - before) * sizeof(Bits), buffers.own,
                    (segment.items - kept) * sizeof(Bits));
    }
};

template <class Bits>
struct Indices : Counted<> {
    static constexpr uint32_t buffer_row_bytes = warp_lanes * vector_items<Bits> * sizeof(uint16_t);

    uint64_t *dst;

    bool is_valid(size_t n) const { return is_array<uint64_t>(count, 1) && is_array<uint64_t>(dst, n); }
    LANE_DEVICE bool writes_to(const uint8_t *x) const { return static_cast<const void *>(dst) == x; }

    static LANE_DEVICE void place(const Buffers &buffers, const Row &row) {
        pack_positions<vector_items<Bits>>(buffers.own, row);
    }

    LANE_DEVICE void emit(const Segment &segment, const Buffers &buffers, const uint8_t *, uint32_t kept,
                          uint64_t before) const {
        LANE_UNROLL(4)
        for (uint32_t i = lane_index(); i < kept; i += warp_lanes)
            dst[before + i] = segment.first + position_at(buffers.own, i);
    }
};

// The head of a run writes the length of the run before it, so tiles pass on where the last head was.
struct AddRuns {
    struct Value {
        uint64_t count, last_head;
    };

    static LANE_DEVICE Value identity() { return {0, 0}; }
    static LANE_DEVICE Value combine(Value a, Value b) {
        return {a.count + b.count, a.last_head > b.last_head ? a.last_head : b.last_head};
    }
};

template <class Bits>
struct Runs {
    using Op = AddRuns;
    using State = PackedState<AddRuns::Value, 2 * payload_bits>;
    static constexpr uint32_t buffer_row_bytes = Indices<Bits>::buffer_row_bytes;

    Values<Bits> values;
    uint64_t *lengths;
    uint64_t n;

    bool is_valid(size_t) const {
        return values.is_valid(n) && is_array<uint64_t>(lengths, n) &&
               (n == 0 || static_cast<void *>(lengths) != values.dst);
    }
    LANE_DEVICE bool writes_to(const uint8_t *x) const {
        return values.writes_to(x) || static_cast<const void *>(lengths) == x;
    }

    static LANE_DEVICE void place(const Buffers &buffers, const Row &row) {
        Values<Bits>::place(buffers, row);
        Indices<Bits>::place(buffers, row);
    }

    static LANE_DEVICE AddRuns::Value total(const Segment &segment, const Buffers &buffers, uint32_t kept) {
        return {kept, kept == 0 ? 0 : segment.first + position_at(buffers.own, kept - 1)};
    }

    LANE_DEVICE void emit(const Segment &segment, const Buffers &buffers, const uint8_t *x, uint32_t kept,
                          AddRuns::Value before) const {
        values.emit(segment, buffers, x, kept, before.count);
        if (lane_index() == 0 && kept > 0 && before.count > 0)
            lengths[before.count - 1] = segment.first + position_at(buffers.own, 0) - before.last_head;
        LANE_UNROLL(4)
        for (uint32_t i = lane_index(); i + 1 < kept; i += warp_lanes)
            lengths[before.count + i] = position_at(buffers.own, i + 1) - position_at(buffers.own, i);
    }

    LANE_DEVICE void finish(AddRuns::Value all) const {
        values.finish(all.count);
        if (all.count > 0) lengths[all.count - 1] = n - all.last_head;
    }
};

} // namespace lane
