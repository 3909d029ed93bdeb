/* Every operation compiles under the compiler that is named, with its own features alone, and with each immediate at
   its least and its most. */
#include "fuzz/language/print.h"
#include "language_support.h"
#include "testing.h"

#include <stdio.h>
#include <string.h>

enum { OPERATIONS_IN_A_TEST = 25 };

static const char *compiler;

static void add_use(FuzzTest *test, const FuzzOperation *operation, bool at_most) {
    int operands[FUZZ_MOST_OPERANDS] = {0};
    for (int i = 0; i < operation->operand_count; i++) {
        const FuzzOperand *operand = &operation->operands[i];
        operands[i] = operand->type ? add_input(test, operand->type, 0) : at_most ? operand->choices - 1 : 0;
    }
    FuzzNode *node = fuzz_node(test, add_operation(test, operation->name, operands));
    node->is_result = true;
    memset(node->value, at_most ? 255 : 0, sizeof node->value);
}

static bool has_immediate(const FuzzOperation *operation) {
    for (int i = 0; i < operation->operand_count; i++)
        if (!operation->operands[i].type) return true;
    return false;
}

static FuzzTest *test_with_room(GPtrArray *tests, FuzzFeatures features) {
    for (guint i = 0; i < tests->len; i++) {
        FuzzTest *test = tests->pdata[i];
        if (test->features == features && test->seed++ < OPERATIONS_IN_A_TEST) return test;
    }
    g_ptr_array_add(tests, fuzz_test_new(0, features));
    return tests->pdata[tests->len - 1];
}

/* An attribute stands in for the flags of each function, so that the headers are read once. */
static char *program_of(const GPtrArray *tests, const char *prelude) {
    GString *text = g_string_new(prelude);
    for (guint i = 0; i < tests->len; i++) {
        g_auto(GStrv) flags = fuzz_features_flags(((const FuzzTest *)tests->pdata[i])->features);
        if (!*flags) continue;
        g_string_append(text, "__attribute__((target(\"");
        for (char **flag = flags; *flag; flag++)
            g_string_append_printf(text, "%s%s", flag == flags ? "" : ",", *flag + strlen("-m"));
        g_string_append_printf(text, "\"))) void test_%u(void);\n", i);
    }
    g_autofree char *batch = fuzz_print_batch((const FuzzTest *const *)tests->pdata, (int)tests->len, FUZZ_PLAIN);
    return g_string_free(g_string_append(text, batch), FALSE);
}

static void free_test(gpointer test) { fuzz_test_free(test); }

TEST(every_operation_compiles) {
    FuzzFeatures all = fuzz_features_all(fuzz_features_machine(features_of(compiler)));
    g_autofree char *prelude = fuzz_print_prelude(all);
    g_autofree char *preprocess = g_strconcat(compiler, " -E -dD t.c", NULL);
    g_autofree char *headers = run_on(prelude, preprocess);
    g_autoptr(GHashTable) lacking = g_hash_table_new(NULL, NULL);
    fuzz_operations_lacking(all, headers, lacking);
    assert_in_range(g_hash_table_size(lacking), 0, 200);

    g_autoptr(GPtrArray) tests = g_ptr_array_new_with_free_func(free_test);
    for (int i = 0; i < fuzz_operation_count(); i++) {
        const FuzzOperation *operation = fuzz_operation_at(i);
        if (operation->features & ~all || g_hash_table_contains(lacking, operation)) continue;
        /* Wide vector extensions need no feature, but take long to compile without. */
        FuzzTest *test = test_with_room(tests, operation->is_intrinsic ? operation->features : all);
        add_use(test, operation, true);
        if (has_immediate(operation)) add_use(test, operation, false);
    }
    g_autofree char *program = program_of(tests, prelude);
    /* gcc's headers have macros for -O0, and functions for the other levels. */
    g_autofree char *compile = g_strdup_printf(
        "set -e; for mode in '-O0 -S' '-O1 -fsyntax-only'; do %s $mode -Werror=implicit-function-declaration t.c; done",
        compiler);
    g_free(run_on(program, compile));
}

int main(int argc, char **argv) {
    g_autofree char *path = argc == 2 ? g_find_program_in_path(argv[1]) : NULL;
    if (!path) {
        puts("skipped: that compiler is not installed");
        return 77;
    }
    compiler = argv[1];
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_operation_compiles)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
