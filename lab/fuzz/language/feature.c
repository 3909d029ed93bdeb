#include "fuzz/language/feature.h"

#include <string.h>

enum { EBX = 1, ECX, EDX };
enum { NO_STATE = 0, AVX_STATE = 0x6, AVX512_STATE = 0xe6 }; /* the registers that the system must save, in XCR0 */

typedef struct {
    const char *name; /* an x86 set's flag is -mNAME */
    FuzzMachine machine;
    const char *macro;
    const char *implies; /* under both gcc and clang */
    unsigned leaf, word, bit, state;
} Feature;

/* A feature's bit is its place here. */
static const Feature table[] = {
    {.name = "scalar"},
    {.name = "vector"},
    {.name = "loops"},
    {.name = "float"},
    {"sse", FUZZ_X86, "__SSE__", NULL, 1, EDX, 25, NO_STATE},
    {"sse2", FUZZ_X86, "__SSE2__", "sse", 1, EDX, 26, NO_STATE},
    {"sse3", FUZZ_X86, "__SSE3__", "sse2", 1, ECX, 0, NO_STATE},
    {"ssse3", FUZZ_X86, "__SSSE3__", "sse3", 1, ECX, 9, NO_STATE},
    {"sse4.1", FUZZ_X86, "__SSE4_1__", "ssse3", 1, ECX, 19, NO_STATE},
    {"sse4.2", FUZZ_X86, "__SSE4_2__", "sse4.1", 1, ECX, 20, NO_STATE},
    {"popcnt", FUZZ_X86, "__POPCNT__", NULL, 1, ECX, 23, NO_STATE},
    {"lzcnt", FUZZ_X86, "__LZCNT__", NULL, 0x80000001, ECX, 5, NO_STATE},
    {"bmi", FUZZ_X86, "__BMI__", NULL, 7, EBX, 3, NO_STATE},
    {"bmi2", FUZZ_X86, "__BMI2__", NULL, 7, EBX, 8, NO_STATE},
    {"aes", FUZZ_X86, "__AES__", "sse2", 1, ECX, 25, NO_STATE},
    {"pclmul", FUZZ_X86, "__PCLMUL__", "sse2", 1, ECX, 1, NO_STATE},
    {"sha", FUZZ_X86, "__SHA__", "sse2", 7, EBX, 29, NO_STATE},
    {"gfni", FUZZ_X86, "__GFNI__", NULL, 7, ECX, 8, NO_STATE},
    {"avx", FUZZ_X86, "__AVX__", "sse4.2", 1, ECX, 28, AVX_STATE},
    {"avx2", FUZZ_X86, "__AVX2__", "avx", 7, EBX, 5, AVX_STATE},
    {"fma", FUZZ_X86, "__FMA__", "avx", 1, ECX, 12, AVX_STATE},
    {"vaes", FUZZ_X86, "__VAES__", NULL, 7, ECX, 9, AVX_STATE},
    {"vpclmulqdq", FUZZ_X86, "__VPCLMULQDQ__", NULL, 7, ECX, 10, AVX_STATE},
    {"avx512f", FUZZ_X86, "__AVX512F__", "avx2", 7, EBX, 16, AVX512_STATE},
    {"avx512vl", FUZZ_X86, "__AVX512VL__", "avx512f", 7, EBX, 31, AVX512_STATE},
    {"avx512bw", FUZZ_X86, "__AVX512BW__", "avx512f", 7, EBX, 30, AVX512_STATE},
    {"avx512dq", FUZZ_X86, "__AVX512DQ__", "avx512f", 7, EBX, 17, AVX512_STATE},
    {"avx512cd", FUZZ_X86, "__AVX512CD__", "avx512f", 7, EBX, 28, AVX512_STATE},
    {"avx512ifma", FUZZ_X86, "__AVX512IFMA__", "avx512f", 7, EBX, 21, AVX512_STATE},
    {"avx512vbmi", FUZZ_X86, "__AVX512VBMI__", "avx512bw", 7, ECX, 1, AVX512_STATE},
    {"avx512vbmi2", FUZZ_X86, "__AVX512VBMI2__", "avx512f", 7, ECX, 6, AVX512_STATE},
    {"avx512vnni", FUZZ_X86, "__AVX512VNNI__", "avx512f", 7, ECX, 11, AVX512_STATE},
    {"avx512bitalg", FUZZ_X86, "__AVX512BITALG__", "avx512f", 7, ECX, 12, AVX512_STATE},
    {"avx512vpopcntdq", FUZZ_X86, "__AVX512VPOPCNTDQ__", "avx512f", 7, ECX, 14, AVX512_STATE},
    {.name = "neon", .machine = FUZZ_ARM, .macro = "__ARM_NEON"},
};
enum { COUNT = G_N_ELEMENTS(table) };

