#include "checks.h"

#include "oracle.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace {

// Spread over the magnitudes, and often next to a multiple of a row.
size_t any_size(size_t most, Dice &dice) {
    size_t n = 1 + dice.below(most >> (dice.chance(0.5) ? 0 : dice.below(9)) | 1);
    if (n > 1024 && dice.chance(0.3)) n = n / 512 * 512 - 1 + dice.below(3);
    return std::min(n, most);
}

Overlap any_overlap(const Operation &operation, Dice &dice) {
    for (;;) {
        auto overlap = static_cast<Overlap>(dice.below(4));
        if (allows(operation, overlap)) return overlap;
    }
}

void check_refusals_of(const Operation &operation, const Handle &cuda, Dice &dice) {
    doing = "the refusals of " + operation.name;
    Trial trial(operation, operation.make_input(operation, 10, dice), Overlap::none, dice);
    auto refuses = [&](auto spoil) {
        Arguments arguments = trial.arguments(cuda);
        spoil(arguments);
        require(operation.call(arguments) == LANE_BAD_ARGUMENT, "a bad argument was taken");
    };
    auto refuses_to_lose = [&](Pointer Arguments::*pointer, size_t alignment) {
        refuses([&](Arguments &a) { a.*pointer = nullptr; });
        if (alignment % 16 > 1) refuses([&](Arguments &a) { a.*pointer = static_cast<uint8_t *>(a.*pointer) + 1; });
    };
    refuses([](Arguments &a) { a.cuda = nullptr; });
    refuses([](Arguments &a) { a.n = size_t{1} << 24; });
    refuses([](Arguments &a) { a.n = SIZE_MAX; });
    refuses_to_lose(&Arguments::dst, operation.dst_size());
    if (operation.name != "select_indices_flagged") refuses_to_lose(&Arguments::x, operation.item_size);
    if (operation.by_flags) refuses_to_lose(&Arguments::flags, 1);
    if (operation.second_size()) refuses_to_lose(&Arguments::second, operation.second_size());
    if (operation.second_size()) refuses([](Arguments &a) { a.second = a.dst; });
    if (!operation.is_scan()) refuses_to_lose(&Arguments::count, sizeof(uint64_t));
    if (operation.name.find("_if_") != std::string::npos) refuses([](Arguments &a) { a.test = lane_test(6); });
}

template <class T>
void check_float_sum(const char *name, size_t n, int runs, Dice &dice) {
    doing = std::string("the rounding of ") + name;
    Input input = {n, {}, {}, LANE_LESS, {}};
    for (size_t i = 0; i < n; i++) append(input.x, static_cast<T>(dice.fraction() - 0.3));
    Handle cuda(n);
    auto sums_of_first = [&](size_t count) {
        Input part = input;
        part.n = count;
        part.x.resize(count * sizeof(T));
        Trial trial(operation_named(name), part, dice.one_of({Overlap::none, Overlap::dst_is_x}), dice);
        trial.call(cuda);
        return trial.dst_contents();
    };

    Bytes first = sums_of_first(n);
    long double sum = 0, magnitude = 0;
    for (size_t i = 0; i < n; i++) {
        sum += item<T>(input.x, i);
        magnitude += std::abs(item<T>(input.x, i));
        require(std::abs(item<T>(first, i) - sum) <= 32 * std::numeric_limits<T>::epsilon() * magnitude, "wrong sum");
    }
    for (int run = 1; run < runs; run++) {
        Bytes again = sums_of_first(run % 3 == 0 ? any_size(n, dice) : n);
        require(std::equal(again.begin(), again.end(), first.begin()), "wrong bits: two runs differ");
    }
}

// The scratch starts with a counter that has the epoch from bit 40 up.
void set_epoch(const lane_cuda &cuda, uint64_t epoch) {
    uint64_t counter = epoch << 40;
    machine::copy(cuda.scratch, &counter, sizeof counter);
}

uint64_t read_epoch(const lane_cuda &cuda) {
    uint64_t counter;
    machine::copy(&counter, cuda.scratch, sizeof counter);
    return counter >> 40;
}

} // namespace

uint64_t choose_seed() {
    const char *text = getenv("LANE_TEST_SEED");
    uint64_t seed = text ? strtoull(text, nullptr, 0) : 1;
    printf("LANE_TEST_SEED=%" PRIu64 "\n", seed);
    fflush(stdout);
    return seed;
}

void check_every_operation(int rounds, size_t most_bytes, Dice &dice) {
    Handle cuda(most_bytes);
    for (const Operation &operation : operations()) {
        doing = operation.name + " on null arrays";
        Array count(Bytes(sizeof(uint64_t), 0xff));
        require(operation.call({&cuda, {}, {}, count.data(), {}, {}, LANE_LESS, Bytes(8), 0}) == LANE_OK, "refused");
        require(operation.is_scan() || item<uint64_t>(count.read(), 0) == 0, "wrong count");
    }
    for (int round = 0; round < rounds; round++)
        for (const Operation &operation : operations()) {
            size_t n = any_size(most_bytes / operation.item_size, dice);
            try_once(operation, cuda, n, any_overlap(operation, dice), dice);
        }
}

void check_refusals(Dice &dice) {
    Handle cuda(10);
    for (const Operation &operation : operations()) check_refusals_of(operation, cuda, dice);

    doing = "the refusals of lane_cuda_init";
    size_t size = lane_cuda_scratch_size(0);
    Array scratch(Bytes(size + 8));
    lane_cuda spoilt = cuda;
    require(lane_cuda_init(nullptr, nullptr, scratch.data(), size) == LANE_BAD_ARGUMENT, "no handle was needed");
    require(lane_cuda_init(&spoilt, nullptr, nullptr, size) == LANE_BAD_ARGUMENT, "no scratch was needed");
    require(lane_cuda_init(&spoilt, nullptr, scratch.data() + 8, size) == LANE_BAD_ARGUMENT, "misalignment was taken");
    require(lane_cuda_init(&spoilt, nullptr, scratch.data(), size - 1) == LANE_BAD_ARGUMENT, "too little was taken");
    require(lane_cuda_inclusive_sum_u8(&spoilt, nullptr, nullptr, 0) == LANE_BAD_ARGUMENT, "a failed handle was taken");
}

void check_float_sums(size_t n, int runs, Dice &dice) {
    check_float_sum<float>("inclusive_sum_f32", n, runs, dice);
    check_float_sum<double>("inclusive_sum_f64", n / 2, runs, dice);
}

// Four million calls take too long here, so this makes only those that sweep the first words, and those at the wrap.
void check_epoch_wrap(size_t large, size_t small, Dice &dice) {
    constexpr uint64_t cycle = 1 << 22, old_epoch = 100'000, sweeping_calls = 64;
    const Operation &sum = operation_named("inclusive_sum_u64");
    Handle cuda(large);
    for (int round = 0; round < 4; round++) {
        set_epoch(cuda, old_epoch);
        try_once(sum, cuda, large, Overlap::none, dice);
        set_epoch(cuda, cycle - 2);
        for (uint64_t call = 0; call < 2 + sweeping_calls; call++)
            try_once(operation_named("inclusive_sum_u32"), cuda, small, Overlap::none, dice);
        require(read_epoch(cuda) == sweeping_calls, "wrong epoch after the wrap");
    }
}
