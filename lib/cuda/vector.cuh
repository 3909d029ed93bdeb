// Sixteen bytes of items in one thread's registers.
#pragma once

#include <cstring>
#include <gpu.cuh>
#include <type_traits>

namespace lane {

struct alignas(16) Vector {
    uint32_t word[4];
};

constexpr uint32_t vector_bytes = sizeof(Vector);

template <class Item>
constexpr uint32_t vector_items = vector_bytes / sizeof(Item);

// The unsigned type as wide as T. Kernels that only move items see nothing else, so types of one width share them.
template <class T>
using BitsOf = std::conditional_t<
    sizeof(T) <= 2, std::conditional_t<sizeof(T) == 1, uint8_t, uint16_t>,
    std::conditional_t<sizeof(T) == 4, uint32_t, std::conditional_t<sizeof(T) == 8, uint64_t, Vector>>>;

template <class To, class From>
LANE_HOST_DEVICE To bit_cast(From from) {
    static_assert(sizeof(To) == sizeof(From));
    To to;
    memcpy(&to, &from, sizeof to);
    return to;
}

// The address is aligned for T.
template <class T>
LANE_DEVICE T load(const uint8_t *address) {
    return *reinterpret_cast<const T *>(address);
}

template <class T>
LANE_DEVICE void store(uint8_t *address, T value) {
    *reinterpret_cast<T *>(address) = value;
}

// For items no wider than a word: the word that holds item i, and the item's lowest bit in it.
template <class Bits>
LANE_DEVICE uint32_t word_of(const Vector &vector, uint32_t i) {
    return vector.word[i * sizeof(Bits) / 4];
}

template <class Bits>
LANE_DEVICE uint32_t shift_of(uint32_t i) {
    return i * sizeof(Bits) % 4 * 8;
}

// A word full of one narrow item.
template <class Bits>
constexpr LANE_HOST_DEVICE uint32_t repeated(Bits item) {
    return item * (sizeof(Bits) == 1 ? 0x01010101U : 0x00010001U);
}

template <class Bits>
LANE_DEVICE Bits item_at(const Vector &vector, uint32_t i) {
    if constexpr (sizeof(Bits) == 16)
        return vector;
    else if constexpr (sizeof(Bits) == 8)
        return uint64_t{vector.word[2 * i + 1]} << 32 | vector.word[2 * i];
    else
        return static_cast<Bits>(word_of<Bits>(vector, i) >> shift_of<Bits>(i));
}

// Item i is zero beforehand.
template <class Bits>
LANE_DEVICE void put_item(Vector &vector, uint32_t i, Bits item) {
    if constexpr (sizeof(Bits) == 8) {
        vector.word[2 * i] = static_cast<uint32_t>(item);
        vector.word[2 * i + 1] = static_cast<uint32_t>(item >> 32);
    } else {
        vector.word[i * sizeof(Bits) / 4] |= uint32_t{item} << shift_of<Bits>(i);
    }
}

template <class Bits, class Item>
LANE_DEVICE Vector vector_of(Item item) {
    Vector vector = {};
    for (uint32_t i = 0; i < vector_items<Bits>; i++) put_item<Bits>(vector, i, item(i));
    return vector;
}

// The vector that starts `offset` bytes after an aligned address. It may read up to 15 bytes more at either end.
LANE_DEVICE Vector load_unaligned(const uint8_t *aligned, uint32_t offset) {
    const uint8_t *first = aligned + (offset & ~15U);
    Vector low = load<Vector>(first);
    if (offset % 16 == 0) return low;

    // Registers cannot be indexed, so the words move down in two conditional steps.
    Vector high = load<Vector>(first + 16);
    uint32_t word[8] = {low.word[0],  low.word[1],  low.word[2],  low.word[3],
                        high.word[0], high.word[1], high.word[2], high.word[3]};
    for (int i = 0; i < 6; i++) word[i] = offset & 8 ? word[i + 2] : word[i];
    for (int i = 0; i < 5; i++) word[i] = offset & 4 ? word[i + 1] : word[i];
    for (int i = 0; i < 4; i++) low.word[i] = gpu::funnel_shift(word[i], word[i + 1], offset * 8);
    return low;
}

} // namespace lane
