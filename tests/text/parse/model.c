#include "model.h"

#include <ctype.h>
#include <errno.h>
#include <fenv.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Copies a number from `text` to `plain`, as the C library wants it. */
typedef struct {
    const char *text;
    size_t size, at;
    char *plain;
} scanner;

static int ahead(const scanner *s, size_t by) { return s->at + by < s->size ? (u8)s->text[s->at + by] : -1; }
static void copy(scanner *s) { *s->plain++ = s->text[s->at++]; }
static bool is_sign(int c) { return c == '+' || c == '-'; }

static size_t copy_digits(scanner *s, bool hex) {
    size_t count = 0;
    for (; hex ? isxdigit(ahead(s, 0)) : isdigit(ahead(s, 0)); count++) copy(s);
    return count;
}

static size_t copy_grouped_digits(scanner *s, char group) {
    const size_t count = copy_digits(s, false);
    while (group && count >= 1 && count <= 3 && ahead(s, 0) == (u8)group && isdigit(ahead(s, 1)) &&
           isdigit(ahead(s, 2)) && isdigit(ahead(s, 3)) && !isdigit(ahead(s, 4))) {
        s->at++;
        copy_digits(s, false);
    }
    return count;
}

static bool copy_word(scanner *s, const char *word) {
    for (size_t i = 0; word[i]; i++)
        if (tolower(ahead(s, i)) != word[i]) return false;
    while (*word++) copy(s);
    return true;
}

static lane_status model_integer(reading r, u64 *bits, scanner *s) {
    const int sign = is_sign(ahead(s, 0)) ? s->text[s->at++] : 0;
    const bool hex = r.options.hex;
    if (hex && ahead(s, 0) == '0' && tolower(ahead(s, 1)) == 'x' && isxdigit(ahead(s, 2))) s->at += 2;
    const char *digits = s->plain;
    if (!(hex ? copy_digits(s, true) : copy_grouped_digits(s, r.options.group_separator))) return LANE_BAD_NUMBER;

    errno = 0;
    const u64 magnitude = strtoull(digits, NULL, hex ? 16 : 10), all = UINT64_MAX >> (64 - 8 * width_of(r.type));
    u64 most = sign == '-' ? 0 : all;
    if (is_signed(r.type)) most = all / 2 + (sign == '-');
    if (errno || magnitude > most) return LANE_OVERFLOW;
    *bits = (sign == '-' ? -magnitude : magnitude) & all;
    return LANE_OK;
}

static lane_status model_float(reading r, u64 *bits, scanner *s) {
    const char *number = s->plain;
    if (is_sign(ahead(s, 0))) copy(s);
    bool can_leave_range = false;
    if (!copy_word(s, "infinity") && !copy_word(s, "inf") && !copy_word(s, "nan")) {
        size_t digits = copy_grouped_digits(s, r.options.group_separator);
        if (ahead(s, 0) == (r.options.decimal_mark ? (u8)r.options.decimal_mark : '.')) {
            s->at++, *s->plain++ = '.';
            digits += copy_digits(s, false);
        }
        if (!digits) return LANE_BAD_NUMBER;
        can_leave_range = strpbrk(number, "123456789");
        if (tolower(ahead(s, 0)) == 'e' && isdigit(ahead(s, 1 + is_sign(ahead(s, 1))))) {
            copy(s), copy(s);
            copy_digits(s, false);
        }
    }

    const int callers_mode = fegetround(), callers_flags = fetestexcept(FE_ALL_EXCEPT);
    fesetround(FE_TONEAREST);
    const f32 single = r.type == F32 ? strtof(number, NULL) : 0;
    const volatile f64 value = r.type == F32 ? single : strtod(number, NULL);
    *bits = r.type == F32 ? bits_at(&single, 0, F32) : bits_at(&(f64){value}, 0, F64);
    const volatile lane_status status = isinf(value) ? LANE_OVERFLOW : value == 0 ? LANE_UNDERFLOW : LANE_OK;
    feclearexcept(FE_ALL_EXCEPT & ~callers_flags);
    fesetround(callers_mode);
    return can_leave_range ? status : LANE_OK;
}

lane_text model_number(reading r, u64 *bits, const char *text, size_t size) {
    char *plain = calloc(size + 1, 1);
    CHECK(plain);
    scanner s = {text, size, 0, plain};
    const lane_status status = is_float(r.type) ? model_float(r, bits, &s) : model_integer(r, bits, &s);
    free(plain);
    return (lane_text){status == LANE_BAD_NUMBER ? 0 : s.at, status};
}

static bool is_blank(char c) { return c == ' ' || c == '\t'; }
static bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/* Reads a field that is trimmed and not empty. */
static lane_status model_field(reading r, u64 *bits, const char *text, size_t size, lane_status *notice) {
    const lane_text number = model_number(r, bits, text, size);
    if (number.size != size) return LANE_BAD_NUMBER;
    if (number.status == LANE_OK || !is_float(r.type) || r.options.stop_out_of_range) return number.status;
    if (*notice != LANE_OVERFLOW) *notice = number.status;
    return LANE_OK;
}

/* Splits first and trims afterwards, where the library goes from left to right. */
lane_batch model_column(reading r, u64 *values, size_t capacity, const char *text, size_t size) {
    lane_status notice = LANE_OK;
    size_t count = 0;
    for (size_t start = 0, stop; start < size; start = stop + 1) {
        for (stop = start; stop < size; stop++)
            if (text[stop] == r.separator || is_line_end(text[stop]) || (r.separator == ' ' && text[stop] == '\t'))
                break;
        size_t end = stop;
        while (start < end && (is_blank(text[start]) || (end - start >= 3 && !memcmp(text + start, "\xEF\xBB\xBF", 3))))
            start += is_blank(text[start]) ? 1 : 3;
        while (start < end && is_blank(text[end - 1])) end--;
        if (start == end && (stop == size || is_line_end(text[stop]) || r.separator == ' ')) continue;

        if (count == capacity) return (lane_batch){count, start, LANE_NO_ROOM};
        if (start == end) return (lane_batch){count, start, LANE_EMPTY_FIELD};
        const lane_status status = model_field(r, &values[count], text + start, end - start, &notice);
        if (status != LANE_OK) return (lane_batch){count, start, status};
        count++;
    }
    return (lane_batch){count, size, notice};
}
