#include "fuzz/language/table/signature.h"

#include <string.h>

static const FuzzType *vector(const FuzzVariant *variant, FuzzElement element, int bytes) {
    return fuzz_type(variant->shape, element.kind, element.bytes, bytes);
}

static const FuzzType *scalar(char kind, int bytes) { return fuzz_type(FUZZ_SHAPE_SCALAR, kind, bytes, 0); }
static const FuzzType *array(FuzzElement element) {
    return fuzz_type(FUZZ_SHAPE_ARRAY, element.kind, element.bytes, 0);
}
static int shared_lanes(const FuzzVariant *variant) {
    return variant->width / MAX(variant->first.bytes, variant->second.bytes);
}

/* On x86, too few lanes take the low part of a 128-bit register. */
static const FuzzType *converted(const FuzzVariant *variant, FuzzElement element) {
    int bytes = shared_lanes(variant) * element.bytes;
    return vector(variant, element, variant->shape == FUZZ_SHAPE_X86 ? MAX(bytes, 16) : bytes);
}

static const FuzzType *mask(const FuzzVariant *variant) {
    int lanes = shared_lanes(variant);
    if (variant->result == 'r') lanes = variant->width / variant->second.bytes;
    if (variant->result == 'x' || variant->result == 'y') lanes = 8;
    return scalar('u', MAX(lanes / 8, 1));
}

const FuzzType *fuzz_letter_type(const FuzzVariant *variant, char letter) {
    FuzzElement first = variant->first, second = variant->second;
    int width = variant->width;
    if (strchr("vtNo", letter)) return vector(variant, first, width);
    if (strchr("awj", letter)) return converted(variant, first);
    if (strchr("min", letter)) return vector(variant, (FuzzElement){'i', first.bytes}, width);
    if (strchr("uI", letter)) return vector(variant, (FuzzElement){'u', first.bytes}, width);
    if (strchr("Ap", letter)) return array(first);
    if (strchr("BPg", letter)) return array(second);
    if (strchr("d?", letter)) return scalar('i', 4);
    if (strchr("Dz", letter)) return scalar('u', 4);
    switch (letter) {
    case 'r': return vector(variant, second, width);
    case 'b': return converted(variant, second);
    case 'x': return vector(variant, first, 16);
    case 'y': return vector(variant, first, 32);
    case 'h': return vector(variant, first, width / 2);
    case 'f': return vector(variant, first, width * 2);
    case 'c': return vector(variant, (FuzzElement){'i', 8}, 16);
    case 'e': return scalar(first.kind, first.bytes);
    case 's': return scalar(second.kind, second.bytes);
    case 'q': return scalar('i', 8);
    case 'Q': return scalar('u', 8);
    case 'k': return mask(variant);
    default: return NULL;
    }
}

static FuzzRole role_of(char letter) {
    if (letter == 'k') return FUZZ_ROLE_MASK;
    if (strchr("tmu?", letter)) return FUZZ_ROLE_CONDITION;
    if (strchr("Nncz", letter)) return FUZZ_ROLE_COUNT;
    return strchr("iIj", letter) ? FUZZ_ROLE_INDEX : FUZZ_ROLE_DATA;
}

static FuzzOperand range(int first, int choices, FuzzRole role) {
    return (FuzzOperand){.choices = choices, .first = first, .step = 1, .role = role};
}

#define LISTED(values) ((FuzzOperand){.choices = G_N_ELEMENTS(values), .listed = (values)})

/* It has no choices if the letter is not an immediate's. */
static FuzzOperand immediate(const FuzzVariant *variant, char letter) {
    /* _MM_FROUND_CUR_DIRECTION, or _MM_FROUND_NO_EXC with a direction. */
    static const int roundings[] = {4, 8, 9, 10, 11}, exceptions[] = {4, 8};
    static const int divisors[] = {2, 3, 4, 5, 6, 7, 8, 9, 10, 14, 16, 19, 31, 32, 60, 64, 100, 127};
    int lanes = variant->width / variant->first.bytes;
    int bits = 8 * MIN(variant->first.bytes, variant->second.bytes);
    if (letter >= '1' && letter <= '8') return range(0, 1 << (letter - '0'), FUZZ_ROLE_DATA);
    switch (letter) {
    case 'L': return range(0, lanes, FUZZ_ROLE_DATA);
    case 'M': return range(0, 1 << MIN(lanes, 8), FUZZ_ROLE_DATA);
    case 'H': return range(0, variant->width / 16, FUZZ_ROLE_DATA);
    case 'G': return range(0, 3, FUZZ_ROLE_DATA);
    case 'S': return range(0, 256, FUZZ_ROLE_COUNT);
    case '<': return range(0, bits, FUZZ_ROLE_COUNT);
    case '>': return range(1, bits, FUZZ_ROLE_COUNT);
    case 'Y': return range(0, 34, FUZZ_ROLE_DATA);
    case 'T': return range(0, 256, FUZZ_ROLE_TABLE);
    case 'C': return range(1, FUZZ_ARRAY_LENGTH, FUZZ_ROLE_DATA);
    case 'U': return LISTED(roundings);
    case 'X': return LISTED(exceptions);
    case 'V': return LISTED(divisors);
    default: return (FuzzOperand){0};
    }
}

