#include "fuzz/language/table/row.h"

#include "fuzz/language/table/signature.h"

#include <stdlib.h>
#include <string.h>

/* One name of a row, in one variant. */
typedef struct {
    const FuzzRows *rows;
    const FuzzRow *row;
    const char *name;
    FuzzVariant variant;
    GArray *operations;
} Member;

/* Not by g_intern_string(), which leaks its index each time that it grows. The table is made once, by one thread. */
static const char *kept(char *text) {
    static GStringChunk *store;
    if (!store) store = g_string_chunk_new(4096);
    const char *interned = g_string_chunk_insert_const(store, text);
    g_free(text);
    return interned;
}

static const char *family_of(const char *name) {
    name += strspn(name, "_");
    size_t length = strcspn(name, "#%{: ");
    while (length && name[length - 1] == '_') length--;
    return kept(g_strndup(name, length));
}

static const char *kin_of(const char *name) {
    const char *family = family_of(name);
    return g_str_has_suffix(family, "_round") ? kept(g_strndup(family, strlen(family) - strlen("_round"))) : family;
}

static bool has_type(const FuzzOperation *operation, bool (*is_wanted)(const FuzzType *)) {
    for (int i = 0; i < operation->operand_count; i++)
        if (operation->operands[i].type && is_wanted(operation->operands[i].type)) return true;
    return is_wanted(operation->result);
}

static bool is_float(const FuzzType *type) { return type->kind == 'f'; }
static bool is_sse2(const FuzzType *type) {
    return type->shape == FUZZ_SHAPE_X86 && (type->kind != 'f' || type->lane_bytes == 8);
}

/* Starts an operation with the operands of these letters, and gives the arguments of a call. */
static char *begin(const Member *member, const char *letters, FuzzOperation *operation) {
    const FuzzRow *row = member->row;
    *operation = (FuzzOperation){.family = family_of(member->name),
                                 .kin = kin_of(member->name),
                                 .row = kin_of(row->names),
                                 .form = strchr("pPg", *row->signature) ? FUZZ_FORM_STORE : row->form,
                                 .group = row->group,
                                 .features = member->rows->features,
                                 .traits = row->traits,
                                 .result = fuzz_letter_type(&member->variant, *row->signature)};
    g_autoptr(GString) call = g_string_new(NULL);
    for (const char *letter = letters; *letter; letter++) {
        if (call->len) g_string_append(call, ", ");
        if (!fuzz_letter_add(&member->variant, *letter, operation, call)) return NULL;
    }
    return operation->result ? g_strdup(call->str) : NULL;
}

static void finish(const Member *member, FuzzOperation *operation, const char *code) {
    const char *colon = strchr(member->name, ':');
    g_autofree char *filled = fuzz_variant_fill(&member->variant, code, colon ? colon + 1 : "");
    if (operation->form == FUZZ_FORM_STORE)
        operation->text = kept(g_strdup_printf("$T $r[64];\n__builtin_memcpy($r, $0, sizeof $r);\n%s;", filled));
    else
        operation->text =
            kept(g_str_has_prefix(filled, "$T") ? g_strdup(filled) : g_strdup_printf("$T $r = %s;", filled));
    operation->has_pattern = strstr(filled, "$P");
    if (operation->form == FUZZ_FORM_LOOP || operation->form == FUZZ_FORM_PREVIOUS) operation->features |= FUZZ_LOOPS;
    if (has_type(operation, is_float))
        operation->features |= FUZZ_FLOAT;
    else
        operation->traits = EXACT;
    operation->index = (int)member->operations->len;
    g_array_append_val(member->operations, *operation);
}

static char *suffix_of(const FuzzVariant *variant, FuzzElement element) {
    int bits = 8 * element.bytes;
    if (variant->shape == FUZZ_SHAPE_NEON)
        return g_strdup_printf("%c%d", element.kind == 'i' ? 's' : element.kind, bits);
    if (element.kind != 'f') return g_strdup_printf("ep%c%d", element.kind, bits);
    return g_strdup_printf("%c%c", variant->is_lowest_lane ? 's' : 'p', bits == 64 ? 'd' : 's');
}

static void finish_intrinsic(const Member *member, FuzzOperation *operation, const char *prefix,
                             const char *arguments) {
    const FuzzVariant *variant = &member->variant;
    g_autoptr(GString) name = g_string_new(prefix);
    g_autofree char *first = suffix_of(variant, variant->first), *second = suffix_of(variant, variant->second);
    g_string_append(name, member->name);
    g_string_replace(name, "#", first, 0);
    g_string_replace(name, "%", second, 0);
    g_string_replace(name, "{q}", variant->width == 16 ? "q" : "", 0);
    operation->name = operation->needs = kept(fuzz_variant_fill(variant, name->str, ""));
    operation->is_intrinsic = true;
    g_autofree char *call = g_strdup_printf("%s(%s)", operation->name, arguments);
    finish(member, operation, call);
}

static FuzzFeatures x86_features(const Member *member, const FuzzOperation *operation, const char *words) {
    const FuzzVariant *variant = &member->variant;
    bool is_small = MIN(variant->first.bytes, variant->second.bytes) <= 2;
    FuzzFeatures features = has_type(operation, is_sse2) ? fuzz_feature_named("sse2") : 0;
    g_auto(GStrv) names = g_strsplit(words, "+", -1);
    for (char **name = names; *name; name++) {
        FuzzFeatures feature = fuzz_feature_named(*name);
        if (!feature) {
            g_autofree char *longer = g_strconcat("avx512", **name != '@' ? *name : is_small ? "bw" : "f", NULL);
            feature = fuzz_feature_named(longer);
            g_assert(feature);
            if (variant->width < 64 && !variant->is_lowest_lane && has_type(operation, fuzz_type_is_vector))
                feature |= fuzz_feature_named("avx512vl");
        }
        features |= feature;
    }
    return features;
}

