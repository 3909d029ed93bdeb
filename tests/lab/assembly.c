/* Listings, diffs and facts, of code compiled here for both architectures. */
#include "profile/assembly/assembly.h"

#include "base/files.h"
#include "base/process.h"
#include "base/signals.h"
#include "disassembly/names.h"
#include "disassembly/object.h"
#include "testing.h"

#include <string.h>
#include <unistd.h>

typedef struct {
    const char *compiler, *flags;
    bool is_x86;
    char *programs[MOST_SIDES];
} Target;

typedef struct {
    const char *name, *before, *after; /* bodies of int name(int *x, float *f, long n) */
    Likeness likeness;
    const char *facts;     /* a pattern for all of them together, but for a loop's length */
    const char *arm_facts; /* NULL: the same; "-": the case is not for AArch64 */
} Case;

#define LOOP(statement) "int s = 0; for (long i = 0; i < n; i++) { " statement "; KEEP(s); } return s;"
#define VECTORS(bytes) "for (long i = 0; i < n; i++) ((V(" bytes ") *)x)[i] += 1; return 0;"
#define MASKED "static int seen; seen += n; counter += table[n] + thread_own; puts(\"some text\"); *f *= 1.2345f;"
#define HOT "The hot loop "

static const Case cases[] = {
    {"moved", MASKED LOOP("s += helper(i, 3)"), MASKED LOOP("s += helper(i, 3)"), LIKENESS_SAME, "", NULL},
    {"padded", LOOP("s ^= x[i]"), "ASM(\"nop; nop\");" LOOP("s ^= x[i]"), LIKENESS_SAME, ".*", NULL},
    {"immediate", "return n + 100;", "return n + 101;", LIKENESS_DIFFERENT, "", NULL},
    {"pooled", "*(double *)f *= 1.2345; return 0;", "*(double *)f *= 1.2346; return 0;", LIKENESS_DIFFERENT, "", NULL},
    {"string", "return puts(\"one\");", "return puts(\"two\");", LIKENESS_DIFFERENT, "", NULL},
    {"variable", "return counter;", "return other_counter;", LIKENESS_DIFFERENT, "", NULL},
    {"callee", "return first(n) + 1;", "return second(n) + 1;", LIKENESS_DIFFERENT,
     "The function gained a call to second. The function lost a call to first.", NULL},
    {"branch", "ASM(BRANCH \" 1f;\" STEP \";1:\" STEP \";\" STEP); return 0;",
     "ASM(BRANCH \" 1f;\" STEP \";\" STEP \";1:\" STEP); return 0;", LIKENESS_DIFFERENT, "", NULL},
    {"renamed", "ASM(STEP); return 0;", "ASM(OTHER_STEP); return 0;", LIKENESS_RENAMED, "", NULL},
    {"scalar", VECTORS("64"), LOOP("x[i] += 1"), LIKENESS_DIFFERENT, HOT "went from 512-bit to scalar.", "-"},
    {"wider", VECTORS("16"), VECTORS("32"), LIKENESS_DIFFERENT, HOT "went from 128-bit to 256-bit.", "-"},
    {"vector", LOOP("x[i] += 1"), VECTORS("16"), LIKENESS_DIFFERENT, HOT "went from scalar to 128-bit.", NULL},
    {"floats", LOOP("x[i] += 1"), LOOP("f[i] = -__builtin_fabsf(f[i] + i)"), LIKENESS_DIFFERENT, "", NULL},
    {"division", LOOP("s += x[i] / 7"), LOOP("s += x[i] / (int)n"), LIKENESS_DIFFERENT, HOT "gained a division.", NULL},
    {"hoisted", LOOP("s += x[i]"), "n /= *x;" LOOP("s += x[i]"), LIKENESS_DIFFERENT, "", NULL},
    {"kept", LOOP("s += 5 / x[i]"), LOOP("s += 5 / x[i] + i / x[i]"), LIKENESS_DIFFERENT, "", NULL},
    {"root", LOOP("f[i] = __builtin_sqrtf(f[i])"), LOOP("f[i] *= 3"), LIKENESS_DIFFERENT, HOT "lost a square root.",
     NULL},
    {"call", LOOP("s += x[i]"), LOOP("s += first(x[i])"), LIKENESS_DIFFERENT, HOT "gained a call to first.", NULL},
    {"pointer", LOOP("s += x[i]"), LOOP("s += ((int (*)(void))f)()"), LIKENESS_DIFFERENT,
     HOT "gained a call through a pointer.", NULL},
    {"repeat", "ASM(\"mov $96, %ecx; rep movsb\"); return 0;", "__builtin_memcpy(x, f, 96); return 0;",
     LIKENESS_DIFFERENT, ".*A rep movsb became vector moves.*", "-"},
    {"unrepeat", "ASM(\"rep stosq\"); return 0;", "return 0;", LIKENESS_DIFFERENT, "The function lost a rep stosq.",
     "-"},
    {"stack", LOOP("s += x[i]"), "volatile int t = 0;" LOOP("t += x[i]"), LIKENESS_DIFFERENT,
     HOT "gained stack traffic: from 0 of \\d instructions to 2 of \\d.", NULL},
    {"store", LOOP("s += x[i]"), LOOP("*(volatile int *)f = s += x[i]"), LIKENESS_DIFFERENT,
     HOT "gained a store to memory.", NULL},
    {"atomic", LOOP("x[i]++"), LOOP("__atomic_fetch_add(x + i, 1, 0)"), LIKENESS_DIFFERENT,
     HOT "gained an atomic operation or fence.", NULL},
    {"precision", LOOP("f[i] *= 0.1f"), LOOP("f[i] *= 0.1"), LIKENESS_DIFFERENT,
     HOT "gained a conversion between float and double.", NULL},
    {"extended", LOOP("f[i] *= 0.1f"), LOOP("f[i] *= 0.1L"), LIKENESS_DIFFERENT, HOT "gained x87 arithmetic.", "-"},
    {"fused", LOOP("f[i] = __builtin_fmaf(f[i], 3, 2)"), LOOP("f[i] += 2"), LIKENESS_DIFFERENT,
     HOT "lost fused multiply-adds.", NULL},
    {"prefetch", LOOP("s += x[i]"), LOOP("s += x[i]; __builtin_prefetch(f + i)"), LIKENESS_DIFFERENT,
     HOT "gained a prefetch.", NULL},
    {"streaming", LOOP("x[i] = s"), LOOP("x[i] = s; ASM(STREAM)"), LIKENESS_DIFFERENT, HOT "gained streaming stores.",
     NULL},
    {"gather", LOOP("ASM(\"vpaddd %ymm0, %ymm1, %ymm2\")"), LOOP("ASM(\"vpgatherdd %ymm0, (%rax,%ymm1), %ymm2\")"),
     LIKENESS_DIFFERENT, HOT "gained a gather or scatter.", "-"},
    {"branchy", LOOP("int v = x[i]; s = v > s ? v : s"), LOOP("if (x[i] > s) { s = x[i]; KEEP(s); }"),
     LIKENESS_DIFFERENT, HOT "has a branch in place of a conditional move.", NULL},
};

