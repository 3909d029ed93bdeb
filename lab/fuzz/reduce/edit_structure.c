/* Edits that remove operations, and with them branches and loops. */
#include "fuzz/reduce/edit.h"

#include <string.h>

enum { DEEPEST_CUT = 4 };

/* `which` is the kind of leaf. */
static void make_leaf(FuzzTest *test, const Edit *edit) {
    FuzzNode *node = fuzz_node(test, edit->node);
    const FuzzNode *known = fuzz_node(edit->known, edit->node);
    if (node->operation) {
        *node = (FuzzNode){.is_result = node->is_result, .type = node->type};
        memcpy(node->value, known->value, (size_t)MIN(node->type->bytes, known->type->bytes));
    }
    node->kind = (FuzzNodeKind)edit->which;
}

static void keep_only(FuzzTest *test, const Edit *edit) {
    for (int i = 0; i < fuzz_test_size(test); i++) fuzz_node(test, i)->is_result = i == edit->node;
}

/* Keeps the operations within `amount` steps of one result. What an optimiser could fold becomes a constant. */
static void cut_below(FuzzTest *test, const Edit *edit) {
    keep_only(test, edit);
    g_autofree int *reach = g_new0(int, edit->node + 1);
    reach[edit->node] = edit->amount;
    for (int i = edit->node; i >= 0; i--)
        for (int k = 0; k < FUZZ_MOST_OPERANDS; k++) {
            const FuzzNode *node = fuzz_node(test, i);
            if (fuzz_node_refers(node, k)) reach[node->operands[k]] = MAX(reach[node->operands[k]], reach[i] - 1);
        }
    g_autofree bool *varies = g_new0(bool, edit->node + 1);
    for (int i = 0; i < edit->node; i++) {
        const FuzzNode *node = fuzz_node(test, i);
        varies[i] = node->kind == FUZZ_NODE_INPUT;
        for (int k = 0; k < FUZZ_MOST_OPERANDS; k++)
            varies[i] |= fuzz_node_refers(node, k) && varies[node->operands[k]];
        if (node->operation && reach[i] == 0)
            make_leaf(
                test,
                &(Edit){.node = i, .which = varies[i] ? FUZZ_NODE_INPUT : FUZZ_NODE_CONSTANT, .known = edit->known});
    }
}

static void drop_result(FuzzTest *test, const Edit *edit) { fuzz_node(test, edit->node)->is_result = false; }

/* The node's users take node `which` instead. */
static void bypass(FuzzTest *test, const Edit *edit) {
    for (int i = edit->node + 1; i < fuzz_test_size(test); i++)
        for (int k = 0; k < FUZZ_MOST_OPERANDS; k++) {
            FuzzNode *user = fuzz_node(test, i);
            if (fuzz_node_refers(user, k) && user->operands[k] == edit->node) user->operands[k] = edit->which;
        }
    fuzz_node(test, edit->which)->is_result |= fuzz_node(test, edit->node)->is_result;
    drop_result(test, edit);
}

static void add_bypasses(GArray *edits, const FuzzTest *test, int index, const FuzzNode *through, int depth) {
    for (int k = 0; k < FUZZ_MOST_OPERANDS; k++) {
        if (!fuzz_node_refers(through, k)) continue;
        const FuzzNode *operand = fuzz_node(test, through->operands[k]);
        if (fuzz_type_fits(fuzz_node(test, index)->type, operand->type))
            edits_add(edits, (Edit){.apply = bypass, .node = index, .which = through->operands[k]});
        else if (depth > 1)
            add_bypasses(edits, test, index, operand, depth - 1);
    }
}

void edits_of_structure(GArray *edits, const FuzzTest *test, const FuzzTest *known) {
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzNode *node = fuzz_node(test, i);
        if (node->is_result) edits_add(edits, (Edit){.apply = drop_result, .node = i});
        if (node->kind != FUZZ_NODE_INPUT)
            edits_add(edits, (Edit){.apply = make_leaf, .node = i, .which = FUZZ_NODE_INPUT, .known = known});
        if (!node->operation) continue;
        edits_add(edits, (Edit){.apply = make_leaf, .node = i, .which = FUZZ_NODE_CONSTANT, .known = known});
        edits_add(edits, (Edit){.apply = keep_only, .node = i});
        for (int depth = 1; depth <= DEEPEST_CUT; depth++)
            edits_add(edits, (Edit){.apply = cut_below, .node = i, .amount = depth, .known = known});
        add_bypasses(edits, test, i, node, 3);
    }
}
