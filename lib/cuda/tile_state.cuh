// The scratch memory: a ticket counter, then one slot for each tile, in which it tells later tiles its sums.
#pragma once

#include "vector.cuh"

namespace lane {

// A word is status, epoch and payload. The epoch numbers the calls, so what an earlier call left reads as pending,
// and nothing needs zeroing in between.
constexpr uint32_t epoch_bits = 22;
constexpr uint32_t payload_bits = 40;
constexpr uint32_t epoch_mask = (1U << epoch_bits) - 1;
constexpr uint64_t payload_mask = (uint64_t{1} << payload_bits) - 1;

enum class Status : uint32_t {
    pending,
    total,    // the value covers this tile alone
    inclusive // the value covers this tile and all before it
};

LANE_DEVICE uint64_t pack(Status status, uint32_t epoch, uint64_t payload) {
    return static_cast<uint64_t>(status) << 62 | uint64_t{epoch} << payload_bits | payload;
}

LANE_DEVICE uint32_t epoch_of(uint64_t word) { return word >> payload_bits & epoch_mask; }

LANE_DEVICE Status status_of(uint64_t word, uint32_t epoch) {
    return epoch_of(word) == epoch ? static_cast<Status>(word >> 62) : Status::pending;
}

struct Ticket {
    uint32_t tile, epoch;
};

struct Scratch {
    // The counter has a cache line to itself, so that polling does not hold up tickets.
    static constexpr size_t header_words = 16;
    static constexpr size_t slot_words = 2;

    uint64_t *words;
    uint32_t slots;

    static constexpr size_t bytes_for(size_t slots) { return (header_words + slots * slot_words) * sizeof(uint64_t); }
    static constexpr size_t slots_in(size_t bytes) { return (bytes / sizeof(uint64_t) - header_words) / slot_words; }

    LANE_DEVICE uint64_t *slot(uint32_t tile) const { return words + header_words + tile * slot_words; }

    // Tiles go out in the order in which blocks start, so a tile only ever waits for blocks that are running.
    // The counter holds the epoch too, and the last ticket advances it. The host therefore passes nothing that
    // changes from call to call, and a captured graph can be replayed.
    LANE_DEVICE Ticket draw(uint32_t tiles) const {
        uint64_t counter = gpu::fetch_increment(words);
        Ticket ticket = {static_cast<uint32_t>(counter), epoch_of(counter)};
        if (ticket.tile == tiles - 1) {
            gpu::store_relaxed(words, pack(Status::pending, (ticket.epoch + 1) & epoch_mask, 0));
        }
        return ticket;
    }

    // A word must not last until its epoch comes round again. So each call takes its turn at the slots whose number
    // is its epoch modulo half the cycle, and zeroes the words there that it does not write anyway.
    LANE_DEVICE void sweep(uint32_t epoch, uint32_t tiles, uint32_t words_in_use) const {
        constexpr uint32_t period = (epoch_mask + 1) / 2;
        LANE_UNROLL(1)
        for (uint32_t tile = epoch % period; tile < slots; tile += period)
            for (uint32_t i = 0; i < slot_words; i++)
                if (tile >= tiles || i >= words_in_use) gpu::store_relaxed(slot(tile) + i, 0);
    }
};

struct PayloadPair {
    uint64_t first, second;
};

// Status and value share a word, so a reader never sees one without the other, and relaxed accesses are enough.
// A Value of more than 40 bits takes two such words. A tile writes each status once in an epoch, so two words that
// agree in status and epoch belong together, in whichever order they arrived.
template <class Value, uint32_t Bits = 8 * sizeof(Value)>
struct PackedState {
    static constexpr uint32_t words = Bits <= payload_bits ? 1 : 2;

    uint64_t word[words]; // zeros are pending

    static LANE_DEVICE void publish(const Scratch &scratch, uint32_t tile, uint32_t epoch, Status status, Value value) {
        uint64_t *slot = scratch.slot(tile);
        PayloadPair payloads = split(value);
        gpu::store_relaxed(slot, pack(status, epoch, payloads.first));
        if (words == 2) gpu::store_relaxed(slot + 1, pack(status, epoch, payloads.second));
    }

    static LANE_DEVICE PackedState load(const Scratch &scratch, uint32_t tile) {
        PackedState state;
        for (uint32_t i = 0; i < words; i++) state.word[i] = gpu::load_relaxed(scratch.slot(tile) + i);
        return state;
    }

    LANE_DEVICE Status status(uint32_t epoch) const {
        bool torn = (word[0] ^ word[words - 1]) >> payload_bits != 0;
        return torn ? Status::pending : status_of(word[0], epoch);
    }

    LANE_DEVICE Value value() const { return join({word[0] & payload_mask, word[words - 1] & payload_mask}); }

  private:
    static LANE_DEVICE PayloadPair split(Value value) {
        if constexpr (sizeof(Value) == sizeof(PayloadPair)) {
            return bit_cast<PayloadPair>(value);
        } else {
            uint64_t bits = bit_cast<BitsOf<Value>>(value);
            return {words == 1 ? bits : bits & payload_mask, bits >> payload_bits};
        }
    }

    static LANE_DEVICE Value join(PayloadPair payloads) {
        if constexpr (sizeof(Value) == sizeof(PayloadPair)) {
            return bit_cast<Value>(payloads);
        } else {
            uint64_t high = words == 2 ? payloads.second << payload_bits : 0;
            return bit_cast<Value>(static_cast<BitsOf<Value>>(high | payloads.first));
        }
    }
};

} // namespace lane
