#include "fuzz/language/print.h"

#include "fuzz/language/function.h"
#include "fuzz/language/literal.h"
#include "fuzz/language/tokens.h"

#include <string.h>

const char fuzz_driver[] = {
#include "driver.txt.inc"
};

/* No code at all stands for any code. */
static bool mentions(const char *code, const char *word) {
    for (const char *at = code; at && (at = strstr(at, word)); at++)
        if ((at == code || !fuzz_is_in_word(at[-1])) && !fuzz_is_in_word(at[strlen(word)])) return true;
    return !code;
}

const char *fuzz_intrinsics_header(FuzzFeatures features) {
    FuzzMachine machine = fuzz_features_machine(features);
    return machine == FUZZ_ANY_MACHINE ? NULL : machine == FUZZ_X86 ? "immintrin.h" : "arm_neon.h";
}

static void append_includes(GString *text, FuzzFeatures features) {
    const char *header = fuzz_intrinsics_header(features);
    if (header) g_string_append_printf(text, "#include <%s>\n", header);
    g_string_append(text, "#include <stdint.h>\n");
}

/* The vector types and guards that the code uses. */
static void append_definitions(GString *text, const char *code) {
    for (int i = 0; i < fuzz_type_count(); i++) {
        const FuzzType *type = fuzz_type_at(i);
        if (type->shape == FUZZ_SHAPE_GNU && mentions(code, type->name))
            g_string_append_printf(text, "typedef %s %s __attribute__((vector_size(%d)));\n",
                                   fuzz_type(FUZZ_SHAPE_SCALAR, type->kind, type->lane_bytes, 0)->name, type->name,
                                   type->bytes);
    }
    for (const FuzzGuard *guard = fuzz_guards; guard->name; guard++)
        if (mentions(code, guard->name))
            g_string_append_printf(text, "/* %s */\n#define %s%s\n", guard->reason, guard->name, guard->definition);
}

char *fuzz_print_prelude(FuzzFeatures features) {
    GString *text = g_string_new(FUZZ_LIBRARY_LEVEL);
    append_includes(text, features);
    g_string_append(text, "struct global { void *address; int size, lane; };\n"
                          "struct test { void (*function)(void); const char *places; };\n"
                          "#ifdef __has_builtin\n"
                          "#if __has_builtin(__builtin_shufflevector)\n#define HAS_SHUFFLEVECTOR\n#endif\n"
                          "#if __has_builtin(__builtin_convertvector)\n#define HAS_CONVERTVECTOR\n#endif\n"
                          "#endif\n");
    append_definitions(text, NULL);
    return g_string_free(text, FALSE);
}

static void append_declaration(GString *text, const FuzzGlobal *global, FuzzStyle style) {
    bool is_array = global->type->shape == FUZZ_SHAPE_ARRAY;
    g_string_append_printf(text, "%s%s %s%s",
                           style == FUZZ_ISOLATED && !global->is_result && !is_array ? "volatile " : "",
                           global->type->name, global->name, is_array ? "[64]" : "");
}

/* The parts of a batch. Its tests share their globals, which each lists in a string. */
typedef struct {
    FuzzStyle style;
    GHashTable *places; /* of the globals, by name */
    GString *declarations, *functions, *globals, *tests;
} Batch;

static guint place_of(Batch *batch, const FuzzGlobal *global) {
    gpointer found = NULL;
    if (g_hash_table_lookup_extended(batch->places, global->name, NULL, &found)) return *(guint *)found;
    guint place = g_hash_table_size(batch->places);
    g_hash_table_insert(batch->places, g_strdup(global->name), g_memdup2(&place, sizeof place));
    append_declaration(batch->declarations, global, batch->style);
    g_string_append(batch->declarations, ";\n");
    g_string_append_printf(batch->globals, "    {(void *)&%s, %d, %d},\n", global->name, global->type->bytes,
                           global->is_result ? global->type->lane_bytes : 0);
    return place;
}

static void add_to_batch(Batch *batch, const FuzzTest *test, int number, int count) {
    bool is_packed = batch->style == FUZZ_PACKED;
    int first = is_packed ? number - number % FUZZ_TESTS_IN_A_PACK : number;
    if (number == first)
        g_string_append_printf(batch->functions, "void test_%d(void) {\n%s", first,
                               is_packed ? "switch (chosen) {\n" : "");
    if (is_packed) g_string_append_printf(batch->functions, "case %d: {\n", number);
    g_autoptr(GArray) globals = fuzz_function_append(batch->functions, test, batch->style, true);
    g_string_append(batch->functions, is_packed ? "    return;\n}\n" : "}\n");
    if (is_packed && number + 1 == MIN(first + FUZZ_TESTS_IN_A_PACK, count))
        g_string_append(batch->functions, "}\n}\n");
    g_string_append_printf(batch->tests, "    {test_%d, \"", first);
    for (guint i = 0; i < globals->len; i++)
        g_string_append_printf(batch->tests, "%04x", place_of(batch, &g_array_index(globals, FuzzGlobal, i)));
    g_string_append(batch->tests, "\"},\n");
}

