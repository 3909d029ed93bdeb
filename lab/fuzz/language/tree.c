#include "fuzz/language/tree.h"

#include <string.h>

FuzzTest *fuzz_test_new(guint64 seed, FuzzFeatures features) {
    FuzzTest *test = g_new(FuzzTest, 1);
    *test = (FuzzTest){seed, features, g_array_new(FALSE, TRUE, sizeof(FuzzNode))};
    return test;
}

FuzzTest *fuzz_test_copy(const FuzzTest *test) {
    FuzzTest *copy = fuzz_test_new(test->seed, test->features);
    g_array_append_vals(copy->nodes, test->nodes->data, test->nodes->len);
    return copy;
}

void fuzz_test_free(FuzzTest *test) {
    if (!test) return;
    g_array_unref(test->nodes);
    g_free(test);
}

void fuzz_test_insert(FuzzTest *test, int index, const FuzzNode *node) {
    FuzzNode copy = *node; /* it may be one of the array's own, which is about to move */
    g_array_insert_val(test->nodes, index, copy);
    for (int i = index + 1; i < fuzz_test_size(test); i++) {
        FuzzNode *later = fuzz_node(test, i);
        for (int j = 0; j < FUZZ_MOST_OPERANDS; j++)
            if (fuzz_node_refers(later, j) && later->operands[j] >= index) later->operands[j]++;
    }
}

/* The arms of a branch are separate users. */
static bool repeats(const FuzzNode *node, int operand) {
    for (int i = 0; i < operand && node->operation->form != FUZZ_FORM_BRANCH; i++)
        if (fuzz_node_refers(node, i) && node->operands[i] == node->operands[operand]) return true;
    return false;
}

int *fuzz_test_count_uses(const FuzzTest *test) {
    int *uses = g_new0(int, fuzz_test_size(test) + 1);
    for (int i = fuzz_test_size(test) - 1; i >= 0; i--) {
        const FuzzNode *node = fuzz_node(test, i);
        uses[i] += node->is_result;
        for (int j = 0; uses[i] && j < FUZZ_MOST_OPERANDS; j++)
            if (fuzz_node_refers(node, j) && !repeats(node, j)) uses[node->operands[j]]++;
    }
    return uses;
}

void fuzz_test_prune(FuzzTest *test) {
    g_autofree int *uses = fuzz_test_count_uses(test);
    g_autofree int *moved_to = g_new0(int, fuzz_test_size(test) + 1);
    int kept = 0;
    for (int i = 0; i < fuzz_test_size(test); i++) {
        if (!uses[i]) continue;
        FuzzNode *node = fuzz_node(test, i);
        for (int j = 0; j < FUZZ_MOST_OPERANDS; j++)
            if (fuzz_node_refers(node, j)) node->operands[j] = moved_to[node->operands[j]];
        if (kept != i) *fuzz_node(test, kept) = *node;
        moved_to[i] = kept++;
    }
    g_array_set_size(test->nodes, kept);
}

static bool node_is_valid(const FuzzTest *test, int index) {
    const FuzzNode *node = fuzz_node(test, index);
    const FuzzOperation *operation = node->operation;
    if (node->kind != FUZZ_NODE_OPERATION) return node->type && !operation;
    if (!operation || node->type != operation->result) return false;
    for (int i = 0; i < operation->operand_count; i++) {
        const FuzzOperand *operand = &operation->operands[i];
        int given = node->operands[i];
        if (given < 0 || given >= (operand->type ? index : operand->choices)) return false;
        if (operand->type && !fuzz_type_fits(operand->type, fuzz_node(test, given)->type)) return false;
    }
    return true;
}

bool fuzz_test_is_valid(const FuzzTest *test) {
    bool has_result = false;
    for (int i = 0; i < fuzz_test_size(test); i++) {
        if (!node_is_valid(test, i)) return false;
        has_result |= fuzz_node(test, i)->is_result;
    }
    return has_result;
}

static bool nodes_equal(const FuzzNode *a, const FuzzNode *b) {
    if (a->kind != b->kind || a->is_result != b->is_result || a->type != b->type || a->operation != b->operation)
        return false;
    if (!a->operation) return memcmp(a->value, b->value, a->type->bytes) == 0;
    if (a->operation->has_pattern && memcmp(a->value, b->value, a->type->lanes) != 0) return false;
    return memcmp(a->operands, b->operands, a->operation->operand_count * sizeof *a->operands) == 0;
}

bool fuzz_test_equal(const FuzzTest *a, const FuzzTest *b) {
    if (fuzz_test_size(a) != fuzz_test_size(b)) return false;
    for (int i = 0; i < fuzz_test_size(a); i++)
        if (!nodes_equal(fuzz_node(a, i), fuzz_node(b, i))) return false;
    return true;
}

FuzzFeatures fuzz_test_needs(const FuzzTest *test) {
    g_autofree int *uses = fuzz_test_count_uses(test);
    FuzzFeatures needs = 0;
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzNode *node = fuzz_node(test, i);
        if (!uses[i]) continue;
        if (node->operation) needs |= node->operation->features;
        if (node->type->kind == 'f') needs |= FUZZ_FLOAT;
        if (node->type->shape == FUZZ_SHAPE_X86) needs |= fuzz_feature_named("sse");
        if (node->type->shape == FUZZ_SHAPE_NEON) needs |= fuzz_feature_named("neon");
    }
    return needs;
}

bool fuzz_test_uses(const FuzzTest *test, GHashTable *operations) {
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzOperation *operation = fuzz_node(test, i)->operation;
        if (operation && g_hash_table_contains(operations, operation)) return true;
    }
    return false;
}
