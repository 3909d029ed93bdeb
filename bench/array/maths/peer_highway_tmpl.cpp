/* Peer: Highway's maths, inlined. It is accurate over part of each function's domain, which holds the workloads. */
#include "peer_vectors.h"

#include <hwy/contrib/math/math-inl.h>
#include <hwy/highway.h>

namespace hn = hwy::HWY_NAMESPACE;
using tag = hn::ScalableTag<elem>;

#define FROM_HIGHWAY(name, Name)                                                                                       \
    static inline vec peer_##name(vec x) { return hn::Name(tag(), hn::Vec<tag>{x}).raw; }                              \
    OF_ONE(name, peer_##name)

#if HWY_MAJOR > 1 || HWY_MINOR >= 3
#define FROM_HIGHWAY_OF_TWO(name, Name)                                                                                \
    static inline vec peer_##name(vec x, vec y) { return hn::Name(tag(), hn::Vec<tag>{x}, hn::Vec<tag>{y}).raw; }      \
    OF_TWO(name, peer_##name)

FROM_HIGHWAY(exp2, Exp2)
FROM_HIGHWAY_OF_TWO(atan2, Atan2)
FROM_HIGHWAY_OF_TWO(hypot, Hypot)

void NAME(sincos)(elem *sines, elem *cosines, const elem *x, size_t n) {
    EACH_VECTOR({
        hn::Vec<tag> sine, cosine;
        hn::SinCos(tag(), hn::Vec<tag>{GET(x)}, sine, cosine);
        PUT(sines, sine.raw), PUT(cosines, cosine.raw);
    });
}
#endif

/* clang-format off */
FROM_HIGHWAY(exp, Exp) FROM_HIGHWAY(expm1, Expm1)
FROM_HIGHWAY(log, Log) FROM_HIGHWAY(log2, Log2) FROM_HIGHWAY(log10, Log10) FROM_HIGHWAY(log1p, Log1p)
FROM_HIGHWAY(sin, Sin) FROM_HIGHWAY(cos, Cos) FROM_HIGHWAY(asin, Asin) FROM_HIGHWAY(acos, Acos) FROM_HIGHWAY(atan, Atan)
FROM_HIGHWAY(sinh, Sinh) FROM_HIGHWAY(tanh, Tanh)
FROM_HIGHWAY(asinh, Asinh) FROM_HIGHWAY(acosh, Acosh) FROM_HIGHWAY(atanh, Atanh)
    /* clang-format on */
