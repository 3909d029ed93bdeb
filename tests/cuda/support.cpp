#include "support.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>

constexpr size_t guard_bytes = 32;
constexpr uint8_t guard_pattern = 0xa5;

void fail(const std::string &what) {
    fprintf(stderr, "FAILED: %s\n  in %s\n", what.c_str(), doing.c_str());
    _Exit(EXIT_FAILURE);
}

void skip(const std::string &why) {
    constexpr int skip_return_code = 77;
    fprintf(stderr, "SKIPPED: %s\n", why.c_str());
    _Exit(skip_return_code);
}

Array::Array(const Bytes &contents, size_t skew)
    : offset(guard_bytes + skew), size(contents.size()), total(offset + size + (ends_exactly ? 0 : guard_bytes)),
      memory(machine::allocate(total)) {
    Bytes whole(total, guard_pattern);
    std::copy(contents.begin(), contents.end(), whole.data() + offset);
    machine::copy(memory, whole.data(), total);
}

Bytes Array::read() const {
    Bytes whole(total);
    machine::copy(whole.data(), memory, total);
    uint8_t *begin = whole.data() + offset, *end = begin + size;
    auto intact = [](uint8_t byte) { return byte == guard_pattern; };
    require(std::all_of(whole.data(), begin, intact) && std::all_of(end, whole.data() + total, intact),
            "wrong bytes outside an array");
    return {begin, end};
}

Handle::Handle(size_t n) : lane_cuda(), memory(Bytes(lane_cuda_scratch_size(n), 0x80)) {
    require(lane_cuda_init(this, machine::stream(), memory.data(), lane_cuda_scratch_size(n)) == LANE_OK, "no handle");
}
