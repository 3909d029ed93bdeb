// Which items are kept. A selector turns a lane's vector into a mask, with bit i for item i.
#pragma once

#include "tiles.cuh"

namespace lane {

// Items of one or two bytes are compared a word at a time.
template <class Bits>
struct Packed {
    static constexpr uint32_t per_word = 4 / sizeof(Bits);
    static constexpr uint32_t tops = repeated<Bits>(1U << (8 * sizeof(Bits) - 1));

    // Sets the top bit of each item that is at most its bound. The subtraction compares the lower bits, and cannot
    // borrow from a neighbour.
    static LANE_DEVICE uint32_t at_most(uint32_t items, uint32_t bounds) {
        uint32_t lower_at_most = (bounds | tops) - (items & ~tops);
        return ((~items & bounds) | (~(items ^ bounds) & lower_at_most)) & tops;
    }

    // The product lines the top bits up at the top of the word, from where they are shifted in below the mask.
    static LANE_DEVICE uint32_t prepend(uint32_t top_bits, uint32_t mask) {
        constexpr uint32_t line_up = sizeof(Bits) == 1 ? 0x00204081 : 0x00008001;
        return gpu::funnel_shift(top_bits * line_up, mask, 32 - per_word);
    }
};

// The mask of the items, in the first WordCount words, for which (item ^ key) <= bound.
template <class Bits, int WordCount = 4>
LANE_DEVICE uint32_t mask_at_most(const Vector &vector, Bits key, Bits bound) {
    uint32_t mask = 0;
    if constexpr (sizeof(Bits) < 4) {
        using Word = Packed<Bits>;
        for (int i = WordCount - 1; i >= 0; i--)
            mask = Word::prepend(Word::at_most(vector.word[i] ^ repeated(key), repeated(bound)), mask);
    } else {
        for (uint32_t i = 0; i < vector_items<Bits>; i++)
            mask |= uint32_t{(item_at<Bits>(vector, i) ^ key) <= bound} << i;
    }
    return mask;
}

// Where a selector may look.
struct Place {
    const uint8_t *items;  // the segment's, with room for one more before them
    const uint8_t *buffer; // the selector's own
    uint32_t at;           // the lane's first item, within the segment
    bool is_first_segment;
};

// For selectors that need nothing but the items. Bits of a mask beyond the vector's items mean nothing.
struct ItemsOnly {
    static constexpr uint32_t buffer_row_bytes = 0;
    static LANE_DEVICE const uint8_t *array() { return nullptr; }
    LANE_DEVICE void prefetch(const Segment &) const {}
    LANE_DEVICE void start_reading(const Segment &, const uint8_t *, uint8_t *, uint8_t *) const {}
    LANE_DEVICE void finish_reading(const Segment &, uint8_t *) const {}
};

template <class Bits>
struct Flagged {
    static constexpr uint32_t count = vector_items<Bits>;
    static constexpr uint32_t buffer_row_bytes = warp_lanes * count;

    const uint8_t *flags;

    bool is_valid(size_t n) const { return is_array<uint8_t>(flags, n); }
    LANE_DEVICE const uint8_t *array() const { return flags; }
    LANE_DEVICE void prefetch(const Segment &segment) const { prefetch_range(flags + segment.first, segment.items); }

    LANE_DEVICE void start_reading(const Segment &segment, const uint8_t *, uint8_t *, uint8_t *buffer) const {
        start_read(buffer, flags + segment.first, segment.items);
    }

    LANE_DEVICE void finish_reading(const Segment &segment, uint8_t *buffer) const {
        finish_read(buffer, flags + segment.first, segment.items);
    }

    LANE_DEVICE uint32_t mask(const Vector &, const Place &place) const {
        using LaneFlags = BitsOf<uint8_t[count]>;
        auto bits = load<LaneFlags>(place.buffer + place.at);
        if constexpr (count == 16) {
            return ~mask_at_most<uint8_t>(bits, 0, 0);
        } else {
            Vector padded = {};
            put_item(padded, 0, bits);
            return ~mask_at_most<uint8_t, (count + 3) / 4>(padded, 0, 0);
        }
    }
};

struct AnyTest : ItemsOnly {
    bool is_known;