static FuzzFeatures bit(int index) { return (FuzzFeatures)1 << index; }

FuzzFeatures fuzz_feature_named(const char *name) {
    for (int i = 0; i < COUNT; i++)
        if (g_ascii_strcasecmp(name, table[i].name) == 0) return bit(i);
    return 0;
}

FuzzFeatures fuzz_features_all(FuzzMachine machine) {
    FuzzFeatures features = 0;
    for (int i = 0; i < COUNT; i++)
        if (table[i].machine == FUZZ_ANY_MACHINE || table[i].machine == machine) features |= bit(i);
    return features;
}

FuzzMachine fuzz_features_machine(FuzzFeatures features) {
    for (int i = 0; i < COUNT; i++)
        if (features & bit(i) && table[i].machine != FUZZ_ANY_MACHINE) return table[i].machine;
    return FUZZ_ANY_MACHINE;
}

char *fuzz_features_text(FuzzFeatures features) {
    GString *text = g_string_new(NULL);
    for (int i = 0; i < COUNT; i++)
        if (features & bit(i)) g_string_append_printf(text, "%s%s", text->len ? "," : "", table[i].name);
    return g_string_free(text, FALSE);
}

bool fuzz_features_parse(const char *text, FuzzFeatures *features, GError **error) {
    g_auto(GStrv) names = g_strsplit_set(text, ", \t\r\n", -1);
    FuzzFeatures named = 0;
    for (char **name = names; *name; name++) {
        if (!**name) continue;
        FuzzFeatures feature = fuzz_feature_named(*name);
        if (!feature) {
            g_autofree char *known = fuzz_features_text(G_MAXUINT64);
            g_autofree char *shown = g_strescape(*name, NULL);
            return lab_fail(error, "\"%.40s\" is no feature; there are %s", shown, known);
        }
        named |= feature;
    }
    if (named & ~fuzz_features_all(fuzz_features_machine(named)))
        return lab_fail(error, "no CPU has both neon and an x86 instruction set");
    *features = named;
    return true;
}

/* What a feature implies comes before it in the table. */
static FuzzFeatures implied_by(FuzzFeatures features) {
    FuzzFeatures implied = 0;
    for (int i = COUNT - 1; i >= 0; i--)
        if ((features | implied) & bit(i) && table[i].implies) implied |= fuzz_feature_named(table[i].implies);
    return implied;
}

FuzzFeatures fuzz_features_with_implied(FuzzFeatures features) { return features | implied_by(features); }

char **fuzz_features_flags(FuzzFeatures features) {
    g_autoptr(GStrvBuilder) flags = g_strv_builder_new();
    features &= ~implied_by(features);
    for (int i = 0; i < COUNT; i++) {
        if (!(features & bit(i)) || table[i].machine != FUZZ_X86) continue;
        g_autofree char *flag = g_strconcat("-m", table[i].name, NULL);
        g_strv_builder_add(flags, flag);
    }
    return g_strv_builder_end(flags);
}

/* Whether it is defined as anything but 0. */
static bool is_set(const char *macros, const char *name) {
    g_autofree char *start = g_strdup_printf("#define %s ", name);
    const char *found = strstr(macros, start);
    return found && found[strlen(start)] != '0';
}

