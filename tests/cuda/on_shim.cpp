// The library's own source, run on the CPU. A second argument switches on a planted bug (plants.cmake).
#include "checks.h"
#include "huge.h"

#include <cstdio>
#include <gpu.cuh>
#include <map>
#include <stack.h>

CUstream_st *machine::stream() { return nullptr; }
uint8_t *machine::allocate(size_t bytes) { return new uint8_t[bytes]; }
void machine::release(uint8_t *memory) { delete[] memory; }
void machine::copy(void *to, const void *from, size_t bytes) { memcpy(to, from, bytes); }
void fibres::fail(const char *what) { ::fail(what); }

namespace {

std::string planted_bug;

// Tiles as large as they get.
void check_large_tiles(Dice &dice) {
    lane::gpu::enough_tiles = 1;
    check_every_operation(1, 100'000, dice);
}

void check_small_tiles(Dice &dice) { check_every_operation(2, 30'000, dice); }

// Enough tiles to look back over several windows, with a word and with two in each slot.
void check_long_look_back(Dice &dice) {
    constexpr size_t bytes = 600'000;
    lane::gpu::enough_tiles = 256;
    Handle cuda(bytes);
    for (const char *name : {"inclusive_sum_u64", "select_flagged_u64"}) {
        const Operation &operation = operation_named(name);
        try_once(operation, cuda, bytes / operation.item_size, Overlap::dst_is_x, dice);
    }
}

// Many orders of a few tiles, where the races between neighbours are.
void try_many_orders(std::initializer_list<const char *> names, int rounds, Dice &dice) {
    constexpr size_t n = 3000;
    Handle cuda(n);
    for (int round = 0; round < rounds; round++)
        for (const char *name : names) try_once(operation_named(name), cuda, n, Overlap::dst_is_x, dice);
}

// A scan writes to the same places whatever sums it is told, so planted bugs give it wrong results and no crash.
void check_scans(Dice &dice) { try_many_orders({"inclusive_sum_u64"}, 60, dice); }

void check_compaction(Dice &dice) {
    try_many_orders({"select_if_u64", "unique_f64", "run_length_encode_u64"}, 20, dice);
}

const std::map<std::string, void (*)(Dice &)> checks = {
    {"refusals", check_refusals},
    {"small_tiles", check_small_tiles},
    {"large_tiles", check_large_tiles},
    {"long_look_back", check_long_look_back},
    {"scans", check_scans},
    {"compaction", check_compaction},
    {"huge", check_huge},
    {"float_sums", [](Dice &dice) { check_float_sums(200'000, 5, dice); }},
    {"epoch_wrap", [](Dice &dice) { check_epoch_wrap(10'000, 1, dice); }},
};

} // namespace

bool fibres::is_planted(const char *bug) { return planted_bug == bug; }

int main(int argc, char **argv) {
    if (argc < 2 || !checks.count(argv[1])) {
        fprintf(stderr, "usage: %s CHECK [PLANTED_BUG]\n", argv[0]);
        return 2;
    }
    if (argc > 2) planted_bug = argv[2];
    uint64_t seed = choose_seed();
    Dice dice(seed);
    fibres::seed(seed);
#ifdef FIBRES_UNDER_ASAN
    Array::ends_exactly = true;
#endif
    checks.at(argv[1])(dice);
    return 0;
}