    explicit AnyTest(lane_test test) : is_known(static_cast<unsigned>(test) <= LANE_GREATER) {}
    bool is_valid(size_t) const { return is_known; }
};

// Every test on integers, signed or not, is (item ^ key) <= bound or its opposite. One kernel serves them all.
template <class Bits>
struct IntegerTest : AnyTest {
    Bits key, bound;
    uint32_t flip;

    template <class T>
    IntegerTest(lane_test test, T value) : AnyTest(test) {
        Bits sign = std::is_signed_v<T> ? Bits{1} << (8 * sizeof(T) - 1) : 0;
        if (test == LANE_EQUAL || test == LANE_NOT_EQUAL)
            key = value;
        else
            key = test == LANE_LESS_EQUAL || test == LANE_GREATER ? sign : ~sign; // ~ reverses the order
        bound = static_cast<Bits>(value) ^ key;
        flip = test == LANE_LESS || test == LANE_GREATER || test == LANE_NOT_EQUAL ? ~0U : 0;
    }

    LANE_DEVICE uint32_t mask(const Vector &vector, const Place &) const {
        return mask_at_most(vector, key, bound) ^ flip;
    }
};

template <class T>
struct FloatTest : AnyTest {
    T value;
    bool less, equal, greater;
    uint32_t flip;

    FloatTest(lane_test test, T compared)
        : AnyTest(test), value(compared), less(test == LANE_LESS || test == LANE_LESS_EQUAL),
          equal(test != LANE_LESS && test != LANE_GREATER), greater(test == LANE_GREATER || test == LANE_GREATER_EQUAL),
          flip(test == LANE_NOT_EQUAL ? ~0U : 0) {}

    LANE_DEVICE uint32_t mask(const Vector &vector, const Place &) const {
        uint32_t mask = 0;
        for (uint32_t i = 0; i < vector_items<T>; i++) {
            T item = bit_cast<T>(item_at<BitsOf<T>>(vector, i));
            mask |= uint32_t{(less && item < value) || (equal && item == value) || (greater && item > value)} << i;
        }
        return mask ^ flip;
    }
};

template <class T>
using Test = std::conditional_t<std::is_floating_point_v<T>, FloatTest<T>, IntegerTest<BitsOf<T>>>;

// The first item of each run of equal ones. T is a float or unsigned.
//
// This looks one item back, into what another warp or tile owns and may be compacting in place. That item's place is
// only written by its owner if nothing up to it was dropped, and then the owner skips the write (outputs.cuh).
template <class T>
struct RunHeads : ItemsOnly {
    using Bits = BitsOf<T>;

    static bool is_valid(size_t) { return true; }

    LANE_DEVICE void start_reading(const Segment &segment, const uint8_t *x, uint8_t *items, uint8_t *) const {
        if (lane_index() == 0 && segment.first > 0 && segment.items > 0)
            store(items - sizeof(T), load<Bits>(x - sizeof(T)));
    }

    LANE_DEVICE uint32_t mask(const Vector &vector, const Place &place) const {
        auto previous = load<Bits>(place.items + place.at * sizeof(T) - sizeof(T));
        return differs_from_previous(vector, previous) | uint32_t{place.is_first_segment && place.at == 0};
    }

  private:
    static LANE_DEVICE uint32_t differs_from_previous(const Vector &vector, Bits previous) {
        if constexpr (sizeof(T) < 4) {
            constexpr uint32_t shift = 32 - 8 * sizeof(T);
            Vector changes;
            for (int i = 0; i < 4; i++) {
                uint32_t below = i == 0 ? uint32_t{previous} << shift : vector.word[i - 1];
                changes.word[i] = vector.word[i] ^ gpu::funnel_shift(below, vector.word[i], shift);
            }
            return ~mask_at_most<Bits>(changes, 0, 0);
        } else {
            uint32_t mask = 0;
            for (uint32_t i = 0; i < vector_items<T>; i++) {
                Bits item = item_at<Bits>(vector, i);
                mask |= uint32_t{bit_cast<T>(item) != bit_cast<T>(previous)} << i;
                previous = item;
            }
            return mask;
        }
    }
};

template <class T>
using RunHeadsOf = RunHeads<std::conditional_t<std::is_floating_point_v<T>, T, BitsOf<T>>>;

} // namespace lane
