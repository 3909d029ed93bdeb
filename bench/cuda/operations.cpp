#include "operations.h"

#include <type_traits>

namespace bench {
namespace {

template <class T, auto Function>
bool scan(const Problem &p) {
    return Function(&p.cuda, p.results<T>(), p.items<T>(), p.n) == LANE_OK;
}

template <class T, auto Function, class Result = T>
bool select_by_test(const Problem &p) {
    return Function(&p.cuda, p.results<Result>(), p.count, p.items<T>(), LANE_LESS, 0, p.n) == LANE_OK;
}

template <class T, auto Function>
bool select_in_place(const Problem &p) {
    return Function(&p.cuda, p.results<T>(), p.count, p.results<T>(), LANE_LESS, 0, p.n) == LANE_OK;
}

template <class T, auto Function>
bool select_by_flags(const Problem &p) {
    return Function(&p.cuda, p.results<T>(), p.count, p.items<T>(), p.flags, p.n) == LANE_OK;
}

template <class T, auto Function>
bool partition_by_test(const Problem &p) {
    return Function(&p.cuda, p.results<T>(), p.second_results<T>(), p.count, p.items<T>(), LANE_LESS, 0, p.n) ==
           LANE_OK;
}

template <class T, auto Function>
bool partition_by_flags(const Problem &p) {
    return Function(&p.cuda, p.results<T>(), p.second_results<T>(), p.count, p.items<T>(), p.flags, p.n) == LANE_OK;
}

template <class T, auto Function>
bool unique(const Problem &p) {
    return Function(&p.cuda, p.results<T>(), p.count, p.items<T>(), p.n) == LANE_OK;
}

template <class T, auto Function>
bool encode(const Problem &p) {
    return Function(&p.cuda, p.results<T>(), p.second_results<uint64_t>(), p.count, p.items<T>(), p.n) == LANE_OK;
}

} // namespace

// clang-format off
#define ANY_TYPE(type, T) \
    {"select_if", #type, sizeof(T), Kind::select, false, false, \
     select_by_test<T, lane_cuda_select_if_##type>, CubSelect<T>::by_test}, \
    {"inclusive_sum", #type, sizeof(T), Kind::scan, false, std::is_floating_point_v<T>, \
     scan<T, lane_cuda_inclusive_sum_##type>, CubScan<T>::inclusive_sum}, \
    {"exclusive_max", #type, sizeof(T), Kind::scan, false, false, \
     scan<T, lane_cuda_exclusive_max_##type>, CubScan<T>::exclusive_max}

#define INTEGER_TYPE(type, T) \
    ANY_TYPE(type, T), \
    {"select_flagged", #type, sizeof(T), Kind::select, true, false, \
     select_by_flags<T, lane_cuda_select_flagged_##type>, CubSelect<T>::by_flags}, \
    {"select_in_place", #type, sizeof(T), Kind::select_in_place, false, false, \
     select_in_place<T, lane_cuda_select_if_##type>, CubSelect<T>::in_place}, \
    {"select_indices_if", #type, sizeof(T), Kind::indices, false, false, \
     select_by_test<T, lane_cuda_select_indices_if_##type, uint64_t>, CubSelect<T>::indices}, \
    {"partition_if", #type, sizeof(T), Kind::partition, false, false, \
     partition_by_test<T, lane_cuda_partition_if_##type>, CubPartition<T>::by_test}, \
    {"partition_flagged", #type, sizeof(T), Kind::partition, true, false, \
     partition_by_flags<T, lane_cuda_partition_flagged_##type>, CubPartition<T>::by_flags}, \
    {"unique", #type, sizeof(T), Kind::unique, false, false, \
     unique<T, lane_cuda_unique_##type>, CubRuns<T>::unique}, \
    {"run_length_encode", #type, sizeof(T), Kind::run_lengths, false, false, \
     encode<T, lane_cuda_run_length_encode_##type>, CubRuns<T>::encode}

std::vector<Operation> operations() {
    return {
        INTEGER_TYPE(i8, int8_t), INTEGER_TYPE(i16, int16_t), INTEGER_TYPE(i32, int32_t), INTEGER_TYPE(i64, int64_t),
        ANY_TYPE(f32, float), ANY_TYPE(f64, double),
        {"select_flagged", "b128", 16, Kind::select, true, false,
         select_by_flags<void, lane_cuda_select_flagged_b128>, CubSelect<__int128>::by_flags},
    };
}
// clang-format on

} // namespace bench