static bool add(FuzzOperation *operation, FuzzOperand operand) {
    if (operation->operand_count == FUZZ_MOST_OPERANDS || (!operand.type && !operand.choices)) return false;
    operation->operands[operation->operand_count++] = operand;
    return true;
}

bool fuzz_letter_add(const FuzzVariant *variant, char letter, FuzzOperation *operation, GString *call) {
    if (letter == 'Z') {
        g_string_append_printf(call, "%d", variant->second.bytes);
        return true;
    }
    int n = operation->operand_count;
    const FuzzType *type = fuzz_letter_type(variant, letter);
    if (!add(operation, type ? (FuzzOperand){.type = type, .role = role_of(letter)} : immediate(variant, letter)))
        return false;

    char name[] = {'$', operation->form == FUZZ_FORM_STORE && n == 0 ? 'r' : '0' + n, 0};
    if (letter == 'p' || letter == 'P') {
        g_string_append_printf(call, "(void *)(%s + $%d)", name, n + 1);
        return add(operation, range(0, FUZZ_ARRAY_LENGTH - shared_lanes(variant) + 1, FUZZ_ROLE_DATA));
    }
    if (letter == 'g')
        g_string_append_printf(call, "(void *)%s", name);
    else if (letter == 'w')
        g_string_append_printf(call, "WITHIN(%s, {range})", name);
    else if (letter == 'o')
        g_string_append_printf(call, "WITHIN(%s, -3e38f, 3e38f)", name);
    else if (letter == 'j' && type)
        g_string_append_printf(call, "({j})((i%dx%d)%s & 63)", 8 * type->lane_bytes, type->lanes, name);
    else
        g_string_append(call, name);
    return true;
}

static const char *float_range(FuzzElement integer) {
    static const char *const ranges[][2] = {{"-128, 127", "0, 255"},
                                            {"-32768, 32767", "0, 65535"},
                                            {"-2e9f, 2e9f", "0, 4e9f"},
                                            {"-9e18f, 9e18f", "0, 18e18f"}};
    return ranges[g_bit_nth_lsf(integer.bytes, -1)][integer.kind == 'u'];
}

/* NULL if the word is none of ours, but C between braces. */
static char *meaning(const FuzzVariant *variant, const char *word, const char *op) {
    int bits = 8 * variant->first.bytes;
    bool is_signed = variant->second.kind == 'i';
    guint64 most = G_MAXUINT64 >> (64 - 8 * variant->second.bytes + is_signed);
    if (g_str_equal(word, "op")) return g_strdup(op);
    if (g_str_equal(word, "bits")) return g_strdup_printf("%d", bits);
    if (g_str_equal(word, "top")) return g_strdup_printf("%d", bits - 1);
    if (g_str_equal(word, "half")) return g_strdup_printf("%d", bits / 2);
    if (g_str_equal(word, "lanes")) return g_strdup_printf("%d", variant->width / variant->first.bytes);
    if (g_str_equal(word, "width")) return g_strdup_printf("%d", 8 * variant->width);
    if (g_str_equal(word, "max")) return g_strdup_printf("%" G_GUINT64_FORMAT, most);
    if (g_str_equal(word, "min")) return is_signed ? g_strdup_printf("-%" G_GUINT64_FORMAT, most + 1) : g_strdup("0");
    if (g_str_equal(word, "range")) return g_strdup(float_range(variant->second));
    const FuzzType *type = strlen(word) == 1 ? fuzz_letter_type(variant, *word) : NULL;
    return type ? g_strdup(type->name) : NULL;
}

char *fuzz_variant_fill(const FuzzVariant *variant, const char *text, const char *op) {
    GString *filled = g_string_new(NULL);
    while (*text) {
        size_t length = *text == '{' ? strcspn(text + 1, "{}") : 0;
        g_autofree char *word = length && text[length + 1] == '}' ? g_strndup(text + 1, length) : NULL;
        g_autofree char *value = word ? meaning(variant, word, op) : NULL;
        if (value)
            g_string_append(filled, value);
        else
            g_string_append_c(filled, *text);
        text += value ? length + 2 : 1;
    }
    return g_string_free(filled, FALSE);
}
