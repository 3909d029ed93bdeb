#include "fuzz/language/literal.h"

#include <errno.h>
#include <math.h>
#include <string.h>

enum { LONGEST_READABLE = 100 };

static guint64 sign_bit(const FuzzType *type) { return (guint64)1 << (8 * type->lane_bytes - 1); }
static guint64 all_bits(const FuzzType *type) { return 2 * sign_bit(type) - 1; }
static guint64 quiet_bit(const FuzzType *type) { return (guint64)1 << (type->lane_bytes == 4 ? 22 : 51); }
static guint64 infinity(const FuzzType *type) { return sign_bit(type) - 2 * quiet_bit(type); }
static guint64 magnitude(const FuzzType *type, guint64 bits) { return bits & (sign_bit(type) - 1); }

static guint64 bits_of(const FuzzType *type, double number) {
    union {
        float number;
        guint32 bits;
    } narrow = {(float)number};
    union {
        double number;
        guint64 bits;
    } wide = {number};
    return type->lane_bytes == 4 ? narrow.bits : wide.bits;
}

static double number_of(const FuzzType *type, guint64 bits) {
    union {
        guint32 bits;
        float number;
    } narrow = {(guint32)bits};
    union {
        guint64 bits;
        double number;
    } wide = {bits};
    return type->lane_bytes == 4 ? narrow.number : wide.number;
}

/* A short decimal if that is exact, and else hexadecimal, which leaves a compiler nothing to round. */
static void append_float(GString *text, const FuzzType *type, guint64 bits) {
    const char *suffix = type->lane_bytes == 4 ? "f" : "";
    if (bits & sign_bit(type)) g_string_append_c(text, '-');
    bits = magnitude(type, bits);
    if (bits == infinity(type)) {
        g_string_append_printf(text, "__builtin_inf%s()", suffix);
    } else if (bits > infinity(type)) {
        g_string_append_printf(text, "__builtin_nan%s%s(\"%#" G_GINT64_MODIFIER "x\")",
                               bits & quiet_bit(type) ? "" : "s", suffix, bits & (quiet_bit(type) - 1));
    } else {
        double number = number_of(type, bits);
        char digits[G_ASCII_DTOSTR_BUF_SIZE];
        if (number < 1e7 && number == floor(number)) {
            g_string_append_printf(text, "%d.0", (int)number);
        } else if (number < 1e7 && number * 16 == floor(number * 16)) {
            g_string_append(text, g_ascii_formatd(digits, sizeof digits, "%.12g", number));
        } else {
            int exponent = 0;
            guint64 whole = (guint64)ldexp(frexp(number, &exponent), 53);
            int zeros = __builtin_ctzll(whole);
            g_string_append_printf(text, "0x%" G_GINT64_MODIFIER "xp%d", whole >> zeros, exponent - 53 + zeros);
        }
    }
}

static void append_lane(GString *text, const FuzzType *type, guint64 bits) {
    guint64 negated = -bits & all_bits(type);
    if (!bits)
        g_string_append_c(text, '0');
    else if (type->kind == 'f')
        append_float(text, type, bits);
    else if (type->kind == 'i' && bits & sign_bit(type) && negated < 1000)
        g_string_append_printf(text, "-%d", (int)negated);
    else if (bits < (type->lanes == 1 && type->kind == 'u' ? 10 : 256))
        g_string_append_printf(text, "%d", (int)bits);
    else
        g_string_append_printf(text, "%#" G_GINT64_MODIFIER "x", bits);
}

void fuzz_literal_append(GString *text, const FuzzType *type, const guint8 *value) {
    if (type->shape == FUZZ_SHAPE_SCALAR) {
        append_lane(text, type, fuzz_lane(type, value, 0));
        return;
    }
    int count = type->lanes;
    while (count > 1 && !fuzz_lane(type, value, count - 1)) count--;
    g_string_append_c(text, '{');
    for (int lane = 0; lane < count; lane++) {
        if (lane) g_string_append(text, ", ");
        int next = lane;
        while (next < count - 1 && !fuzz_lane(type, value, next)) next++;
        if (type->shape == FUZZ_SHAPE_ARRAY && next > lane + 2) g_string_append_printf(text, "[%d] = ", lane = next);
        append_lane(text, type, fuzz_lane(type, value, lane));
    }
    g_string_append_c(text, '}');
}

static size_t length_as(const FuzzType *type, const guint8 *value) {
    g_autoptr(GString) text = g_string_new(NULL);
    fuzz_literal_append(text, type, value);
    return text->len;
}

static bool is_finite(const FuzzType *type, const guint8 *value) {
    for (int lane = 0; lane < type->lanes; lane++)
        if (magnitude(type, fuzz_lane(type, value, lane)) >= infinity(type)) return false;
    return true;
}

const FuzzType *fuzz_literal_type(const FuzzNode *node) {
    const FuzzType *type = node->type;
    if (node->operation || !fuzz_type_is_vector(type)) return type;
    FuzzShape shape = type->shape == FUZZ_SHAPE_NEON ? FUZZ_SHAPE_NEON : FUZZ_SHAPE_GNU;
    if (type->kind == 'f' && !is_finite(type, node->value)) type = fuzz_type(shape, 'i', type->lane_bytes, type->bytes);
    size_t length = length_as(type, node->value);
    if (type->shape == FUZZ_SHAPE_X86 && type->kind != 'f') /* its initialiser has 64-bit lanes */
        type = fuzz_type(length == strlen("{0}") || type->lane_bytes == 8 ? FUZZ_SHAPE_X86 : shape, 'i',
                         type->lane_bytes, type->bytes);
    const FuzzType *packed = fuzz_type(node->type->shape, 'i', 8, type->bytes);
    return packed && length > LONGEST_READABLE && length_as(packed, node->value) < length ? packed : type;
}

static bool read_integer(const char *text, const char *endings, guint64 *bits) {
    char *end = NULL;
    errno = 0;
    *bits = g_ascii_strtoull(text, &end, 0);
    return g_ascii_isdigit(*text) && !errno && !end[strspn(end, endings)];
}

static bool read_magnitude(const FuzzType *type, const char *text, guint64 *bits) {
    if (g_str_has_prefix(text, "__builtin_inf")) {
        *bits = infinity(type);
        return true;
    }
    if (g_str_has_prefix(text, "__builtin_nan")) {
        const char *quote = strchr(text, '"');
        if (!quote || !read_integer(quote + 1, "\")", bits)) return false;
        *bits |= infinity(type) | (g_str_has_prefix(text, "__builtin_nans") ? 0 : quiet_bit(type));
        return true;
    }
    char *end = NULL;
    *bits = bits_of(type, g_ascii_strtod(text, &end));
    return (g_ascii_isdigit(*text) || *text == '.') && !end[strspn(end, "fF")];
}

bool fuzz_literal_read(const FuzzType *type, const char *text, guint64 *bits) {
    bool is_negative = *text == '-';
    text += is_negative;
    if (type->kind == 'f' ? !read_magnitude(type, text, bits) : !read_integer(text, "uUlL", bits)) return false;
    if (is_negative) *bits = type->kind == 'f' ? *bits | sign_bit(type) : -*bits;
    return true;
}
