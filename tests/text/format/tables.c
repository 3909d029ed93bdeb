/* The powers of ten and the exact expansion, against schoolbook arithmetic. */
#include "parts.h"
#include "testing.h"
#include "text/exact.h"
#include "text/format/binary.h"
#include "text/format/units.h"
#include "text/powers.h"

/* A whole number in any small base, least digit first. */
typedef struct {
    unsigned base;
    int count;
    u8 digits[1500];
} long_number;

static long_number long_of(u64 value, unsigned base) {
    long_number n = {.base = base};
    for (; value; value /= base) n.digits[n.count++] = (u8)(value % base);
    return n;
}

static void multiply(long_number *n, unsigned factor) {
    unsigned carry = 0;
    for (int i = 0; i < n->count || carry; i++, carry /= n->base) {
        if (i == n->count) n->digits[n->count++] = 0;
        carry += n->digits[i] * factor;
        n->digits[i] = (u8)(carry % n->base);
    }
}

static void divide(long_number *n, unsigned divisor) {
    unsigned rest = 0;
    for (int i = n->count; i-- > 0; rest %= divisor) {
        rest = rest * n->base + n->digits[i];
        n->digits[i] = (u8)(rest / divisor);
    }
    while (n->digits[n->count - 1] == 0) n->count--;
}

/* `bits` is 10^k * 2^scale, rounded down. */
static void check_power(int k, const long_number *bits, int scale) {
    const power_of_ten power = lane_powers_of_ten[k - LEAST_POWER];
    bool is_exact = k >= 0;
    for (int i = 0; i < bits->count; i++) {
        const unsigned bit = bits->digits[bits->count - 1 - i];
        if (i < 128 && ((i < 64 ? power.high : power.low) >> (63 - i % 64) & 1) != bit) fail("10^%d: bit %d", k, i);
        is_exact &= i < 128 || !bit;
    }
    CHECK(is_exact == (k >= 0 && k <= 55));
    /* Formatting takes a low word of zero to mean exact, and adds one to it without a carry. */
    CHECK(is_exact || (power.low != 0 && power.low != UINT64_MAX));
    CHECK(floor_log2_of_power_of_10(k) == bits->count - 1 - scale);
}

void test_powers(void) {
    long_number up = long_of(1, 2), down = up;
    for (int i = 0; i < 128; i++) multiply(&up, 2);
    for (int k = 0; k <= GREATEST_POWER; k++, multiply(&up, 10)) check_power(k, &up, 128);
    for (int i = 0; i < 1400; i++) multiply(&down, 2);
    for (int k = 0; k >= LEAST_POWER; k--, divide(&down, 10)) check_power(k, &down, 1400);

    for (int field = 0; field < 256; field++) {
        const int q = field - 150, k = -1 - floor_log10_of_power_of_2(q);
        CHECK(lane_f32_units[field] ==
              lane_powers_of_ten[k - LEAST_POWER].high >> (-1 - q - floor_log2_of_power_of_10(k)));
    }

    up = down = long_of(1, 10);
    for (int e = 0; e <= 1100; e++, multiply(&up, 2), multiply(&down, 5))
        CHECK(floor_log10_of_power_of_2(e) == up.count - 1 && floor_log10_of_power_of_2(-e) == down.count - 1 - e);
}

/* `n` is the value times 10^places. */
static void check_expansion(u64 significand, int exponent, const long_number *n, int places) {
    int zeros = 0;
    while (n->digits[zeros] == 0) zeros++;
    exact_decimal all, some;
    lane_exact_decimal(&all, significand, exponent);
    CHECK(all.count == n->count - zeros && all.point == n->count - places);
    for (int i = 0; i < all.count; i++) CHECK(all.digits[i] == '0' + n->digits[n->count - 1 - i]);

    const int wanted = (int)random_below(60);
    lane_leading_decimal(&some, significand, exponent, wanted);
    CHECK(some.point == all.point && some.count <= all.count &&
          memcmp(some.digits, all.digits, (size_t)some.count - 1) == 0);
    const char last = some.digits[some.count - 1];
    CHECK((some.count == all.count && last == all.digits[all.count - 1]) || (some.count > wanted && last == '1'));
}

void test_exact(void) {
    const u64 most = (u64)1 << 54, edges[] = {1, most - 1, most, 10000000000000000, 11920928955078125};
    for (size_t round = 0; round < (quick ? 6 : 100); round++) {
        const u64 significand = round < COUNT(edges) ? edges[round] : 1 + (random_below(most) >> random_below(54));
        long_number up = long_of(significand, 10), down = up;
        for (int e = 0; e <= 1075; e++, multiply(&up, 2), multiply(&down, 5)) {
            if (e + 64 - __builtin_clzll(significand) <= 1024 + !(significand & (significand - 1)))
                check_expansion(significand, e, &up, 0);
            check_expansion(significand, -e, &down, e);
        }
    }
}
