/* Peer: Highway's Find and Dot, and loops round its operations. Like the plain loops, it takes no care over NaN or the
 * sign of zero. */
#include "simd/scalars.h"

#include <hwy/contrib/algo/find-inl.h>
#include <hwy/contrib/dot/dot-inl.h>
#include <hwy/highway.h>
#include <lane/lane.h>

namespace hn = hwy::HWY_NAMESPACE;
using elem = ELEM_NAME;
using tag = hn::ScalableTag<elem>;
using vec = hn::Vec<tag>;

#define NAMED(name) NAMED_(name, ELEM_NAME)
#define NAMED_(name, T) NAMED__(name, T)
#define NAMED__(name, T) lane_##name##_##T

template <class Operation>
static void each(elem *dst, const elem *x, const elem *y, size_t n, Operation operation) {
    const size_t lanes = hn::Lanes(tag());
    size_t at = 0;
    for (; at + lanes <= n; at += lanes)
        hn::StoreU(operation(hn::LoadU(tag(), x + at), hn::LoadU(tag(), y + at)), tag(), dst + at);
    if (at == n) return;
    const auto rest = hn::FirstN(tag(), n - at);
    hn::BlendedStore(operation(hn::MaskedLoad(rest, tag(), x + at), hn::MaskedLoad(rest, tag(), y + at)), rest, tag(),
                     dst + at);
}

#define OF_ONE(name, Name)                                                                                             \
    void NAMED(name)(elem * dst, const elem *x, size_t n) {                                                            \
        each(dst, x, x, n, [](vec a, vec) { return hn::Name(a); });                                                    \
    }
#define OF_TWO(name, Name)                                                                                             \
    void NAMED(name)(elem * dst, const elem *x, const elem *y, size_t n) {                                             \
        each(dst, x, y, n, [](vec a, vec b) { return hn::Name(a, b); });                                               \
    }

OF_TWO(add, Add)
OF_TWO(min, Min)
OF_TWO(max, Max)
#if ELEM_BITS > 8
OF_TWO(multiply, Mul)
#endif
#if ELEM_SIGNED || ELEM_FLOAT
OF_ONE(abs, Abs)
OF_ONE(negate, Neg)
#else
OF_ONE(popcount, PopulationCount)
#endif
#if ELEM_BITS <= 16
OF_TWO(saturating_add, SaturatedAdd)
OF_TWO(saturating_subtract, SaturatedSub)
#endif

#if ELEM_FLOAT
OF_TWO(divide, Div)
OF_TWO(copy_sign, CopySign)
OF_ONE(sqrt, Sqrt)
OF_ONE(floor, Floor)
OF_ONE(round, Round)

elem NAMED(dot)(const elem *x, const elem *y, size_t n) { return hn::Dot::Compute<0>(tag(), x, y, n); }
#endif

#if ELEM_BITS >= 32
/* Four chains, to hide the latency. */
template <class Operation>
static vec fold(const elem *x, size_t n, elem neutral, Operation operation) {
    const size_t lanes = hn::Lanes(tag());
    const vec none = hn::Set(tag(), neutral);
    vec a = none, b = none, c = none, d = none;
    size_t at = 0;
    for (; at + 4 * lanes <= n; at += 4 * lanes) {
        a = operation(a, hn::LoadU(tag(), x + at));
        b = operation(b, hn::LoadU(tag(), x + at + lanes));
        c = operation(c, hn::LoadU(tag(), x + at + 2 * lanes));
        d = operation(d, hn::LoadU(tag(), x + at + 3 * lanes));
    }
    for (; at + lanes <= n; at += lanes) a = operation(a, hn::LoadU(tag(), x + at));
    const auto rest = hn::FirstN(tag(), n - at);
    if (at < n) b = operation(b, hn::IfThenElse(rest, hn::MaskedLoad(rest, tag(), x + at), none));
    return operation(operation(a, b), operation(c, d));
}

static elem greatest(const elem *x, size_t n) {
    return hn::GetLane(hn::MaxOfLanes(tag(), fold(x, n, x[0], [](vec a, vec b) { return hn::Max(a, b); })));
}

elem NAMED(reduce_max)(const elem *x, size_t n) { return greatest(x, n); }

ptrdiff_t NAMED(index_of_max)(const elem *x, size_t n) {
    return static_cast<ptrdiff_t>(hn::Find(tag(), greatest(x, n), x, n));
}

bool NAMED(is_zero_any)(const elem *x, size_t n) { return hn::Find(tag(), elem{0}, x, n) < n; }

#if ELEM_FLOAT
elem NAMED(sum)(const elem *x, size_t n) {
    return hn::GetLane(hn::SumOfLanes(tag(), fold(x, n, 0, [](vec a, vec b) { return hn::Add(a, b); })));
}
#endif
#endif
