/* Peer: the oracles as plain loops, for a compiler to vectorise. Where an oracle does more than a user's loop would,
 * the cheaper loop stands in for it. */
#define ALLOW_ERROR(relative, absolute) (void)sizeof((relative) + (absolute))
#define ROOMY elem
#define ROOMY_ROOT MATH(sqrt)
#include "oracle.h"

/* No check for faults. */
#define checked_divide(status, x, y) divide(x, y)
#define checked_remainder(status, x, y) (x % y)
#define checked_div_rem(status, rest, x, y) quotient_and_rest(rest, x, y)

/* The workload's table and test, known when compiling. */
#define ternary_logic(a, b, c, table) ((void)(table), ((a) & (b)) | (~(a) & (c)))
#define passes(x, test, y) ((void)(test), x < y)

/* No care for NaN or the sign of zero. */
#define min_of(x, y) (x < y ? x : y)
#define max_of(x, y) (x > y ? x : y)
#define clamp(x, low, high) min_of(max_of(x, low), high)
#define wins_min(a, b) (a < b)
#define wins_max(a, b) (a > b)
#define to_f32(x) (f32) x
#define to_f64(x) (f64) x

#if ELEM_FLOAT
#define nearest_remainder MATH(remainder)
#define round_down MATH(floor)
#define round_up MATH(ceil)
#define round_toward_zero MATH(trunc)
#else
ORACLE elem quotient_and_rest(elem *rest, elem x, elem y) {
    *rest = x % y;
    return x / y;
}
#endif

typedef elem float_sum;
#define start_sum(sum, multiplies) (*(sum) = (multiplies))
#define add_term(sum, multiplies, term) (*(sum) = (multiplies) ? *(sum) * (term) : *(sum) + (term))
#define finish_sum(sum, multiplies) (*(sum))

#define LOOP_NAME(name, T) lane_##name##_##T
#include "loops.h"
