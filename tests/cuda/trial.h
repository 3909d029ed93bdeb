// One call on one input, at random alignments, held to the oracle.
#pragma once

#include "operations.h"

// Which destination is also a source.
enum class Overlap { none, dst_is_x, second_is_x, dst_is_flags };

bool allows(const Operation &operation, Overlap overlap);

class Trial {
  public:
    Trial(const Operation &tried, Input given, Overlap sharing, Dice &dice);

    Arguments arguments(const lane_cuda &cuda) const;
    void call(const lane_cuda &cuda) const;

    // Puts another input of the same size in the same places.
    void refill(Input given);

    // Every byte of every array: the results, and all else as it was.
    void verify() const;

    Bytes dst_contents() const { return array_for_dst().read(); }

  private:
    const Operation &operation;
    Input input;
    Overlap overlap;
    Bytes poison;
    Array x, flags, dst, second, count;

    const Array &array_for_dst() const;
    const Array &array_for_second() const { return overlap == Overlap::second_is_x ? x : second; }
    Bytes poisoned(size_t item_size) const { return {poison.data(), poison.data() + input.n * item_size}; }
    void verify(const char *name, const Array &array, Bytes before, const Output &expected) const;
};

// Makes an input, calls and verifies.
void try_once(const Operation &operation, const lane_cuda &cuda, size_t n, Overlap overlap, Dice &dice);
