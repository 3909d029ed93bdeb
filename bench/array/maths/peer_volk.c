/* Peer: VOLK, which picks its own instruction set. The table drops those of its functions that are too inexact. */
#include <lane/maths.h>
#include <volk/volk.h>

#define FROM_VOLK(name)                                                                                                \
    void lane_##name##_f32(float *dst, const float *x, size_t n) { volk_32f_##name##_32f(dst, x, (unsigned)n); }

FROM_VOLK(exp)
FROM_VOLK(log2)
FROM_VOLK(sin)
FROM_VOLK(cos)
FROM_VOLK(tan)
FROM_VOLK(asin)
FROM_VOLK(acos)
FROM_VOLK(atan)
FROM_VOLK(tanh)