/* The second side has more of everything ahead of the cases, so that every address differs. */
static const char preamble[] =
    "#define ASM(text) __asm__ volatile(text)\n#define KEEP(v) __asm__ volatile(\"\" : \"+r\"(v))\n"
    "#define V(bytes) __attribute__((vector_size(bytes))) int\n"
    "#ifdef __x86_64__\n#define BRANCH \"jne\"\n#define STEP \"inc %r8\"\n#define OTHER_STEP \"inc %r9\"\n"
    "#define STREAM \"movnti %eax, (%rdi)\"\n"
    "#else\n#define BRANCH \"b.ne\"\n#define STEP \"neg x8, x8\"\n#define OTHER_STEP \"neg x9, x9\"\n"
    "#define STREAM \"stnp x2, x3, [x0]\"\n#endif\n"
    "int puts(const char *);\n"
    "#if SIDE\nchar filler[5000] = {1}; const char more_filler[9000] = {1}; __thread int thread_filler[9];\n"
    "int only_after(void) { ASM(\".skip 8192\"); return puts(\"more text\"); }\n"
    "#define HELPER_NAME __asm__(\"helper.constprop.7\")\n#else\n#define HELPER_NAME\n#endif\n"
    "int counter, other_counter, table[64];\n"
    "#ifdef __x86_64__\n__thread\n#endif\nint thread_own;\n"
    "static int helper(int, int) HELPER_NAME;\n"
    "__attribute__((noipa)) static int helper(int a, int b) { return a * b; }\n"
    "__attribute__((noipa)) int first(int a) { return a; }\n__attribute__((noipa)) int second(int a) { return -a; }\n"
    "int main(void) { return 0; }\n";

