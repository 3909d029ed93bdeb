// The job behind the scans, and their arithmetic.
//
// An Arithmetic has an Op, turns an item's Bits into the Op's Value with encode, and turns them back with decode.
#pragma once

#include "tiles.cuh"

#include <limits>

namespace lane {

// Registers are no narrower than 32 bits.
template <class Bits>
using RegisterOf = std::conditional_t<sizeof(Bits) == 8, uint64_t, uint32_t>;

// Serves signed integers too, since sums wrap.
template <class Unsigned>
struct IntegerSum {
    using Bits = Unsigned;
    using Op = Add<RegisterOf<Bits>>;

    static LANE_DEVICE RegisterOf<Bits> encode(Bits item) { return item; }
    static LANE_DEVICE Bits decode(RegisterOf<Bits> sum) { return static_cast<Bits>(sum); }
};

template <class T>
struct FloatSum {
    using Bits = BitsOf<T>;
    using Op = Add<T>;

    static LANE_DEVICE T encode(Bits item) { return bit_cast<T>(item); }
    static LANE_DEVICE Bits decode(T sum) { return bit_cast<Bits>(sum); }
};

template <class T>
struct Greatest {
    using Value = T;
    static LANE_DEVICE T identity() { return 0; }
    static LANE_DEVICE T combine(T a, T b) { return a > b ? a : b; }
};

// Minimum and maximum are both the greatest of unsigned keys, which are in the items' order or in its reverse.
// All NaNs take the greatest key of all, so that they win, and come out alike whichever is met first.
template <class Unsigned, bool IsFloat>
struct Extreme {
    using Bits = Unsigned;
    using Op = Greatest<RegisterOf<Bits>>;
    static constexpr Bits all = std::numeric_limits<Bits>::max(), sign = all - all / 2;

    Bits flip;

    LANE_DEVICE RegisterOf<Bits> encode(Bits item) const {
        if constexpr (IsFloat) {
            constexpr auto infinity = static_cast<Bits>(sizeof(Bits) == 4 ? 0x7f800000 : 0x7ff0000000000000);
            if ((item & ~sign) > infinity) return all;
            item ^= item & sign ? ~sign : 0;
        }
        return static_cast<Bits>(item ^ flip);
    }

    LANE_DEVICE Bits decode(RegisterOf<Bits> key) const {
        auto item = static_cast<Bits>(key ^ flip);
        if constexpr (IsFloat) item ^= item & sign ? ~sign : 0;
        return item;
    }
};

// Each lane takes a stretch of `rows` vectors, so a segment needs only one scan across lanes. With an odd number of
// rows the stretches start in different banks.
template <class Arithmetic>
struct Scan {
    using Bits = typename Arithmetic::Bits;
    using Op = typename Arithmetic::Op;
    using Value = typename Op::Value;
    using State = PackedState<Value>;
    static constexpr uint32_t row_items = row_bytes / sizeof(Bits);
    static constexpr bool odd_rows = true;
    static constexpr bool fixed_tiles = std::is_floating_point_v<Value>; // so that no sum's rounding depends on n

    uint8_t *dst;
    const uint8_t *x;
    Arithmetic arithmetic;
    Bits identity;
    bool inclusive;

    static constexpr LANE_HOST_DEVICE uint32_t warp_bytes(uint32_t rows) { return rows * row_bytes + buffer_slack; }

    bool is_valid(size_t n) const { return is_array<Bits>(dst, n) && is_array<Bits>(x, n); }
    LANE_DEVICE Value start() const { return arithmetic.encode(identity); }

    // In place, a warp writes only what it has itself read.
    static LANE_DEVICE bool overwrites_input() { return false; }

    LANE_DEVICE void prefetch(const Segment &segment) const {
        prefetch_range(x + segment.first * sizeof(Bits), segment.items * sizeof(Bits));
    }

    // Whatever lies in the buffer beyond the input's end only reaches sums that nobody writes.
    LANE_DEVICE Scanned<Value> gather(const Segment &segment) const {
        const uint8_t *source = x + segment.first * sizeof(Bits);
        start_read(segment.memory, source, segment.items * sizeof(Bits));
        finish_read(segment.memory, source, segment.items * sizeof(Bits));

        Value sum = Op::identity();
        LANE_UNROLL(1)
        for (uint32_t row = 0; row < segment.rows; row++) {
            auto vector = load<Vector>(vector_of(segment, row));
            for (uint32_t i = 0; i < vector_items<Bits>; i++)
                sum = Op::combine(sum, arithmetic.encode(item_at<Bits>(vector, i)));
        }
        return warp_scan<Op>(sum);
    }

    LANE_DEVICE void emit(const Segment &segment, Scanned<Value> lanes, Value tile_before, Value warp_before) const {
        Value lane_before = Op::combine(warp_before, lanes.before);
        if (inclusive)
            scan_stretch<true>(segment, tile_before, lane_before);
        else
            scan_stretch<false>(segment, tile_before, lane_before);
        gpu::sync_warp();
        write_range(dst + segment.first * sizeof(Bits), segment.memory, segment.items * sizeof(Bits));
    }

    static LANE_DEVICE void finish(Value) {}

  private:
    static LANE_DEVICE uint8_t *vector_of(const Segment &segment, uint32_t row) {
        return segment.memory + (lane_index() * segment.rows + row) * vector_bytes;
    }

    // A float tile is summed from zero and what came before is added last, so small items are not lost one by one.
    template <bool Inclusive>
    LANE_DEVICE void scan_stretch(const Segment &segment, Value tile_before, Value sum) const {
        constexpr bool rounds = std::is_floating_point_v<Value>;
        if (!rounds) sum = Op::combine(tile_before, sum);
        LANE_UNROLL(1)
        for (uint32_t row = 0; row < segment.rows; row++) {
            auto vector = load<Vector>(vector_of(segment, row));
            Vector sums = {};
            for (uint32_t i = 0; i < vector_items<Bits>; i++) {
                Value through = Op::combine(sum, arithmetic.encode(item_at<Bits>(vector, i)));
                Value result = Inclusive ? through : sum;
                put_item(sums, i, arithmetic.decode(rounds ? Op::combine(tile_before, result) : result));
                sum = through;
            }
            store(vector_of(segment, row), sums);
        }
    }
};

} // namespace lane
