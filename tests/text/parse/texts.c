#include "texts.h"

#include "text/exact.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define PICK(...) ((const char *[]){__VA_ARGS__}[random_below(COUNT(((const char *[]){__VA_ARGS__})))])

static char *write_digits(char *to, size_t count) {
    const char *digits = PICK("0123456789", "0123456789", "0000000001", "9999999990");
    while (count--) *to++ = digits[random_below(10)];
    return to;
}

static u64 most_of(type_id type) { return UINT64_MAX >> (64 - 8 * width_of(type) + is_signed(type)); }

static char *write_integer(char *to, reading r, unsigned style) {
    u64 magnitude = random_bits() & most_of(r.type);
    if (style % 5 == 1) magnitude >>= random_below(8 * width_of(r.type));
    if (style % 5 == 2) magnitude %= 10;
    if (style % 5 == 3) magnitude = most_of(r.type) - random_below(3);
    if (style % 5 == 4) magnitude %= 10000000;
    to = stpcpy(to, is_signed(r.type) || !magnitude ? PICK("", "", "-", "-", "+") : PICK("", "", "", "+"));
    const int padded = style == 8 || style == 9 ? (int)random_below(30) : 0;
    if (r.options.hex) return to + sprintf(to, style % 2 ? "%#0*" PRIx64 : "%0*" PRIX64, padded, magnitude);
    return to + sprintf(to, "%0*" PRIu64, padded, magnitude);
}

static f64 any_float(type_id type) {
    const u64 bits = random_bits();
    const u32 half = (u32)bits;
    f32 single;
    f64 value;
    memcpy(&single, &half, sizeof single);
    memcpy(&value, &bits, sizeof value);
    return type == F32 ? single : value;
}

/* Digits round a mark, with up to `most` in all. */
static char *write_fixed(char *to, size_t most) {
    const size_t count = 1 + random_below(most), whole = random_below(count + 1);
    to = write_digits(stpcpy(to, PICK("", "", "-", "+")), whole);
    if (whole < count || random_below(2)) *to++ = '.';
    return write_digits(to, count - whole);
}

/* Too many digits for a lane, at or beside the middle of two floats, so that the digits after a cut decide. */
static char *write_near_tie(char *to, type_id type) {
    const int bits = type == F32 ? 24 : 53;
    const u64 middle = (random_bits() | (u64)1 << 63) >> (63 - bits) | 1;
    exact_decimal d;
    lane_exact_decimal(&d, middle, (int)random_below(160) - 60 - bits);
    const int count = 18 + (int)random_below(28), whole = (int)random_below((u64)count + 1);
    to = stpcpy(to, PICK("", "", "-", "+", "0", "-000"));
    for (int i = 0; i < count; i++) {
        if (i == whole) *to++ = '.';
        *to++ = i < d.count ? d.digits[i] : '0';
    }
    if (random_below(2)) to[-1] = '9';
    return d.point == whole ? to : to + sprintf(to, "e%d", d.point - whole);
}

static char *write_float(char *to, type_id type, unsigned style) {
    const f64 coordinate = (f64)(i64)random_bits() * 0x1p-63 * 180;
    const int exponent = (int)random_below(type == F32 ? 60 : 380);
    switch (style) {
    case 0: return write_fixed(to, 6);
    case 1: return write_fixed(to, 14);
    case 2: return write_fixed(to, 24);
    case 3: return to + sprintf(to, "%.17g", coordinate);
    case 4: return to + sprintf(to, "%.*g", type == F32 ? 9 : 17, any_float(type));
    case 5: return to + sprintf(to, "%.*E", (int)random_below(22), any_float(type));
    case 6: to = write_fixed(to, 26); break;
    case 7: to = write_fixed(to, random_below(16) ? 4 : 900); break;
    case 8: return to + sprintf(to, "%" PRIu64 "%s", random_bits() >> random_below(44), PICK("", ".5", ".25", ".0"));
    case 9: return write_near_tie(to, type);
    case 10: return write_digits(stpcpy(to, PICK("", "", "-")), 1 + random_below(random_below(8) ? 7 : 8));
    case 11: return write_fixed(to, 50);
    default: return stpcpy(to, PICK("0", "-0.0", "0e999", "NaN", "-inf", "+Infinity", "1e-400", "1e400", "1", "2.5"));
    }
    return to + sprintf(to, "%s%0*d", PICK("e", "E+", "e-", "E-"), (int)random_below(9), exponent);
}

/* Puts in the marks that the options call for. */
static char *punctuate(char *start, char *end, lane_parse_options options) {
    *end = '\0';
    char *point = strchr(start, '.');
    if (point && options.decimal_mark) *point = options.decimal_mark;
    if (!options.group_separator || random_below(4) == 0) return end;
    start += strspn(start, "+-");
    for (size_t before = strspn(start, "0123456789"); before > 3; end++) {
        before -= 3;
        memmove(start + before + 1, start + before, (size_t)(end - start) - before);
        start[before] = options.group_separator;
    }
    return end;
}

char *write_number(char *to, reading r, unsigned style) {
    return punctuate(to, is_float(r.type) ? write_float(to, r.type, style) : write_integer(to, r, style), r.options);
}

char *write_near_limit(char *to, type_id type) {
    const u64 limit = random_below(2) ? most_of(type) : UINT64_MAX >> random_below(64);
    const u64 tens = limit / 10 + (random_below(4) ? 0 : random_bits() >> random_below(64));
    return to + sprintf(to, "%s%" PRIu64 "%d", PICK("", "-"), tens, (int)random_below(10));
}

char *write_gap(char *to, reading r, unsigned style) {
    /* S stands for the separator, and T for a tab that is only a blank. */
    static const char *const gaps[] = {"S",
                                       "S ",
                                       "\r\n",
                                       "\n",
                                       " S ",
                                       "S\n",
                                       "S\r\n\r\n",
                                       "TST",
                                       " \n ",
                                       "S \n",
                                       "\n\xEF\xBB\xBF",
                                       "\n\n",
                                       "\r",
                                       "                                                                      S"};
    for (const char *c = gaps[style % COUNT(gaps)]; *c; c++)
        *to++ = *c == 'S' ? r.separator : *c != 'T' ? *c : r.separator == '\t' ? ' ' : '\t';
    return to;
}

void damage(char *text, size_t size) {
    static const char bytes[] = "+-.,;eEx09/: \t\n\r\x0B\x10\x45\xB0\xEF\xFF";
    if (size) text[random_below(size)] = bytes[random_below(sizeof bytes)];
}

bool write_nth_text(char *to, size_t size, const char *alphabet, size_t index) {
    for (size_t i = 0; i < size; i++, index /= strlen(alphabet)) to[i] = alphabet[index % strlen(alphabet)];
    return index == 0;
}
