#include "oracle.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef union {
    u64 bits;
    f32 narrow;
    f64 wide;
} pun;

u64 bits_of_double(const number_type *type, double value) {
    pun p = {0};
    if (type->width == 4)
        p.narrow = (f32)value;
    else
        p.wide = value;
    return p.bits;
}

u64 bits_of_text(const number_type *type, const char *text) {
    if (!is_float(type)) return strtoull(text, NULL, 10);
    return bits_of_double(type, type->width == 4 ? strtof(text, NULL) : strtod(text, NULL));
}

/* DIGITS[0].DIGITS[1...] times 10^exponent. */
typedef struct {
    char digits[24];
    int exponent;
} shortest;

/* The nearest of `count` digits, or the next one up: above a power of two there is twice the room. */
static bool reads_back_with(shortest *found, const number_type *type, double value, int count) {
    char text[48];
    snprintf(text, sizeof text, "%.*e", count - 1, value);
    const int unit = (int)strtol(strchr(text, 'e') + 1, NULL, 10) - count + 1;
    unsigned long long nearest = 0;
    for (const char *c = text; *c != 'e'; c++)
        if (*c != '.') nearest = nearest * 10 + (unsigned)(*c - '0');
    for (unsigned long long digits = nearest; digits <= nearest + 1; digits++) {
        snprintf(text, sizeof text, "%llue%d", digits, unit);
        if (bits_of_text(type, text) != bits_of_double(type, value)) continue;
        int size = snprintf(found->digits, sizeof found->digits, "%llu", digits);
        found->exponent = unit + size - 1;
        while (size > 1 && found->digits[size - 1] == '0') found->digits[--size] = 0;
        return true;
    }
    return false;
}

static shortest shortest_of(const number_type *type, double value) {
    shortest found;
    int too_few = 0, enough = type->width == 4 ? 9 : 17;
    CHECK(reads_back_with(&found, type, value, enough));
    while (enough - too_few > 1) {
        const int middle = (too_few + enough) / 2;
        *(reads_back_with(&found, type, value, middle) ? &enough : &too_few) = middle;
    }
    return found;
}

static void write_round_trip(char *text, const number_type *type, double value, lane_notation notation) {
    const shortest s = shortest_of(type, value);
    const int count = (int)strlen(s.digits), e = s.exponent;
    const bool has_exponent = notation == LANE_SCIENTIFIC || (notation == LANE_SHORTEST && (e < -6 || e >= 21)) ||
                              (notation == LANE_GENERAL && (e < -4 || e >= (type->width == 4 ? 9 : 17)));
    const int first = has_exponent ? 0 : e, last = first - count + 1;
    for (int place = first > 0 ? first : 0; place >= 0 || place >= last; place--) {
        if (place == -1) *text++ = '.';
        *text++ = place <= first && place >= last ? s.digits[first - place] : '0';
    }
    *text = 0;
    if (has_exponent) snprintf(text, 16, "e%+0*d", notation == LANE_SHORTEST ? 2 : 3, e);
}

static void write_float(char *text, const number_type *type, u64 bits, const lane_format_options *o) {
    const pun p = {bits};
    const double value = fabs(type->width == 4 ? p.narrow : p.wide);
    const bool is_shortest = o->notation == LANE_SHORTEST;
    if (bits >> (8 * type->width - 1) & 1 && !(is_shortest && isnan(value))) *text++ = '-';

    const size_t room = MOST_TEXT - 1;
    if (is_shortest && !isfinite(value)) {
        snprintf(text, room, "%s", isnan(value) ? "NaN" : "Infinity");
        return;
    }
    if (isfinite(value) && (is_shortest || o->precision < 0))
        write_round_trip(text, type, value, o->notation);
    else
        snprintf(text, room,
                 o->notation == LANE_FIXED     ? "%.*f"
                 : o->notation == LANE_GENERAL ? "%.*g"
                                               : "%.*e",
                 o->precision, value);
    for (; *text; text++) {
        if (o->uppercase) *text = (char)toupper(*text);
        if (*text == '.' && o->decimal_mark) *text = o->decimal_mark;
    }
}

static void write_integer(char *text, const number_type *type, u64 bits, const lane_format_options *o) {
    const u64 all = UINT64_MAX >> (64 - 8 * type->width);
    unsigned long long magnitude = bits & all;
    if (type->name[0] == 'i' && magnitude > all / 2) *text++ = '-', magnitude = -magnitude & all;
    snprintf(text, MOST_TEXT - 1, !o->hex ? "%0*llu" : o->uppercase ? "%0*llX" : "%0*llx", o->min_digits, magnitude);
}

size_t expected_text(char *text, const number_type *type, u64 bits, const lane_format_options *options) {
    const lane_format_options o = options ? *options : (lane_format_options){0};
    (is_float(type) ? write_float : write_integer)(text, type, bits, &o);
    char *const whole = text + (*text == '-');
    for (int at = (int)strspn(whole, "0123456789") - 3; o.group_separator && at > 0; at -= 3) {
        memmove(whole + at + 1, whole + at, strlen(whole + at) + 1);
        whole[at] = o.group_separator;
    }
    return strlen(text);
}
