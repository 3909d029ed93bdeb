// Each operation and type that is timed, with the library's call and CUB's.
#pragma once

#include "problem.h"

#include <vector>

namespace bench {

// What an operation reads and writes.
enum class Kind { scan, select, select_in_place, indices, partition, unique, run_lengths };

struct Operation {
    const char *name, *type;
    size_t item_size;
    Kind kind;
    bool reads_flags;
    bool rounds; // so the two results may differ
    Call *lane, *cub;
};

std::vector<Operation> operations();

} // namespace bench
