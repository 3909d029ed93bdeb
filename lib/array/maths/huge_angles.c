#include "array/maths/huge_angles.h"

#include "simd/u128.h"

#include <float.h>
#include <math.h>
#include <stdbool.h>

/* A word before the point, and as many after it as the largest double needs. */
static const u64 two_over_pi[] = {0,
                                  0xA2F9836E4E441529,
                                  0xFC2757D1F534DDC0,
                                  0xDB6295993C439041,
                                  0xFE5163ABDEBBC561,
                                  0xB7246E3A424DD2E0,
                                  0x06492EEA09D1921C,
                                  0xFE1DEB1CB129A73E,
                                  0xE88235F52EBB4484,
                                  0xE99C7026B45F7E41,
                                  0x3991D639835339F4,
                                  0x9C845F8BBDF9283B,
                                  0x1FF897FFDE05980F,
                                  0xEF2F118B5A0A6D1F,
                                  0x6D367ECF27CB09B7,
                                  0x4F463F669E5FEA2D,
                                  0x7527BAC7EBE5F17B,
                                  0x3D0739F78A5292EA,
                                  0x6BFB5FB11F8D5D08,
                                  0x56033046FC7B6BAB};
#define QUARTER_PI 0xC90FDAA22168C235 /* times 2^64 */

/* The 64 bits of which the last is worth 2^-last. */
static u64 bits_to(int last) {
    const u64 *word = two_over_pi + last / 64;
    return last % 64 ? word[0] << last % 64 | word[1] >> (64 - last % 64) : word[0];
}

/* The angle times 2 / pi, modulo 4, with 190 bits of fraction. No double cancels more than 62 of them. */
reduced_angle lane_reduce_angle(f64 x) {
    if (!isfinite(x)) return (reduced_angle){0, x * 0, 0};
    int exponent;
    const u64 significand = (u64)ldexp(frexp(fabs(x), &exponent), DBL_MANT_DIG);
    const int last = exponent - DBL_MANT_DIG + 190;
    const u128 bottom = multiply_wide(significand, bits_to(last));
    u128 turns = multiply_add_wide(significand, bits_to(last - 64), bottom.high);
    turns.high += significand * bits_to(last - 128);

    const u64 overshoots = turns.high >> 61 & 1, quarters = (turns.high >> 62) + overshoots;
    const u128 rest = {(turns.high << 2 | turns.low >> 62) ^ -overshoots,
                       (turns.low << 2 | bottom.low >> 62) ^ -overshoots};
    const int zeros = __builtin_clzll(rest.high);
    const u64 radians = multiply_wide(rest.high << zeros | rest.low >> (64 - zeros), QUARTER_PI).high;

    const f64 unit = ldexp(overshoots != (x < 0) ? -1 : 1, -63 - zeros);
    const int spare = 64 - DBL_MANT_DIG;
    return (reduced_angle){(unsigned)(x < 0 ? -quarters : quarters) % 4, (f64)(radians >> spare << spare) * unit,
                           (f64)(radians % (1u << spare)) * unit};
}

static f64 turned_sine(f64 x, unsigned quarters) {
    const reduced_angle r = lane_reduce_angle(x);
    const f64 sine = sin(r.high), cosine = cos(r.high);
    quarters += r.quarters;
    return (quarters & 2 ? -1 : 1) * (quarters & 1 ? cosine - r.low * sine : sine + r.low * cosine);
}

f64 lane_huge_sin(f64 x) { return turned_sine(x, 0); }
f64 lane_huge_cos(f64 x) { return turned_sine(x, 1); }

f64 lane_huge_tan(f64 x) {
    const reduced_angle r = lane_reduce_angle(x);
    const f64 rough = tan(r.high), tangent = rough + r.low * (1 + rough * rough);
    return r.quarters & 1 ? -1 / tangent : tangent;
}

f32 lane_huge_sinf(f32 x) { return (f32)lane_huge_sin(x); }
f32 lane_huge_cosf(f32 x) { return (f32)lane_huge_cos(x); }
f32 lane_huge_tanf(f32 x) { return (f32)lane_huge_tan(x); }
