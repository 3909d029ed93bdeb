/* Digits come 19 at a time: from a whole number by dividing, and from a fraction by multiplying. */
#include "text/exact.h"

#include "simd/u128.h"
#include "text/digits.h"

#define CHUNK UINT64_C(10000000000000000000)
enum { CHUNK_DIGITS = 19, MOST_LIMBS = 18 };

/* Appends a chunk, less any zeros that would lead the whole number. Returns how many digits that was. */
static int append(exact_decimal *out, uint64_t chunk) {
    if (out->count == 0 && chunk == 0) return 0;
    const int count = out->count ? CHUNK_DIGITS : digit_count(chunk);
    put_digits_loosely(out->digits + out->count, chunk, count);
    out->count += count;
    return count;
}

/* Divides *remainder * 2^64 + limb by CHUNK, with Möller and Granlund's reciprocal: 2^128 / CHUNK - 2^64. */
static uint64_t divide_limb(uint64_t *remainder, uint64_t limb) {
    const u128 product = multiply_wide(*remainder, 0xd83c94fb6d2ac34a);
    const uint64_t low = product.low + limb;
    uint64_t quotient = product.high + *remainder + (low < limb) + 1, rest = limb - quotient * CHUNK;
    const uint64_t is_over = -(uint64_t)(rest > low);
    quotient += is_over;
    rest += is_over & CHUNK;
    if (__builtin_expect(rest >= CHUNK, 0)) quotient++, rest -= CHUNK;
    *remainder = rest;
    return quotient;
}

/* Sets the limbs, least first, to value * 2^shift, and returns how many that takes. */
static int set_limbs(uint64_t *limbs, uint64_t value, int shift) {
    const int at = shift / 64;
    for (int i = 0; i < at; i++) limbs[i] = 0;
    limbs[at] = value << shift % 64;
    limbs[at + 1] = value >> 1 >> (63 - shift % 64);
    return at + 1 + (limbs[at + 1] != 0);
}

static void append_whole(exact_decimal *out, uint64_t value, int shift) {
    uint64_t limbs[MOST_LIMBS], chunks[MOST_LIMBS];
    int used = set_limbs(limbs, value, shift), count = 0;
    /* Each division waits for the one before it, so three passes run together. */
    for (; used > 4; count += 3) {
        uint64_t first = 0, second = 0, third = 0;
        for (int i = used; i-- > 0;)
            limbs[i] = divide_limb(&third, divide_limb(&second, divide_limb(&first, limbs[i])));
        chunks[count] = first, chunks[count + 1] = second, chunks[count + 2] = third;
        used -= limbs[used - 3] ? 2 : 3;
    }
    while (used > 1 || limbs[0] >= CHUNK) {
        uint64_t remainder = 0;
        for (int i = used; i-- > 0;) limbs[i] = divide_limb(&remainder, limbs[i]);
        chunks[count++] = remainder;
        used -= limbs[used - 1] == 0;
    }
    out->point = append(out, limbs[0]);
    while (count > 0) out->point += append(out, chunks[--count]);
}

/* Of value / 2^bits, which is below 1. The limbs outside `first` to `used` are zero. */
static void append_fraction(exact_decimal *out, uint64_t value, int bits, int wanted) {
    uint64_t limbs[MOST_LIMBS];
    const int length = (bits + 63) / 64;
    int first = 0, used = set_limbs(limbs, value, 64 * length - bits);
    for (;;) {
        while (first < used && limbs[first] == 0) first++;
        if (first == used) return;
        if (out->count > 0 && out->count >= wanted) break;
        uint64_t carry = 0;
        for (int i = first; i < used; i++) {
            const u128 product = multiply_wide(limbs[i], CHUNK);
            limbs[i] = product.low + carry;
            carry = product.high + (limbs[i] < carry);
        }
        if (used < length && carry) limbs[used++] = carry, carry = 0;
        out->point -= CHUNK_DIGITS - append(out, carry);
    }
    out->digits[out->count++] = '1';
}

void lane_leading_decimal(exact_decimal *out, uint64_t significand, int exponent, int wanted) {
    out->count = out->point = 0;
    if (exponent >= 0) {
        append_whole(out, significand, exponent);
    } else {
        const uint64_t whole = exponent > -64 ? significand >> -exponent : 0;
        out->point = append(out, whole);
        append_fraction(out, whole ? significand - (whole << -exponent) : significand, -exponent, wanted);
    }
    while (out->count > 0 && out->digits[out->count - 1] == '0') out->count--;
}

void lane_exact_decimal(exact_decimal *out, uint64_t significand, int exponent) {
    lane_leading_decimal(out, significand, exponent, MOST_EXACT_DIGITS);
}
