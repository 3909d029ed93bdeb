#include "cub_call.cuh"

#include <cub/device/device_scan.cuh>
#include <limits>

namespace bench {

template <class T>
bool CubScan<T>::inclusive_sum(const Problem &p) {
    CALL_CUB(p, cub::DeviceScan::InclusiveSum, p.items<T>(), p.results<T>(), narrow_size(p));
}

template <class T>
bool CubScan<T>::exclusive_max(const Problem &p) {
    using Limits = std::numeric_limits<T>;
    T identity = Limits::has_infinity ? -Limits::infinity() : Limits::min();
    CALL_CUB(p, cub::DeviceScan::ExclusiveScan, p.items<T>(), p.results<T>(), cuda::maximum<>{}, identity,
             narrow_size(p));
}

template struct CubScan<int8_t>;
template struct CubScan<int16_t>;
template struct CubScan<int32_t>;
template struct CubScan<int64_t>;
template struct CubScan<float>;
template struct CubScan<double>;

} // namespace bench
