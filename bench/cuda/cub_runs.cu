#include "cub_call.cuh"

#include <cub/device/device_run_length_encode.cuh>
#include <cub/device/device_select.cuh>

namespace bench {

template <class T>
bool CubRuns<T>::unique(const Problem &p) {
    CALL_CUB(p, cub::DeviceSelect::Unique, p.items<T>(), p.results<T>(), p.count, p.n);
}

template <class T>
bool CubRuns<T>::encode(const Problem &p) {
    CALL_CUB(p, cub::DeviceRunLengthEncode::Encode, p.items<T>(), p.results<T>(), p.second_results<uint64_t>(), p.count,
             narrow_size(p));
}

template struct CubRuns<int8_t>;
template struct CubRuns<int16_t>;
template struct CubRuns<int32_t>;
template struct CubRuns<int64_t>;

} // namespace bench