static char *folder;
static double after_ns = 110; /* against 100 before */

static char *compile(const Target *target, const char *name, const char *source) {
    char *program = g_build_filename(folder, name, NULL);
    g_autofree char *path = g_strconcat(program, ".c", NULL);
    g_autofree char *script = g_strdup_printf("%s -O2 -g -fno-math-errno -fno-tree-vectorize -fno-ipa-icf "
                                              "-fdata-sections -ffunction-sections %s \"$0\" -o \"$1\"",
                                              target->compiler, target->flags);
    g_autoptr(GError) error = NULL;
    assert_true(g_file_set_contents(path, source, -1, NULL));
    g_autoptr(GString) output =
        process_run(&(Command){.argv = (const char *[]){"sh", "-c", script, path, program, NULL}}, &error);
    if (!output) fail_msg("%s", error->message);
    return program;
}

static bool applies(const Case *item, const Target *target) {
    return target->is_x86 || g_strcmp0(item->arm_facts, "-") != 0;
}

static Target *built(void **state) {
    static int programs;
    Target *target = *state;
    g_autofree char *compiler = g_find_program_in_path(target->compiler);
    if (!compiler) {
        print_message("%s is not installed\n", target->compiler);
        skip();
    }
    for (size_t side = 0; side < MOST_SIDES && !target->programs[side]; side++) {
        g_autoptr(GString) source = g_string_new(NULL);
        g_string_printf(source, "#define SIDE %zu\n%s", side, preamble);
        for (const Case *item = cases; item < cases + G_N_ELEMENTS(cases); item++)
            if (applies(item, target))
                g_string_append_printf(source, "int case_%s(int *x, float *f, long n) { %s }\n", item->name,
                                       side ? item->after : item->before);
        g_autofree char *name = g_strdup_printf("cases%d", programs++);
        target->programs[side] = compile(target, name, source->str);
    }
    return target;
}

/* As if all the time went in the function's widest loop, evenly; or in all of it, when it has none. */
static Profile *profile_of(const char *program, const char *name) {
    Profile *profile = profile_new("benchmark");
    profile->ns_per_call = 100;
    g_ptr_array_add(profile->objects, g_strdup(program));
    g_autoptr(Object) object = name ? object_open(program, NULL) : NULL;
    for (guint i = 0; object && i < object_symbols(object)->len; i++) {
        const ObjectSymbol *symbol = &g_array_index(object_symbols(object), ObjectSymbol, i);
        if (!g_str_equal(symbol->name, name)) continue;
        ProfileFunction *function = profile_add_function(profile, name);
        function->object = g_strdup(program);
        function->start = symbol->start, function->end = symbol->end;
        g_autoptr(CodeListing) listing = object_list(object, name, symbol->start, symbol->end, SYNTAX_INTEL, NULL);
        int first = 0, last = listing->count - 1;
        for (int at = last; at >= 0; at--) {
            const Instruction *jump = &listing->instructions[at];
            if (jump->traits & TRAIT_BRANCH && jump->target >= 0 && jump->target <= at) first = jump->target, last = at;
        }
        while (first <= last) profile_add_samples(profile, function, listing->instructions[first++].address, 20);
    }
    return profile;
}

