// The C interface: scans.
#include "plan.cuh"
#include "scan.cuh"

namespace lane {
namespace {

enum class Kind { inclusive, exclusive };

template <class Arithmetic, class T>
lane_status scan(const lane_cuda *cuda, T *dst, const T *x, size_t n, Kind kind, Arithmetic arithmetic, T identity) {
    Scan<Arithmetic> job = {as_bytes(dst), as_bytes(x), arithmetic, bit_cast<BitsOf<T>>(identity),
                            kind == Kind::inclusive};
    return run(cuda, job, n);
}

template <class T>
lane_status scan_sum(const lane_cuda *cuda, T *dst, const T *x, size_t n, Kind kind) {
    using Sum = std::conditional_t<std::is_floating_point_v<T>, FloatSum<T>, IntegerSum<BitsOf<T>>>;
    return scan(cuda, dst, x, n, kind, Sum{}, T{0});
}

template <class T>
using ExtremeOf = Extreme<BitsOf<T>, std::is_floating_point_v<T>>;

template <class T>
constexpr BitsOf<T> ascending_flip = std::is_signed_v<T> ? ExtremeOf<T>::sign : 0;

template <class T>
lane_status scan_min(const lane_cuda *cuda, T *dst, const T *x, size_t n, Kind kind) {
    using Limits = std::numeric_limits<T>;
    ExtremeOf<T> least = {static_cast<BitsOf<T>>(~ascending_flip<T>)};
    return scan(cuda, dst, x, n, kind, least, Limits::has_infinity ? Limits::infinity() : Limits::max());
}

template <class T>
lane_status scan_max(const lane_cuda *cuda, T *dst, const T *x, size_t n, Kind kind) {
    using Limits = std::numeric_limits<T>;
    ExtremeOf<T> greatest = {ascending_flip<T>};
    return scan<ExtremeOf<T>, T>(cuda, dst, x, n, kind, greatest,
                                 Limits::has_infinity ? -Limits::infinity() : Limits::min());
}

} // namespace
} // namespace lane

#define LANE_SCAN(kind, operation, suffix, T)                                                                          \
    lane_status lane_cuda_##kind##_##operation##_##suffix(const lane_cuda *cuda, T *dst, const T *x, size_t n) {       \
        return lane::scan_##operation(cuda, dst, x, n, lane::Kind::kind);                                              \
    }

#define LANE_TYPE(suffix, T)                                                                                           \
    LANE_SCAN(inclusive, sum, suffix, T)                                                                               \
    LANE_SCAN(exclusive, sum, suffix, T)                                                                               \
    LANE_SCAN(inclusive, min, suffix, T)                                                                               \
    LANE_SCAN(exclusive, min, suffix, T)                                                                               \
    LANE_SCAN(inclusive, max, suffix, T)                                                                               \
    LANE_SCAN(exclusive, max, suffix, T)
#include "types.def"