static bool has_exact_floats(const char *macros, const char *const *argv) {
    /* Even with SSE arithmetic, 32-bit x86 moves floats through the x87, which quiets NaNs. */
    static const char *const loose_macros[] = {"__FAST_MATH__",       "__FINITE_MATH_ONLY__", "__ASSOCIATIVE_MATH__",
                                               "__RECIPROCAL_MATH__", "__NO_SIGNED_ZEROS__",  "__i386__"};
    /* No macro tells of these under every compiler. */
    static const char *const loose_flags[] = {"-Ofast",
                                              "-ffast-math",
                                              "-funsafe-math-optimizations",
                                              "-fassociative-math",
                                              "-freciprocal-math",
                                              "-fno-signed-zeros",
                                              "-fno-honor-",
                                              "-fapprox-func",
                                              "-ffp-model=fast",
                                              "-ffp-model=aggr",
                                              "-fdenormal-fp-math=p",
                                              "-mdaz-ftz",
                                              "-mfpmath=387",
                                              "-mfpmath=both",
                                              "-mfpmath=sse+",
                                              "-mfpmath=sse,",
                                              "-mno-ieee-fp",
                                              "-mlow-precision-",
                                              "-fsingle-precision-constant",
                                              "-ffp-eval-method="};
    for (size_t i = 0; i < G_N_ELEMENTS(loose_macros); i++)
        if (is_set(macros, loose_macros[i])) return false;
    for (; argv && *argv; argv++)
        for (size_t i = 0; i < G_N_ELEMENTS(loose_flags); i++)
            if (g_str_has_prefix(*argv, loose_flags[i])) return false;
    /* 16 says only that _Float16 is worked in its own precision. */
    return !is_set(macros, "__FLT_EVAL_METHOD__") || strstr(macros, "#define __FLT_EVAL_METHOD__ 16");
}

FuzzFeatures fuzz_features_of_build(const char *macros, const char *const *argv) {
    FuzzFeatures features = FUZZ_SCALAR | FUZZ_VECTOR | FUZZ_LOOPS;
    if (has_exact_floats(macros, argv)) features |= FUZZ_FLOAT;
    for (int i = 0; i < COUNT; i++)
        if (table[i].macro && is_set(macros, table[i].macro)) features |= bit(i);
    if (!is_set(macros, "__aarch64__")) features &= ~fuzz_feature_named("neon"); /* 32-bit NEON flushes subnormals */
    return features;
}

char *fuzz_features_probe(void) {
    GString *text =
        g_string_new("#include <stdio.h>\n"
                     "#if defined __x86_64__ || defined __i386__\n"
                     "#include <cpuid.h>\n"
                     "static void ask(const char *name, unsigned leaf, int word, int bit, unsigned state) {\n"
                     "    unsigned r[4] = {0}, saved = 0, high;\n"
                     "    if (__get_cpuid(1, r, r + 1, r + 2, r + 3) && r[2] >> 27 & 1)\n"
                     "        __asm__ volatile(\"xgetbv\" : \"=a\"(saved), \"=d\"(high) : \"c\"(0));\n"
                     "    if (!__get_cpuid_count(leaf, 0, r, r + 1, r + 2, r + 3)) return;\n"
                     "    if (r[word] >> bit & 1 && (saved & state) == state) printf(\",%s\", name);\n"
                     "}\n"
                     "#else\n"
                     "#define ask(...)\n"
                     "#endif\n"
                     "int main(void) {\n"
                     "    printf(\"scalar,vector,loops,float\");\n");
    for (const Feature *feature = table; feature < table + COUNT; feature++)
        if (feature->machine == FUZZ_X86)
            g_string_append_printf(text, "    ask(\"%s\", %#x, %u, %u, %#x);\n", feature->name, feature->leaf,
                                   feature->word, feature->bit, feature->state);
    g_string_append(text, "#ifdef __aarch64__\n"
                          "    printf(\",neon\");\n"
                          "#endif\n"
                          "    printf(\"\\n\");\n"
                          "    return 0;\n"
                          "}\n");
    return g_string_free(text, FALSE);
}