static Assembly *study(const Target *target, const char *before, const char *after, AssemblyOptions options,
                       const InstructionCounts *counts) {
    g_autoptr(Profile) a = profile_of(target->programs[0], before);
    g_autoptr(Profile) b = profile_of(target->programs[1], after);
    b->ns_per_call = after_ns;
    return assembly_study((Profile *[]){a, b}, 2, counts, &options);
}

static char *facts_of(const AssemblyFunction *function) {
    GString *all = g_string_new(NULL);
    for (guint i = 0; i < function->facts->len; i++)
        if (!g_regex_match_simple("loop (grew|shrank)", function->facts->pdata[i], 0, 0))
            g_string_append_printf(all, all->len ? " %s" : "%s", (char *)function->facts->pdata[i]);
    return g_string_free(all, FALSE);
}

static char *text_of(const CodeListing *listing) {
    GString *all = g_string_new(NULL);
    for (int i = 0; i < listing->count; i++) {
        g_autofree char *text = listing_text(listing, i);
        g_string_append_printf(all, "%s\n", text);
    }
    return g_string_free(all, FALSE);
}

static void check_cases(void **state, size_t count) {
    const Target *target = built(state);
    int failures = 0;
    for (const Case *item = cases; item < cases + count; item++) {
        if (!applies(item, target)) continue;
        g_autofree char *name = g_strconcat("case_", item->name, NULL);
        g_autoptr(Assembly) assembly = study(target, name, name, (AssemblyOptions){0}, NULL);
        assert_int_equal(assembly->functions->len, 1);
        const AssemblyFunction *function = assembly->functions->pdata[0];
        const char *wanted = !target->is_x86 && item->arm_facts ? item->arm_facts : item->facts;
        g_autofree char *facts = facts_of(function), *pattern = g_strdup_printf("^%s$", wanted);
        if (function->likeness == item->likeness && g_regex_match_simple(pattern, facts, 0, 0)) continue;
        g_autofree char *before = text_of(function->listings[0]), *after = text_of(function->listings[1]);
        print_error("%s: likeness %d, facts \"%s\"\n", name, function->likeness, facts);
        print_error("%s--\n", before);
        print_error("%s\n", after);
        failures++;
    }
    assert_int_equal(failures, 0);
}

static void each_change_gives_its_facts_and_no_others(void **state) { check_cases(state, G_N_ELEMENTS(cases)); }

static void absolute_addresses_are_masked_too(void **state) { check_cases(state, 7); }

static void both_syntaxes_name_addresses_and_give_source(void **state) {
    static const char *const wanted[][3] = {{"[rip+counter]", "call   puts\n", "(1.2345)"},
                                            {"counter(%rip)", "call   puts\n", "# \"some text\""}};
    for (Syntax syntax = SYNTAX_INTEL; syntax <= SYNTAX_ATT; syntax++) {
        g_autoptr(Assembly) assembly =
            study(built(state), "case_moved", "case_moved", (AssemblyOptions){syntax, NULL}, NULL);
        const CodeListing *listing = ((AssemblyFunction *)assembly->functions->pdata[0])->listings[1];
        g_autofree char *text = text_of(listing);
        for (size_t i = 0; i < G_N_ELEMENTS(wanted[0]); i++)
            if (!strstr(text, wanted[syntax][i])) fail_msg("no %s in\n%s", wanted[syntax][i], text);
        assert_true(g_str_has_prefix(listing->instructions[0].source, "int case_moved("));
    }
}

