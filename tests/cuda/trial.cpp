#include "trial.h"

#include "oracle.h"

#include <algorithm>

namespace {

// Sixteen-byte items need no alignment at all.
size_t any_skew(size_t item_size, Dice &dice) {
    size_t step = item_size % 16 == 0 ? 1 : item_size;
    return dice.chance(0.4) ? 0 : dice.below(16) / step * step;
}

} // namespace

bool allows(const Operation &operation, Overlap overlap) {
    switch (overlap) {
    case Overlap::dst_is_x: return operation.dst_size() == operation.item_size;
    case Overlap::second_is_x: return operation.second_size() == operation.item_size;
    case Overlap::dst_is_flags: return operation.by_flags && operation.dst_size() == 1;
    default: return true;
    }
}

Trial::Trial(const Operation &tried, Input given, Overlap sharing, Dice &dice)
    : operation(tried), input(std::move(given)), overlap(sharing),
      poison(input.n * std::max(operation.dst_size(), operation.second_size()), 0x5b),
      x(input.x, any_skew(operation.item_size, dice)), flags(input.flags, any_skew(1, dice)),
      dst(poisoned(operation.dst_size()), any_skew(operation.dst_size(), dice)),
      second(poisoned(operation.second_size()), any_skew(operation.second_size(), dice)),
      count(Bytes(sizeof(uint64_t), 0xff)) {}

const Array &Trial::array_for_dst() const {
    return overlap == Overlap::dst_is_x ? x : overlap == Overlap::dst_is_flags ? flags : dst;
}

Arguments Trial::arguments(const lane_cuda &cuda) const {
    return {&cuda,
            array_for_dst().data(),
            array_for_second().data(),
            count.data(),
            x.data(),
            flags.data(),
            input.test,
            input.value,
            input.n};
}

void Trial::call(const lane_cuda &cuda) const {
    if (operation.call(arguments(cuda)) != LANE_OK)
        fail(std::string("the call was refused: ") + lane_cuda_last_error());
}

void Trial::refill(Input given) {
    input = std::move(given);
    x.write(input.x);
    if (operation.by_flags) flags.write(input.flags);
    dst.write(poisoned(operation.dst_size()));
    second.write(poisoned(operation.second_size()));
}

void Trial::verify() const {
    Output expected = operation.expect(operation, input);
    if (!operation.is_scan()) require(item<uint64_t>(count.read(), 0) == expected.count, "wrong count");
    verify("x", x, input.x, expected);
    verify("flags", flags, input.flags, expected);
    verify("dst", dst, poisoned(operation.dst_size()), expected);
    verify("the second destination", second, poisoned(operation.second_size()), expected);
}

void Trial::verify(const char *name, const Array &array, Bytes before, const Output &expected) const {
    Bytes found = array.read(), wanted = std::move(before);
    if (&array == &array_for_dst()) std::copy(expected.dst.begin(), expected.dst.end(), wanted.begin());
    if (&array == &array_for_second()) std::copy(expected.second.begin(), expected.second.end(), wanted.begin());
    if (operation.is_scan()) {
        operation.unify_nans(found);
        operation.unify_nans(wanted);
    }
    if (found == wanted) return;
    auto at = std::mismatch(found.begin(), found.end(), wanted.begin()).first - found.begin();
    fail("wrong byte " + std::to_string(at) + " of " + name);
}

void try_once(const Operation &operation, const lane_cuda &cuda, size_t n, Overlap overlap, Dice &dice) {
    doing = operation.name + ", n " + std::to_string(n) + ", overlap " + std::to_string(static_cast<int>(overlap));
    Trial trial(operation, operation.make_input(operation, n, dice), overlap, dice);
    trial.call(cuda);
    trial.verify();
}
