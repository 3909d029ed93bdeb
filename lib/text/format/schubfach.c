/* The shortest decimal of any float, by Giulietti's Schubfach method. shortest.h is quicker, and leaves this the rest.
 */
#include "simd/u128.h"
#include "text/format/binary.h"
#include "text/powers.h"

/* The whole part of x * power / 2^128, made odd if a fraction was dropped. The method's theorem is that, with the power
 * rounded up, a true fraction is never mistaken for none. */
static u64 scale_to_odd(power_of_ten power, u64 x) {
    const u128 upper = multiply_wide(power.high, x);
    const u64 fraction = upper.low + multiply_wide(power.low, x).high;
    return (upper.high + (fraction < upper.low)) | (fraction > 1);
}

scaled_integer lane_shortest_decimal(u64 significand, int exponent, bool is_lopsided) {
    enum { LOG10_OF_FOUR_THIRDS = 131008 };
    const int k = (exponent * LOG10_OF_2 - (is_lopsided ? LOG10_OF_FOUR_THIRDS : 0)) >> 20;
    power_of_ten power = lane_powers_of_ten[-k - LEAST_POWER];
    power.low += k > 0 || k < -55; /* never carries */

    /* In quarters of 10^k: the value, and the least and most that read back as it. Ties go to an even significand. */
    const int shift = exponent + floor_log2_of_power_of_10(-k) + 1;
    const u64 value = scale_to_odd(power, 4 * significand << shift);
    const u64 least = scale_to_odd(power, (4 * significand - 2 + is_lopsided) << shift) + significand % 2;
    const u64 most = scale_to_odd(power, (4 * significand + 2) << shift) - significand % 2;

    /* The interval is under ten units wide, so it holds at most one multiple of ten. */
    const u64 tens = most / 40;
    if (tens * 40 >= least) return (scaled_integer){tens, k + 1};

    const u64 below = value / 4;
    const bool above_is_nearer = value % 4 + below % 2 > 2;
    const bool goes_up = below * 4 < least || (above_is_nearer && below * 4 + 4 <= most);
    return (scaled_integer){below + goes_up, k};
}