static void alignment_is_blamed_only_on_evidence(void **state) {
    const Target *target = built(state);
    g_autoptr(GArray) none = g_array_new(FALSE, FALSE, sizeof(CountedFunction));
    InstructionCounts equal = {.per_call = {900, 900}, .functions = none},
                      more = {.per_call = {900, 990}, .functions = none};
    const struct {
        const char *function;
        const InstructionCounts *counts;
        const char *facts;
    } trials[] = {{"case_padded", &equal, "^The hot loop moved from byte \\d+ .* suspect code alignment"},
                  {"case_padded", NULL, "^The hot loop moved (?!.*align).*--instructions"},
                  {"case_padded", &more, "^$"},
                  {"case_moved", &equal, "^$"},
                  {"case_hoisted", &equal, "^$"}};
    for (size_t i = 0; i < G_N_ELEMENTS(trials); i++) {
        g_autoptr(Assembly) assembly =
            study(target, trials[i].function, trials[i].function, (AssemblyOptions){0}, trials[i].counts);
        g_autofree char *facts = facts_of(assembly->functions->pdata[0]);
        if (!g_regex_match_simple(trials[i].facts, facts, 0, 0)) fail_msg("trial %zu gave \"%s\"", i, facts);
    }
    after_ns = 101;
    g_autoptr(Assembly) as_fast = study(target, "case_padded", "case_padded", (AssemblyOptions){0}, &equal);
    after_ns = 110;
    assert_int_equal(((AssemblyFunction *)as_fast->functions->pdata[0])->facts->len, 0);
}

static void globs_find_cold_and_one_sided_functions(void **state) {
    char *globs[] = {(char[]){"helper"}, (char[]){"only_*"}, (char[]){"no_such*"}, NULL};
    g_autoptr(Assembly) assembly = study(built(state), NULL, NULL, (AssemblyOptions){.globs = globs}, NULL);
    assert_int_equal(assembly->functions->len, 2);
    const AssemblyFunction *helper = assembly->functions->pdata[0], *lone = assembly->functions->pdata[1];
    assert_int_equal(helper->likeness, LIKENESS_SAME);
    assert_true(lone->likeness == LIKENESS_ALONE && !lone->listings[0] && lone->listings[1]->bytes > 8192);
    assert_int_equal(assembly->caveats->len, 1);
    assert_non_null(strstr(assembly->caveats->pdata[0], "no_such*"));
}

static void two_kernels_behind_a_dispatcher_are_paired(void **state) {
    g_autoptr(Assembly) assembly = study(built(state), "case_store", "case_vector", (AssemblyOptions){0}, NULL);
    const AssemblyFunction *pair = assembly->functions->pdata[0];
    assert_string_equal(pair->listings[0]->name, "case_store");
    assert_string_equal(pair->listings[1]->name, "case_vector");
    assert_string_equal(pair->facts->pdata[0], HOT "went from scalar to 128-bit.");
}

static void against_a_side_with_no_samples_only_changed_code_is_shown(void **state) {
    const Target *target = built(state);
    g_autoptr(Assembly) changed = study(target, NULL, "case_store", (AssemblyOptions){0}, NULL);
    assert_int_equal(changed->functions->len, 1);
    Target alike = {.programs = {target->programs[1], target->programs[1]}};
    g_autoptr(Assembly) same = study(&alike, NULL, "case_store", (AssemblyOptions){0}, NULL);
    assert_int_equal(same->functions->len, 0);
}

TEST(a_file_that_is_no_program_is_a_caveat) {
    static const char *const contents[] = {"", "#!/bin/sh\n", "\177ELF\2\1\1.........>"};
    g_autofree char *path = g_build_filename(folder, "odd", NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(contents); i++) {
        assert_true(g_file_set_contents(path, contents[i], -1, NULL));
        Target target = {.programs = {path, path}};
        g_autoptr(Assembly) assembly =
            study(&target, NULL, NULL, (AssemblyOptions){.globs = (char *[]){(char[]){"*"}, NULL}}, NULL);
        assert_int_equal(assembly->functions->len, 0);
        assert_true(g_str_has_prefix(assembly->caveats->pdata[0], "No assembly: "));
    }
}

