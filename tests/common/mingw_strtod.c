/* strtod by long division, in place of MinGW's, which misrounds at powers of two and takes quadratic time. */
#include "mingw.h"

#include <ctype.h>
#include <float.h>
#include <stdbool.h>

/* No boundary between two doubles has more digits, and a number beyond the exponent is infinite or zero. */
enum { MOST_DIGITS = 800, MOST_EXPONENT = 400, LIMBS = 140 };

typedef struct {
    int count;
    u32 limbs[LIMBS];
} natural;

static void multiply_add(natural *n, u32 factor, u64 carry) {
    for (int i = 0; i < n->count; i++, carry >>= 32) n->limbs[i] = (u32)(carry += (u64)n->limbs[i] * factor);
    if (carry) n->limbs[n->count++] = (u32)carry;
}

static void scale(natural *n, u32 base, int power) {
    const u32 fourth = base * base * base * base;
    for (; power >= 8; power -= 8) multiply_add(n, fourth * fourth, 0);
    for (; power > 0; power--) multiply_add(n, base, 0);
}

static int bit_length(const natural *n) { return 32 * n->count - __builtin_clz(n->limbs[n->count - 1]); }

static bool subtract_if_it_fits(natural *n, const natural *part) {
    int top = (n->count > part->count ? n->count : part->count) - 1;
    while (top > 0 && n->limbs[top] == part->limbs[top]) top--;
    if (n->limbs[top] < part->limbs[top]) return false;
    i64 borrow = 0;
    for (int i = 0; i < n->count; i++, borrow >>= 32) n->limbs[i] = (u32)(borrow += (i64)n->limbs[i] - part->limbs[i]);
    while (n->count && !n->limbs[n->count - 1]) n->count--;
    return true;
}

/* n * 10^exponent, to the nearest number of `digits` bits whose last is worth 2^least or more. */
static long double nearest(natural n, int exponent, int digits, int least) {
    natural d = {1, {1}};
    scale(exponent > 0 ? &n : &d, 10, abs(exponent));
    int place = bit_length(&n) - bit_length(&d);
    if (place < least - 1) return 0;
    scale(place < 0 ? &n : &d, 2, abs(place));
    u64 halves = 0;
    for (;; place--, multiply_add(&n, 2, 0)) {
        halves = 2 * halves + subtract_if_it_fits(&n, &d);
        if (halves >> digits || place < least) break;
    }
    const u64 whole = halves / 2 + (halves & 1 && (n.count || halves & 2));
    return ldexpl((long double)whole, place + 1);
}

static long double read_size(const char *text, int digits, int least) {
    if (isalpha(*text)) return tolower(*text) == 'i' ? INFINITY : NAN;
    natural n = {0};
    i64 exponent = 0;
    int kept = 0;
    bool after_point = false, more = false;
    for (; isdigit(*text) || *text == '.'; text++) {
        if (*text == '.') {
            after_point = true;
        } else if (kept < MOST_DIGITS) {
            multiply_add(&n, 10, (u64)(*text - '0'));
            kept += n.count > 0;
            exponent -= after_point;
        } else {
            more |= *text != '0';
            exponent += !after_point;
        }
    }
    if (more) multiply_add(&n, 10, 1), kept++, exponent--;
    if (tolower(*text) == 'e') exponent += strtol(text + 1, NULL, 10);
    if (n.count == 0 || exponent + kept < -MOST_EXPONENT) return 0;
    return exponent + kept > MOST_EXPONENT ? INFINITY : nearest(n, (int)exponent, digits, least);
}

static long double read_signed(const char *text, int digits, int least) {
    return *text == '-' ? -read_size(text + 1, digits, least) : read_size(text + (*text == '+'), digits, least);
}

double schoolbook_double(const char *text) {
    return (double)read_signed(text, DBL_MANT_DIG, DBL_MIN_EXP - DBL_MANT_DIG);
}
float schoolbook_float(const char *text) { return (float)read_signed(text, FLT_MANT_DIG, FLT_MIN_EXP - FLT_MANT_DIG); }
