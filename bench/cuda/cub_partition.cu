// CUB puts the rejected items at the far end of the one destination, in reverse. That moves as many bytes.
#include "cub_call.cuh"

#include <cub/device/device_partition.cuh>

namespace bench {

template <class T>
bool CubPartition<T>::by_test(const Problem &p) {
    CALL_CUB(p, cub::DevicePartition::If, p.items<T>(), p.results<T>(), p.count, narrow_size(p), IsNegative{});
}

template <class T>
bool CubPartition<T>::by_flags(const Problem &p) {
    CALL_CUB(p, cub::DevicePartition::Flagged, p.items<T>(), reinterpret_cast<bool *>(p.flags), p.results<T>(), p.count,
             narrow_size(p));
}

template struct CubPartition<int8_t>;
template struct CubPartition<int16_t>;
template struct CubPartition<int32_t>;
template struct CubPartition<int64_t>;

} // namespace bench