/* The operands of the form that a letter of `masks` names; ' ' is the unmasked one. */
static char *masked_letters(const char *signature, char form) {
    const char *letters = signature + 2;
    switch (form) {
    case ' ': return g_strdup(letters);
    case 'm': return g_strdup_printf("%ck%s", *signature, letters);
    case 'z':
    case 'k': return g_strdup_printf("k%s", letters);
    default: {
        int before = form == 'd' ? 1 : form - '0';
        return g_strdup_printf("%.*sk%s", before, letters, letters + before);
    }
    }
}

static void add_x86_form(const Member *member, char form, const char *features) {
    FuzzOperation operation;
    g_autofree char *letters = masked_letters(member->row->signature, form);
    g_autofree char *arguments = begin(member, letters, &operation);
    if (!arguments) return;
    operation.features |= x86_features(member, &operation, features);
    operation.is_masked = form != ' ';
    char mask[] = {strchr("z23", form) ? form : 0, 0};
    g_autofree char *prefix = g_strdup_printf("_mm%s_%s%s%s", member->variant.width > 16 ? "{width}" : "",
                                              form == ' ' ? "" : "mask", mask, form == ' ' ? "" : "_");
    finish_intrinsic(member, &operation, *member->name == '_' ? "" : prefix, arguments);
}

static void add_x86(Member *member) {
    g_auto(GStrv) widths = g_strsplit(member->row->widths, " ", -1);
    guint count = g_strv_length(widths);
    for (guint i = 0; i < MIN(count, 3); i++) {
        if (*widths[i] == '-') continue;
        member->variant.width = 16 << i;
        if (!strchr(member->row->masks, '-')) add_x86_form(member, ' ', widths[i]);
        for (const char *form = member->row->masks; *form; form++)
            if (*form != '-') add_x86_form(member, *form, widths[count - 1]);
    }
}

static void add_neon(Member *member) {
    for (const char *width = member->row->widths; *width; width++) {
        member->variant.width = *width == 'q' ? 16 : 8;
        FuzzOperation operation;
        g_autofree char *arguments = begin(member, member->row->signature + 2, &operation);
        if (!arguments) continue;
        operation.features |= fuzz_feature_named("neon");
        finish_intrinsic(member, &operation, "", arguments);
    }
}

static void add_c_variant(const Member *member) {
    const FuzzVariant *variant = &member->variant;
    FuzzOperation operation;
    g_autofree char *arguments = begin(member, member->row->signature + 2, &operation);
    if (!arguments) return;
    GString *name = g_string_new(operation.family);
    g_string_append_printf(name, "_%c%d", variant->first.kind, 8 * variant->first.bytes);
    if (variant->shape == FUZZ_SHAPE_GNU) g_string_append_printf(name, "x%d", variant->width / variant->first.bytes);
    if (variant->first.kind != variant->second.kind || variant->first.bytes != variant->second.bytes)
        g_string_append_printf(name, "_to_%c%d", variant->second.kind, 8 * variant->second.bytes);
    operation.name = kept(g_string_free(name, FALSE));
    /* gcc 11 lacks the first, and gcc 8 both. */
    if (strstr(member->row->text, "__builtin_shufflevector")) operation.needs = "HAS_SHUFFLEVECTOR";
    if (strstr(member->row->text, "__builtin_convertvector")) operation.needs = "HAS_CONVERTVECTOR";
    finish(member, &operation, member->row->text);
}

static void add_c(Member *member) {
    bool is_vector = member->variant.shape == FUZZ_SHAPE_GNU;
    for (member->variant.width = is_vector ? 4 : 64; member->variant.width <= 64; member->variant.width *= 2)
        add_c_variant(member);
}

static FuzzElement element_of(const char *word) {
    return (FuzzElement){*word == 's' ? 'f' : *word, (int)strtol(word + 1, NULL, 10) / 8};
}

static void add_member(Member *member, const char *elements) {
    const char *arrow = strchr(elements, '>');
    member->variant = (FuzzVariant){.shape = member->rows->shape,
                                    .first = element_of(elements),
                                    .second = element_of(arrow ? arrow + 1 : elements),
                                    .is_lowest_lane = strchr(elements, 's'),
                                    .result = *member->row->signature};
    if (member->rows->shape == FUZZ_SHAPE_X86)
        add_x86(member);
    else if (member->rows->shape == FUZZ_SHAPE_NEON)
        add_neon(member);
    else
        add_c(member);
}

void fuzz_rows_expand(const FuzzRows *rows, GArray *operations) {
    for (const FuzzRow *row = rows->rows; row < rows->rows + rows->count; row++) {
        g_auto(GStrv) names = g_strsplit(row->names, " ", -1);
        g_auto(GStrv) elements = g_strsplit(row->elements, " ", -1);
        for (char **name = names; *name; name++) {
            Member member = {.rows = rows, .row = row, .name = *name, .operations = operations};
            for (char **element = elements; *element; element++) add_member(&member, *element);
        }
    }
}
