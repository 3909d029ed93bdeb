/* Digits come 19 at a time: for a whole number from a product in base 10^19, and for a fraction by multiplying. */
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

/* 2^(64 k) in base CHUNK for k from 0 to 16: k + 1 chunks each, least first. tests/text checks them. */
static const uint64_t limb_weights[17 * 18 / 2] = {
    0x0000000000000001, 0x7538dcfb76180000, 0x0000000000000001, 0x2ed503946af00000, 0x37e72bedcf72c34a,
    0x0000000000000003, 0x20b03842a6f00000, 0x31aaf51424e865ca, 0x2674a19a13ac8956, 0x0000000000000006,
    0x693fcf03e3d80000, 0x611f8c42b307cfe9, 0x4f3d7666e5292884, 0x5061a2793998545f, 0x000000000000000b,
    0x07a212f849800000, 0x39be1162d86f9f10, 0x61c5a981ae181a0e, 0x45b0af27b28a93aa, 0x31f129d9aa81bcef,
    0x0000000000000015, 0x4e482bbdec080000, 0x0eb9ee815e76a66b, 0x28b7d011d2604b1c, 0x8728d6e33066e6ac,
    0x6db0af3b1723e69b, 0x37ca210e97fd103a, 0x0000000000000027, 0x6e1993afbf580000, 0x5afbdc9da2688fb9,
    0x802322c9a5ec2a63, 0x02c3a1bc72e738f5, 0x3966449905e61175, 0x2ceff795d7cc2330, 0x5ee80783847b7035,
    0x0000000000000048, 0x8a08d4b48f000000, 0x4692e1f8e003c8a0, 0x3b5a9a2e04d3b99c, 0x60d2945709d25e77,
    0x554531f0ae4b877a, 0x32c48ee7e34d6d53, 0x37dbaa8af90b0377, 0x0ad5ef1769f6b005, 0x0000000000000086,
    0x6ddd6fea50600000, 0x0dd52f0ab1b74504, 0x2f182eaf75233f78, 0x453e9ca56976c38b, 0x5d37b0b03595c410,
    0x07c8d1eda73febe6, 0x12b8f86781c4604f, 0x037fa566b6411779, 0x2dda37e4789d85bd, 0x00000000000000f7,
    0x01266da385e80000, 0x7a796828607daa7f, 0x8a890f10a480f0fd, 0x6574c8a4ac60d0cd, 0x8a787ea72f4a2150,
    0x35a372cc8f1114d1, 0x22f1600ce48e14e5, 0x278fcf2719d7c27f, 0x17d0a8c088f736a4, 0x21ded0cbe38128d1,
    0x00000000000001c8, 0x57fea9ce09880000, 0x629fef72a0acb8fb, 0x532ad465b010eddf, 0x191e925ed9ef2e8d,
    0x73c095afaa5e80c6, 0x1e7ae2eccf710762, 0x2bc49d5da4506547, 0x83130f93e7a2c4c1, 0x3c9fdbaee6e96a6c,
    0x510530bd6b0c7ce5, 0x5648cafde4b59441, 0x0000000000000349, 0x0c64077ba8880000, 0x230f38644a3eb79b,
    0x4c5d599e5700ba40, 0x7fbccb088ccca4f1, 0x7ee7897a78c2a161, 0x1c9caf98d91ad2ef, 0x6e55ce77b34dd441,
    0x77cee3a6b6913207, 0x0546f4eb30752f98, 0x538117c169942dec, 0x6e4ff98cc0ad2738, 0x47e6560676359b41,
    0x0000000000000610, 0x4a5e3c7b34580000, 0x695ff39eecd5bc99, 0x220191e4601ea4ba, 0x1f754bbcbedca4d8,
    0x1c77a30cd4ef0bba, 0x6134ce6692f78864, 0x01084f8cf9d45de0, 0x68ade4487e391fc4, 0x161d14eafcfb2e8b,
    0x86a58881f6619dc8, 0x365cc02aa27ff910, 0x6ccaeb3cf225efd1, 0x7b9112ad9119b4c2, 0x0000000000000b2f,
    0x845fd8c9f7000000, 0x354951996c9597a0, 0x148b057acda4c86c, 0x29f83bce93f972b4, 0x5f62571dfdb01e89,
    0x7e1060c3388ea019, 0x649f16c9316839b8, 0x6d78a3b7854e5089, 0x7c293838781b2a96, 0x837be44bef03d8e3,
    0x0c86eb357a84aca5, 0x2d3f214048b9ab77, 0x87cb01baa92f263f, 0x833034b43a207861, 0x00000000000014a2,
    0x196074e8cbe00000, 0x267ecd72187f20d4, 0x67942989e50a1540, 0x3325dfc938140241, 0x49462f0d71625f3f,
    0x78d8a9c7bfb1bca3, 0x8445e691b981fcc5, 0x40a3d3443aeff23d, 0x1975c76e0a08e7dc, 0x8006ddf18ca34c1c,
    0x036bf66247799041, 0x3f73778b4e386785, 0x5f2b1253852193c2, 0x72560d98efd95006, 0x2b93ed0bc3aecc4d,
    0x0000000000002611, 0x4a55816a07c80000, 0x41912112a0584d93, 0x30a4a41aff73f2ff, 0x364e294de8d81b2b,
    0x34f1d85890207313, 0x3ee0bd71a01ef9d8, 0x5775fb5634c70327, 0x6becb4b42bf4502f, 0x44657544fd4c59fb,
    0x6a497cb77b9452ee, 0x1d4f5f2ade8d9b07, 0x126ac091eed9d060, 0x101117bc163fd623, 0x87db046964b199a0,
    0x4809631db33e5f38, 0x81402661f675a0c2, 0x0000000000004638};

/* Within its limb the value has two chunks, of which the upper is below 2^55, so no sum here reaches 2^64 * CHUNK. */
static void append_whole(exact_decimal *out, uint64_t value, int shift) {
    const int limb = shift / 64;
    const uint64_t *weight = limb_weights + limb * (limb + 1) / 2;
    uint64_t lower = value >> 1 >> (63 - shift % 64);
    const uint64_t upper = divide_limb(&lower, value << shift % 64);

    uint64_t chunks[MOST_LIMBS], carry = 0, before = 0;
    int count = 0;
    for (; count <= limb + 1; count++) {
        const uint64_t chunk = count <= limb ? weight[count] : 0;
        const u128 products = add_wide(multiply_wide(lower, chunk), multiply_wide(upper, before));
        u128 sum = add_wide(products, (u128){0, carry});
        carry = divide_limb(&sum.high, sum.low);
        chunks[count] = sum.high;
        before = chunk;
    }
    out->point = append(out, carry);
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
