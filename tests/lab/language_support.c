#include "language_support.h"

#include "base/files.h"
#include "fuzz/language/generate.h"
#include "testing.h"

#include <glib/gstdio.h>
#include <string.h>

int add_input(FuzzTest *test, const FuzzType *type, guint64 bits) {
    FuzzNode node = {.kind = FUZZ_NODE_INPUT, .type = type};
    for (int lane = 0; lane < type->lanes; lane++) fuzz_set_lane(type, node.value, lane, bits);
    fuzz_test_insert(test, fuzz_test_size(test), &node);
    return fuzz_test_size(test) - 1;
}

int add_operation(FuzzTest *test, const char *name, const int *operands) {
    const FuzzOperation *operation = fuzz_operation_named(name);
    g_assert(operation);
    FuzzNode node = {.kind = FUZZ_NODE_OPERATION, .type = operation->result, .operation = operation};
    memcpy(node.operands, operands, sizeof node.operands);
    fuzz_test_insert(test, fuzz_test_size(test), &node);
    return fuzz_test_size(test) - 1;
}

static void rewire(FuzzTest *test, int index, int operand, GRand *source) {
    FuzzNode *node = fuzz_node(test, index);
    const FuzzOperand *wanted = &node->operation->operands[operand];
    int choice = g_rand_int_range(source, 0, wanted->type ? index : wanted->choices);
    if (!wanted->type || fuzz_type_fits(wanted->type, fuzz_node(test, choice)->type)) node->operands[operand] = choice;
}

void scramble(FuzzTest *test, GRand *source) {
    for (int i = 0; i < fuzz_test_size(test); i++) {
        FuzzNode *node = fuzz_node(test, i);
        node->is_result |= g_rand_int_range(source, 0, 4) == 0;
        bool is_redrawn = g_rand_int_range(source, 0, 4) == 0;
        for (int j = 0; is_redrawn && j < node->type->bytes; j++) node->value[j] = (guint8)g_rand_int(source);
        for (int j = 0; node->operation && j < node->operation->operand_count; j++)
            if (g_rand_boolean(source)) rewire(test, i, j, source);
    }
}

static void free_test(gpointer test) { fuzz_test_free(test); }

GPtrArray *generate_tests(FuzzFeatures features, int count) {
    g_autoptr(FuzzGenerator) generator = fuzz_generator_new(features, NULL);
    GPtrArray *tests = g_ptr_array_new_with_free_func(free_test);
    for (int seed = 0; seed < count; seed++) g_ptr_array_add(tests, fuzz_generate(generator, seed));
    return tests;
}

char *run_on(const char *source, const char *command) {
    g_autofree char *folder = g_dir_make_tmp("lanelab-language-XXXXXX", NULL);
    g_autofree char *path = g_build_filename(folder, "t.c", NULL);
    assert_true(g_file_set_contents(path, source, -1, NULL));
    const char *argv[] = {"sh", "-c", command, NULL};
    char *output = NULL;
    int status = -1;
    g_spawn_sync(folder, (char **)argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, &output, NULL, &status, NULL);
    files_empty_directory(folder);
    g_rmdir(folder);
    if (status != 0) fail_msg("failed: %s", command);
    return output;
}

FuzzFeatures features_of(const char *compiler) {
    g_autofree char *command = g_strconcat(compiler, " -dM -E t.c", NULL);
    g_autofree char *macros = run_on("", command);
    g_auto(GStrv) argv = g_strsplit(compiler, " ", -1);
    return fuzz_features_of_build(macros, (const char *const *)argv);
}
