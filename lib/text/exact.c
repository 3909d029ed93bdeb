#include "text/exact.h"

enum { LIMB = 1000000000, LIMB_DIGITS = 9 };

typedef struct {
    int count;
    uint32_t limbs[MOST_EXACT_DIGITS / LIMB_DIGITS]; /* least first */
} big_number;

static void append(big_number *number, uint64_t carry) {
    for (; carry; carry /= LIMB) number->limbs[number->count++] = (uint32_t)(carry % LIMB);
}

static void multiply_by_power(big_number *number, uint64_t base, int exponent) {
    while (exponent > 0) {
        uint64_t factor = 1, carry = 0;
        for (; exponent > 0 && factor < UINT32_MAX / 2; exponent--) factor *= base;
        for (int i = 0; i < number->count; i++) {
            carry += number->limbs[i] * factor;
            number->limbs[i] = (uint32_t)(carry % LIMB);
            carry /= LIMB;
        }
        append(number, carry);
    }
}

/* Dividing by 2^k is multiplying by 5^k and moving the point. */
void lane_exact_decimal(exact_decimal *out, uint64_t significand, int exponent) {
    big_number number;
    number.count = 0;
    append(&number, significand);
    multiply_by_power(&number, exponent < 0 ? 5 : 2, exponent < 0 ? -exponent : exponent);

    out->count = 0;
    for (int i = number.count; i-- > 0;)
        for (uint32_t unit = LIMB / 10; unit > 0; unit /= 10)
            if (out->count > 0 || number.limbs[i] >= unit)
                out->digits[out->count++] = (char)('0' + number.limbs[i] / unit % 10);
    out->point = out->count + (exponent < 0 ? exponent : 0);
    while (out->count > 0 && out->digits[out->count - 1] == '0') out->count--;
}
