// The job behind the scans, and their arithmetic.
//
// An Arithmetic has an Op. `encode` turns one of a vector's items into the Op's Value, and `decode` turns a vector's
// worth of them back. A narrow item brings its neighbours along, in bits that cannot affect it, to save masking them.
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

    static LANE_DEVICE RegisterOf<Bits> encode(const Vector &items, uint32_t i) {
        if constexpr (sizeof(Bits) < 4)
            return word_of<Bits>(items, i) >> shift_of<Bits>(i);
        else
            return item_at<Bits>(items, i);
    }

    static LANE_DEVICE Vector decode(const RegisterOf<Bits> *sums) {
        return vector_of<Bits>([&](uint32_t i) { return static_cast<Bits>(sums[i]); });
    }
};

template <class T>
struct FloatSum {
    using Bits = BitsOf<T>;
    using Op = Add<T>;

    static LANE_DEVICE T encode(const Vector &items, uint32_t i) { return bit_cast<T>(item_at<Bits>(items, i)); }
    static LANE_DEVICE Vector decode(const T *sums) {
        return vector_of<Bits>([&](uint32_t i) { return bit_cast<Bits>(sums[i]); });
    }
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
    static constexpr uint32_t key_shift = 8 * (sizeof(RegisterOf<Bits>) - sizeof(Bits)); // keys lie at the top

    Bits flip;

    LANE_DEVICE RegisterOf<Bits> encode(const Vector &items, uint32_t i) const {
        if constexpr (sizeof(Bits) < 4) {
            return (word_of<Bits>(items, i) ^ repeated(flip)) << (key_shift - shift_of<Bits>(i));
        } else {
            Bits item = item_at<Bits>(items, i);
            constexpr auto infinity = static_cast<Bits>(sizeof(Bits) == 4 ? 0x7f800000 : 0x7ff0000000000000);
            return IsFloat && (item & ~sign) > infinity ? all : mirror_negative(item) ^ flip;
        }
    }

    LANE_DEVICE Vector decode(const RegisterOf<Bits> *keys) const {
        if constexpr (sizeof(Bits) < 4) {
            Vector items = {};
            for (uint32_t i = vector_items<Bits>; i-- > 0;) {
                uint32_t &word = items.word[i * sizeof(Bits) / 4];
                word = gpu::funnel_shift(keys[i], word, key_shift);
            }
            for (uint32_t &word : items.word) word ^= repeated(flip);
            return items;
        } else {
            return vector_of<Bits>([&](uint32_t i) { return mirror_negative(keys[i] ^ flip); });
        }
    }

    // A negative float grows as its magnitude falls.
    static LANE_DEVICE Bits mirror_negative(Bits item) { return IsFloat && item & sign ? item ^ ~sign : item; }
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

    LANE_DEVICE Value start() const {
        Vector items = {};
        put_item(items, 0, identity);
        return arithmetic.encode(items, 0);
    }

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
            auto vector = load<Vector>(address_of(segment, row));
            for (uint32_t i = 0; i < vector_items<Bits>; i++) sum = Op::combine(sum, arithmetic.encode(vector, i));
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
    static LANE_DEVICE uint8_t *address_of(const Segment &segment, uint32_t row) {
        return segment.memory + (lane_index() * segment.rows + row) * vector_bytes;
    }

    // A float tile is summed from zero and what came before is added last, so small items are not lost one by one.
    template <bool Inclusive>
    LANE_DEVICE void scan_stretch(const Segment &segment, Value tile_before, Value sum) const {
        constexpr bool rounds = std::is_floating_point_v<Value>;
        if (!rounds) sum = Op::combine(tile_before, sum);
        LANE_UNROLL(1)
        for (uint32_t row = 0; row < segment.rows; row++) {
            auto vector = load<Vector>(address_of(segment, row));
            Value sums[vector_items<Bits>];
            for (uint32_t i = 0; i < vector_items<Bits>; i++) {
                Value through = Op::combine(sum, arithmetic.encode(vector, i));
                Value result = Inclusive ? through : sum;
                sums[i] = rounds ? Op::combine(tile_before, result) : result;
                sum = through;
            }
            store(address_of(segment, row), arithmetic.decode(sums));
        }
    }
};

} // namespace lane
