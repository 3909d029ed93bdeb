#include "reference.h"

#include <mpfr.h>

enum { PRECISION = 80 };

/* What MPFR lacks, in its manner. */
static int mpfr_sigmoid(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t mode) {
    mpfr_neg(result, x, mode);
    mpfr_exp(result, result, mode);
    mpfr_add_ui(result, result, 1, mode);
    return mpfr_ui_div(result, 1, result, mode);
}

static int mpfr_degrees(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t mode) {
    mpfr_const_pi(result, mode);
    mpfr_div(result, x, result, mode);
    return mpfr_mul_ui(result, result, 180, mode);
}

static int mpfr_radians(mpfr_ptr result, mpfr_srcptr x, mpfr_rnd_t mode) {
    mpfr_const_pi(result, mode);
    mpfr_mul(result, x, result, mode);
    return mpfr_div_ui(result, result, 180, mode);
}

static int mpfr_root_n(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr degree, mpfr_rnd_t mode) {
    return mpfr_rootn_si(result, x, mpfr_get_si(degree, mode), mode);
}

#define mpfr_pow_scalar mpfr_pow
#define mpfr_pow_scalar_base mpfr_pow

static long double evaluate(__typeof__(mpfr_exp) *of_one, __typeof__(mpfr_pow) *of_two, long double x, long double y) {
    MPFR_DECL_INIT(first, PRECISION);
    MPFR_DECL_INIT(second, PRECISION);
    MPFR_DECL_INIT(result, PRECISION);
    mpfr_set_d(first, (double)x, MPFR_RNDN);
    mpfr_set_d(second, (double)y, MPFR_RNDN);
    if (of_one) of_one(result, first, MPFR_RNDN);
    if (of_two) of_two(result, first, second, MPFR_RNDN);
    return mpfr_get_ld(result, MPFR_RNDN);
}

#define ONE(name)                                                                                                      \
    long double by_mpfr_##name(long double x, long double y) { return evaluate(mpfr_##name, NULL, x, y); }
#define TWO(name)                                                                                                      \
    long double by_mpfr_##name(long double x, long double y) { return evaluate(NULL, mpfr_##name, x, y); }
#define MATHS(name, operands, ...) BY_ARITY(operands, ONE, TWO, name)
#include "array/maths/maths.def"
