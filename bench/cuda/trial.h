// One operation on one input: what it computes, and how long it takes.
#pragma once

#include "operations.h"
#include "rig.h"

#include <array>

namespace bench {

class Trial {
  public:
    // The count, and digests of the two destinations.
    using Result = std::array<uint64_t, 3>;

    Trial(const Operation &timed, size_t n, double share)
        : operation(timed), problem(prepare({n, timed.item_size, share, is(Kind::unique) || is(Kind::run_lengths)})) {}

    double time(Call *call) const {
        if (is(Kind::select_in_place)) copy_items(problem, item_bytes());
        return time_call(call, problem);
    }

    // CUB keeps the rejected items elsewhere, so those are left to the tests.
    Result result(Call *call) const {
        poison_results(problem, result_bytes(problem.n), length_bytes(problem.n));
        time(call);
        uint64_t count = is(Kind::scan) ? problem.n : read_count(problem);
        if (count > problem.n) return {count, 0, 0};
        return {count, digest(problem.dst, result_bytes(count)), digest(problem.second, length_bytes(count))};
    }

    // The least that must be read and written.
    size_t traffic(uint64_t count) const {
        size_t written = is(Kind::partition) ? item_bytes() : result_bytes(count) + length_bytes(count);
        return item_bytes() + (operation.reads_flags ? problem.n : 0) + written;
    }

  private:
    const Operation &operation;
    Problem problem;

    bool is(Kind kind) const { return operation.kind == kind; }
    size_t item_bytes() const { return problem.n * operation.item_size; }
    size_t result_bytes(size_t count) const { return count * (is(Kind::indices) ? 8 : operation.item_size); }
    size_t length_bytes(size_t count) const { return is(Kind::run_lengths) ? count * sizeof(uint64_t) : 0; }
};

} // namespace bench
