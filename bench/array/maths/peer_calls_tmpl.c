/* Peers: glibc's libmvec, or with SLEEF defined, SLEEF's quickest forms that stay within 3.5 ULP. */
#include "peer_vectors.h"

#define TAIL(name) BY_TYPE(name##f, name)
#define WIDTH BY_WIDTH(BY_TYPE(8, 4), BY_TYPE(16, 8))
#ifdef SLEEF
#define SYMBOL(name, operands, ulps)                                                                                   \
    JOIN(JOIN(BY_TYPE(Sleef_##name##f, Sleef_##name##d), WIDTH), BY_WIDTH(_##ulps##avx2, _##ulps##avx512f))
#else
#define SYMBOL(name, operands, ulps) JOIN(JOIN(BY_WIDTH(_ZGVdN, _ZGVeN), WIDTH), TAIL(operands##_##name))
#endif

#define ONE(name, ulps)                                                                                                \
    vec SYMBOL(name, v, ulps)(vec x);                                                                                  \
    OF_ONE(name, SYMBOL(name, v, ulps))
#define TWO(name, ulps)                                                                                                \
    vec SYMBOL(name, vv, ulps)(vec x, vec y);                                                                          \
    OF_TWO(name, SYMBOL(name, vv, ulps))

/* clang-format off */
ONE(exp, u10) ONE(exp2, u35) ONE(exp10, u35) ONE(expm1, u10)
ONE(log, u35) ONE(log2, u35) ONE(log10, u10) ONE(log1p, u10)
TWO(pow, u10) ONE(cbrt, u35) TWO(hypot, u35)
ONE(sin, u35) ONE(cos, u35) ONE(tan, u35) ONE(asin, u35) ONE(acos, u35) ONE(atan, u35) TWO(atan2, u35)
ONE(sinh, u35) ONE(cosh, u35) ONE(tanh, u35) ONE(asinh, u10) ONE(acosh, u10) ONE(atanh, u10)

static inline vec peer_exp(vec x) { return SYMBOL(exp, v, u10)(x); }
/* clang-format on */

void NAME(pow_scalar)(elem *dst, const elem *x, elem y, size_t n) {
    EACH_VECTOR(PUT(dst, SYMBOL(pow, vv, u10)(GET(x), MM(set1)(y))));
}

void NAME(pow_scalar_base)(elem *dst, elem x, const elem *y, size_t n) {
    EACH_VECTOR(PUT(dst, SYMBOL(pow, vv, u10)(MM(set1)(x), GET(y))));
}

#ifdef SLEEF
typedef struct {
    vec sine, cosine;
} pair;

#define PAIR(name)                                                                                                     \
    pair SYMBOL(name, v, u35)(vec x);                                                                                  \
    void NAME(name)(elem * sines, elem * cosines, const elem *x, size_t n) {                                           \
        EACH_VECTOR({                                                                                                  \
            pair both = SYMBOL(name, v, u35)(GET(x));                                                                  \
            PUT(sines, both.sine), PUT(cosines, both.cosine);                                                          \
        });                                                                                                            \
    }
PAIR(sincos)
PAIR(sincospi)

static inline vec sine_of_pair(vec x) { return SYMBOL(sincospi, v, u35)(x).sine; }
static inline vec cosine_of_pair(vec x) { return SYMBOL(sincospi, v, u35)(x).cosine; }
OF_ONE(sinpi, sine_of_pair)
OF_ONE(cospi, cosine_of_pair)
#else
/* libmvec's own sincos stores through vectors of pointers. */
void NAME(sincos)(elem *sines, elem *cosines, const elem *x, size_t n) {
    EACH_VECTOR(PUT(sines, SYMBOL(sin, v, u35)(GET(x))), PUT(cosines, SYMBOL(cos, v, u35)(GET(x))));
}
#endif