char *fuzz_print_batch(const FuzzTest *const *tests, int count, FuzzStyle style) {
    g_autoptr(GHashTable) places = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GString) declarations = g_string_new("int chosen;\n");
    g_autoptr(GString) functions = g_string_new(NULL);
    g_autoptr(GString) globals = g_string_new(NULL);
    g_autoptr(GString) places_of_tests = g_string_new(NULL);
    Batch batch = {style, places, declarations, functions, globals, places_of_tests};
    for (int i = 0; i < count; i++) add_to_batch(&batch, tests[i], i, count);
    return g_strdup_printf("%s%s"
                           "const struct global globals[] = {\n%s    {0}};\n"
                           "const struct test tests[] = {\n%s    {0}};\n",
                           declarations->str, functions->str, globals->str, places_of_tests->str);
}

char *fuzz_print_code(const FuzzTest *test, FuzzStyle style) {
    GString *code = g_string_new(NULL);
    g_array_unref(fuzz_function_append(code, test, style, true));
    return g_string_free(code, FALSE);
}

void fuzz_print_arguments(GString *words, const FuzzTest *test, int number) {
    static const char digits[] = "0123456789abcdef";
    g_autoptr(GString) code = g_string_new(NULL);
    g_autoptr(GArray) globals = fuzz_function_append(code, test, FUZZ_PLAIN, true);
    g_string_append_printf(words, " %d", number);
    for (guint i = 0; i < globals->len; i++) {
        const FuzzGlobal *global = &g_array_index(globals, FuzzGlobal, i);
        if (global->is_result) continue;
        g_string_append_c(words, ' ');
        for (int j = 0; j < global->type->bytes; j++) {
            g_string_append_c(words, digits[global->node->value[j] / 16]);
            g_string_append_c(words, digits[global->node->value[j] % 16]);
        }
    }
}

static void append_globals(GString *text, const GArray *globals, FuzzStyle style, bool results) {
    for (guint i = 0; i < globals->len; i++) {
        const FuzzGlobal *global = &g_array_index(globals, FuzzGlobal, i);
        if (global->is_result != results) continue;
        append_declaration(text, global, style);
        if (!results) fuzz_literal_append(g_string_append(text, " = "), global->type, global->node->value);
        g_string_append(text, ";\n");
    }
}

static void append_show(GString *text, const FuzzGlobal *result) {
    const FuzzType *type = result->type;
    int digits = 2 * type->lane_bytes;
    if (type->shape == FUZZ_SHAPE_SCALAR && type->kind != 'f') {
        g_string_append_printf(text, "    printf(\"%s%%0%d%sx\", ", result->number ? " | " : "", digits,
                               digits > 8 ? "ll" : "");
        if (digits > 8)
            g_string_append(text, "(unsigned long long)");
        else if (type->kind == 'i')
            g_string_append_printf(text, "(uint%d_t)", 4 * digits);
        g_string_append_printf(text, "%s);\n", result->name);
        return;
    }
    if (result->number) g_string_append(text, "    printf(\" | \");\n");
    g_string_append_printf(text, "    for (int i = 0; i < %d; i++)\n", type->bytes);
    if (type->lane_bytes == 1)
        g_string_append_printf(text, "        printf(i ? \" %%02x\" : \"%%02x\", ((unsigned char *)&%s)[i]);\n",
                               result->name);
    else
        g_string_append_printf(
            text, "        printf(i && i %% %d == 0 ? \" %%02x\" : \"%%02x\", ((unsigned char *)&%s)[i ^ %d]);\n",
            type->lane_bytes, result->name, type->lane_bytes - 1);
}

char *fuzz_print_case(const FuzzTest *test, FuzzStyle style) {
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GArray) globals = fuzz_function_append(body, test, style, false);
    g_autoptr(GString) code = g_string_new(NULL);
    append_globals(code, globals, style, false);
    append_globals(code, globals, style, true);
    g_string_append_printf(code, "\n__attribute__((noinline)) void test(void) {\n%s}\n", body->str);

    GString *text = g_string_new(NULL);
    append_includes(text, fuzz_test_needs(test));
    g_string_append(text, "#include <stdio.h>\n\n");
    append_definitions(text, code->str);
    g_string_append_printf(text, "%s\nint main(void) {\n    test();\n", code->str);
    for (guint i = 0; i < globals->len; i++)
        if (g_array_index(globals, FuzzGlobal, i).is_result) append_show(text, &g_array_index(globals, FuzzGlobal, i));
    g_string_append(text, "    printf(\"\\n\");\n}\n");
    return g_string_free(text, FALSE);
}
