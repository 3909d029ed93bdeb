#include "cub_call.cuh"

#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>

namespace bench {

template <class T>
bool CubSelect<T>::by_test(const Problem &p) {
    CALL_CUB(p, cub::DeviceSelect::If, p.items<T>(), p.results<T>(), p.count, p.n, IsNegative{});
}

template <class T>
bool CubSelect<T>::by_flags(const Problem &p) {
    CALL_CUB(p, cub::DeviceSelect::Flagged, p.items<T>(), reinterpret_cast<bool *>(p.flags), p.results<T>(), p.count,
             p.n);
}

template <class T>
bool CubSelect<T>::in_place(const Problem &p) {
    CALL_CUB(p, cub::DeviceSelect::If, p.results<T>(), p.count, p.n, IsNegative{});
}

template <class T>
bool CubSelect<T>::indices(const Problem &p) {
    CALL_CUB(p, cub::DeviceSelect::FlaggedIf, thrust::counting_iterator<uint64_t>(0), p.items<T>(),
             p.results<uint64_t>(), p.count, p.n, IsNegative{});
}

template struct CubSelect<int8_t>;
template struct CubSelect<int16_t>;
template struct CubSelect<int32_t>;
template struct CubSelect<int64_t>;
template bool CubSelect<float>::by_test(const Problem &);
template bool CubSelect<double>::by_test(const Problem &);
template bool CubSelect<__int128>::by_flags(const Problem &);

} // namespace bench
