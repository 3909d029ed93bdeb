// The C interface: select, partition, unique and run-length encoding. Each pairs a selector with an output.
#include "plan.cuh"
#include "select.cuh"

namespace lane {
namespace {

template <class Bits, class Selector, class Output>
lane_status select(const lane_cuda *cuda, const void *x, size_t n, Selector selector, Output output) {
    return run(cuda, Select<Bits, Selector, Output>{as_bytes(x), selector, output}, n);
}

template <class Bits>
Values<Bits> values_to(void *dst, uint64_t *count) {
    return {{count}, as_bytes(dst)};
}

template <class Bits>
Partition<Bits> partition_to(void *selected, void *rejected, uint64_t *count) {
    return {values_to<Bits>(selected, count), as_bytes(rejected)};
}

} // namespace
} // namespace lane

using namespace lane;

#define LANE_BY_FLAGS(suffix, T, Bits)                                                                                 \
    lane_status lane_cuda_select_flagged_##suffix(const lane_cuda *cuda, T *dst, uint64_t *count, const T *x,          \
                                                  const uint8_t *flags, size_t n) {                                    \
        return select<Bits>(cuda, x, n, Flagged<Bits>{flags}, values_to<Bits>(dst, count));                            \
    }                                                                                                                  \
    lane_status lane_cuda_partition_flagged_##suffix(const lane_cuda *cuda, T *selected, T *rejected, uint64_t *count, \
                                                     const T *x, const uint8_t *flags, size_t n) {                     \
        return select<Bits>(cuda, x, n, Flagged<Bits>{flags}, partition_to<Bits>(selected, rejected, count));          \
    }

#define LANE_BY_TEST(suffix, T, Bits)                                                                                  \
    lane_status lane_cuda_select_if_##suffix(const lane_cuda *cuda, T *dst, uint64_t *count, const T *x,               \
                                             lane_test test, T value, size_t n) {                                      \
        return select<Bits>(cuda, x, n, Test<T>(test, value), values_to<Bits>(dst, count));                            \
    }                                                                                                                  \
    lane_status lane_cuda_select_indices_if_##suffix(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,            \
                                                     const T *x, lane_test test, T value, size_t n) {                  \
        return select<Bits>(cuda, x, n, Test<T>(test, value), Indices<Bits>{{count}, dst});                            \
    }                                                                                                                  \
    lane_status lane_cuda_partition_if_##suffix(const lane_cuda *cuda, T *selected, T *rejected, uint64_t *count,      \
                                                const T *x, lane_test test, T value, size_t n) {                       \
        return select<Bits>(cuda, x, n, Test<T>(test, value), partition_to<Bits>(selected, rejected, count));          \
    }

#define LANE_BY_RUNS(suffix, T, Bits)                                                                                  \
    lane_status lane_cuda_unique_##suffix(const lane_cuda *cuda, T *dst, uint64_t *count, const T *x, size_t n) {      \
        return select<Bits>(cuda, x, n, RunHeadsOf<T>{}, values_to<Bits>(dst, count));                                 \
    }                                                                                                                  \
    lane_status lane_cuda_run_length_encode_##suffix(const lane_cuda *cuda, T *values, uint64_t *lengths,              \
                                                     uint64_t *count, const T *x, size_t n) {                          \
        return select<Bits>(cuda, x, n, RunHeadsOf<T>{}, Runs<Bits>{values_to<Bits>(values, count), lengths, n});      \
    }

#define LANE_TYPE(suffix, T)                                                                                           \
    LANE_BY_FLAGS(suffix, T, BitsOf<T>)                                                                                \
    LANE_BY_TEST(suffix, T, BitsOf<T>)                                                                                 \
    LANE_BY_RUNS(suffix, T, BitsOf<T>)
#include "types.def"

LANE_BY_FLAGS(b128, void, Vector)

lane_status lane_cuda_select_indices_flagged(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                             const uint8_t *flags, size_t n) {
    return lane_cuda_select_indices_if_u8(cuda, dst, count, flags, LANE_NOT_EQUAL, 0, n);
}
