/* For reference: MKL's vector maths at its 4 ULP accuracy, on one thread. It picks its own instruction set. */
#include "simd/scalars.h"

#include <lane/maths.h>
#include <mkl_service.h>
#include <mkl_vml.h>

typedef ELEM_NAME elem;
#if ELEM_BITS == 32
#define NAME(name) lane_##name##_f32
#define CALL(Name, ...) vms##Name((MKL_INT)n, __VA_ARGS__, VML_LA | VML_ERRMODE_IGNORE)
#else
#define NAME(name) lane_##name##_f64
#define CALL(Name, ...) vmd##Name((MKL_INT)n, __VA_ARGS__, VML_LA | VML_ERRMODE_IGNORE)
#endif

__attribute__((constructor)) static void use_one_thread(void) { mkl_set_threading_layer(MKL_THREADING_SEQUENTIAL); }

#define ONE(name, Name)                                                                                                \
    void NAME(name)(elem * dst, const elem *x, size_t n) { CALL(Name, x, dst); }
#define TWO(name, Name)                                                                                                \
    void NAME(name)(elem * dst, const elem *x, const elem *y, size_t n) { CALL(Name, x, y, dst); }

void NAME(pow_scalar)(elem *dst, const elem *x, elem y, size_t n) { CALL(Powx, x, y, dst); }
void NAME(sincos)(elem *sines, elem *cosines, const elem *x, size_t n) { CALL(SinCos, x, sines, cosines); }

/* clang-format off */
ONE(exp, Exp) ONE(exp2, Exp2) ONE(exp10, Exp10) ONE(expm1, Expm1)
ONE(log, Ln) ONE(log2, Log2) ONE(log10, Log10) ONE(log1p, Log1p)
TWO(pow, Pow) ONE(cbrt, Cbrt) TWO(hypot, Hypot)
ONE(sin, Sin) ONE(cos, Cos) ONE(tan, Tan) ONE(sinpi, Sinpi) ONE(cospi, Cospi) ONE(tanpi, Tanpi)
ONE(asin, Asin) ONE(acos, Acos) ONE(atan, Atan) TWO(atan2, Atan2)
ONE(asinpi, Asinpi) ONE(acospi, Acospi) ONE(atanpi, Atanpi) TWO(atan2pi, Atan2pi)
ONE(sinh, Sinh) ONE(cosh, Cosh) ONE(tanh, Tanh) ONE(asinh, Asinh) ONE(acosh, Acosh) ONE(atanh, Atanh)
