/* What liblane uses on Windows in place of libm, against glibc's. */
#include "array/maths/huge_angles.h"
#include "runner.h"
#include "simd/fused.h"

#include <fenv.h>
#include <float.h>
#include <math.h>

/* Few bits set or few clear make ties and long carries. */
static double draw(int digits, int exponent) {
    static const double specials[] = {0, 1, INFINITY, NAN, DBL_MAX, DBL_MIN, DBL_TRUE_MIN, FLT_MAX, FLT_TRUE_MIN};
    const u64 one = (u64)1 << random_below(64), few = one | (u64)1 << random_below(64), style = random_below(3);
    const u64 bits = (style == 0 ? random_bits() : style == 1 ? few : ~few) | (u64)1 << 63;
    const double size = random_below(16) ? ldexp((double)(bits >> (64 - digits)), exponent - digits)
                                         : specials[random_below(COUNT(specials))];
    return random_bits() & 1 ? -size : size;
}

static int within(int most) { return (int)random_below(2 * (u64)most + 1) - most; }

static void check_one(bool single) {
    const int digits = single ? FLT_MANT_DIG : DBL_MANT_DIG, range = digits + (single ? FLT_MAX_EXP : DBL_MAX_EXP);
    const int first = within(range), second = within(range), gap = within(random_bits() & 1 ? 3 * digits : range);
    const double a = draw(digits, first), b = draw(digits, second);
    const double c = random_below(8) ? draw(digits, first + second + gap) : -a * b;
    const double got = single ? lane_fused_f32((f32)a, (f32)b, (f32)c) : lane_fused_f64(a, b, c);
    const double wanted = single ? fmaf((f32)a, (f32)b, (f32)c) : fma(a, b, c);
    if (isnan(wanted) ? !isnan(got) : got != wanted || !signbit(got) != !signbit(wanted))
        fail("%a * %a + %a in %d digits and mode %#x is %a, not %a", a, b, c, digits, fegetround(), got, wanted);
}

static void test_fused(void) {
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (size_t mode = 0; mode < COUNT(modes); mode++) {
        CHECK(fesetround(modes[mode]) == 0);
        for (int turn = 0; turn < (quick ? 20000 : 500000); turn++) check_one(turn % 2);
    }
}

static void check_angle(double x) {
    const double got[] = {lane_huge_sin(x), lane_huge_cos(x), lane_huge_tan(x)};
    const long double wanted[] = {sinl(x), cosl(x), tanl(x)};
    for (size_t i = 0; i < COUNT(got); i++)
        if (!(fabsl(got[i] - wanted[i]) <= 2 * DBL_EPSILON * fabsl(wanted[i])))
            fail("function %zu of %a is %a, not %La", i, x, got[i], wanted[i]);
}

static void test_angles(void) {
    check_angle(ldexp(6381956970095103, 797)); /* the double that is nearest to a multiple of pi / 2 */
    check_angle(DBL_MAX);
    for (int quarters = 1; quarters < 100; quarters++) check_angle(quarters * M_PI_2);
    for (int turn = 0; turn < (quick ? 2 : 20) * DBL_MAX_EXP; turn++)
        check_angle(ldexp((1 + (double)(random_bits() >> 12) * DBL_EPSILON) * (random_bits() & 1 ? -1 : 1),
                          turn % DBL_MAX_EXP));
    CHECK(isnan(lane_huge_sin(INFINITY)) && isnan(lane_huge_tanf(-INFINITY)));
}

int main(int argc, char **argv) {
    static const test_part parts[] = {{"fused", test_fused, ONCE}, {"angles", test_angles, ONCE}};
    return run_test_part(argc, argv, parts, COUNT(parts));
}
