// Highway's CopyIf, compiled for each target that the table names. Only its headers are needed.
#include "peers.h"

#ifndef ZEN4_TARGET
#define ZEN4_TARGET (1LL << 6) // HWY_AVX3_ZEN4, which older versions lack
#define HWY_WANT_AVX3_DL
#define HWY_DISABLED_TARGETS (~(HWY_AVX2 | HWY_AVX3_DL | ZEN4_TARGET | HWY_SCALAR | HWY_EMU128))
#endif

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "peer_highway.cpp"
#include <hwy/foreach_target.h>

#include <hwy/contrib/algo/copy-inl.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace peer::HWY_NAMESPACE {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
struct IsLess {
    T value;
    template <class D, class V>
    HWY_INLINE auto operator()(D d, V items) const {
        return hn::Lt(items, hn::Set(d, value));
    }
};

template <class T>
HWY_FLATTEN size_t select_if(const call *c) {
    T *dst = static_cast<T *>(c->dst);
    return hn::CopyIf(hn::ScalableTag<T>(), static_cast<const T *>(c->x), c->n, dst, IsLess<T>{value_of<T>(c)}) - dst;
}

} // namespace peer::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE

peer_function *find_highway(const routine *r, highway_target target) {
    if (!is_select_if(r)) return nullptr;
    return for_type_of(r, [target](auto item) -> peer_function * {
        using T = decltype(item);
#if HWY_TARGETS & HWY_AVX2
        if (target == HIGHWAY_AVX2) return peer::N_AVX2::select_if<T>;
#endif
#if HWY_TARGETS & HWY_AVX3_DL
        if (target == HIGHWAY_AVX3_DL) return peer::N_AVX3_DL::select_if<T>;
#endif
#if HWY_TARGETS & ZEN4_TARGET
        if (target == HIGHWAY_AVX3_ZEN4 && __builtin_cpu_supports("avx512bf16")) return peer::N_AVX3_ZEN4::select_if<T>;
#endif
        return nullptr;
    });
}

const char *highway_version(void) { return HWY_STR(HWY_MAJOR) "." HWY_STR(HWY_MINOR) "." HWY_STR(HWY_PATCH); }

#endif
