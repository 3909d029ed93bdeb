#include "operations.h"

#include "inputs.h"

namespace {

using Call = lane_status (*)(const Arguments &);

template <class T>
Operation scan(const char *name, Call call, Family family, bool exclusive) {
    return {name, family, exclusive, false, sizeof(T), call, make_scan_input<T>, expect_scan<T>, unify_nans<T>};
}

template <class T>
Operation selection(const char *name, Call call, Family family, bool by_flags) {
    return {name, family, false, by_flags, sizeof(T), call, make_selection_input<T>, expect_selection<T>, nullptr};
}

} // namespace

// clang-format off
#define CALL(name, ...) #name, [](const Arguments &a) { return lane_cuda_##name(a.cuda, __VA_ARGS__, a.n); }
#define TEST(T) a.test, item<T>(a.value, 0)

#define SCANS(family, type, T) \
    scan<T>(CALL(inclusive_##family##_##type, a.dst, a.x), Family::family, false), \
    scan<T>(CALL(exclusive_##family##_##type, a.dst, a.x), Family::family, true)

#define BY_FLAGS(type, T) \
    selection<T>(CALL(select_flagged_##type, a.dst, a.count, a.x, a.flags), Family::select, true), \
    selection<T>(CALL(partition_flagged_##type, a.dst, a.second, a.count, a.x, a.flags), Family::partition, true)

#define LANE_TYPE(type, T) \
    SCANS(sum, type, T), SCANS(min, type, T), SCANS(max, type, T), BY_FLAGS(type, T), \
    selection<T>(CALL(select_if_##type, a.dst, a.count, a.x, TEST(T)), Family::select, false), \
    selection<T>(CALL(select_indices_if_##type, a.dst, a.count, a.x, TEST(T)), Family::indices, false), \
    selection<T>(CALL(partition_if_##type, a.dst, a.second, a.count, a.x, TEST(T)), Family::partition, false), \
    selection<T>(CALL(unique_##type, a.dst, a.count, a.x), Family::unique, false), \
    selection<T>(CALL(run_length_encode_##type, a.dst, a.second, a.count, a.x), Family::run_lengths, false),

const std::vector<Operation> &operations() {
    static const std::vector<Operation> all = {
#include "../../lib/cuda/types.def"
        BY_FLAGS(b128, Item16),
        selection<uint8_t>(CALL(select_indices_flagged, a.dst, a.count, a.flags), Family::indices, true),
    };
    return all;
}
// clang-format on

const Operation &operation_named(const std::string &name) {
    for (const Operation &operation : operations())
        if (operation.name == name) return operation;
    fail("there is no operation " + name);
}