TEST(suffixes_are_dropped) {
    static const char *const names[][2] = {{"f.constprop.0.isra.0", "f"},
                                           {"f.part.1.cold", "f.cold"},
                                           {"f.cold.3", "f.cold"},
                                           {"puts@plt", "puts"},
                                           {"f.llvm.8123456", "f"},
                                           {"main.partition", "main.partition"},
                                           {"g(int, ...) [clone .isra.0] [clone .cold]", "g(int, ...) [clone .cold]"}};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *base = symbol_base_name(names[i][0]);
        assert_string_equal(base, names[i][1]);
    }
    g_autofree char *brief = symbol_brief_name("void std::sort<std::vector<int, std::allocator<int> > >(int*, int*)");
    assert_string_equal(brief, "void std::sort<…>(…)");
}

TEST(a_glob_names_a_function_as_the_tables_do) {
    const char *top = "unsigned int geo::top<unsigned int>(std::vector<unsigned int> const&) [clone .isra.0]";
    const struct {
        const char *name, *glob;
        bool matches;
    } globs[] = {{top, "geo::top*", true},
                 {top, "geo::top", true},
                 {top, "geo::top<unsigned int>", true},
                 {top, "unsigned int geo::top<*", true},
                 {top, "top", false},
                 {top, "int*", false},
                 {"void (anonymous namespace)::f<3>()", "(anonymous namespace)::f", true},
                 {"std::vector<int>::size() const", "std::vector", false},
                 {"std::vector<int>::size() const", "c*", false},
                 {"operator new(unsigned long)", "new", false},
                 {"V::operator()(int) const", "V::operator()", true},
                 {"V::operator->()", "V::operator->", true},
                 {"f.constprop.0", "f", true}};
    for (size_t i = 0; i < G_N_ELEMENTS(globs); i++)
        if (symbol_matches(globs[i].name, globs[i].glob) != globs[i].matches)
            fail_msg("%s and %s", globs[i].name, globs[i].glob);
}

int main(void) {
    Target targets[] = {{"x86_64-linux-gnu-gcc", "-march=x86-64-v4 -falign-functions=64 -falign-loops=1", true, {0}},
                        {"x86_64-linux-gnu-gcc", "-march=x86-64-v4 -falign-functions=64 -fno-pie -no-pie", true, {0}},
                        {"aarch64-linux-gnu-gcc", "-march=armv8.2-a -falign-functions=64 -falign-loops=1", false, {0}}};
    Target *x86 = targets, *fixed = targets + 1, *arm = targets + 2;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(each_change_gives_its_facts_and_no_others, x86),
        cmocka_unit_test_prestate(each_change_gives_its_facts_and_no_others, arm),
        cmocka_unit_test_prestate(against_a_side_with_no_samples_only_changed_code_is_shown, x86),
        cmocka_unit_test(a_glob_names_a_function_as_the_tables_do),
        cmocka_unit_test_prestate(absolute_addresses_are_masked_too, fixed),
        cmocka_unit_test_prestate(both_syntaxes_name_addresses_and_give_source, x86),
        cmocka_unit_test_prestate(alignment_is_blamed_only_on_evidence, x86),
        cmocka_unit_test_prestate(globs_find_cold_and_one_sided_functions, x86),
        cmocka_unit_test_prestate(two_kernels_behind_a_dispatcher_are_paired, arm),
        cmocka_unit_test(a_file_that_is_no_program_is_a_caveat),
        cmocka_unit_test(suffixes_are_dropped)};
    signals_catch();
    folder = g_dir_make_tmp("assembly-XXXXXX", NULL);
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    files_empty_directory(folder);
    rmdir(folder);
    g_free(folder);
    for (size_t i = 0; i < G_N_ELEMENTS(targets) * MOST_SIDES; i++)
        g_free(targets[i / MOST_SIDES].programs[i % MOST_SIDES]);
    return failures;
}
