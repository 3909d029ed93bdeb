/* Edits that put a simpler row of the table in an operation's place: narrower, without a mask, or earlier. */
#include "fuzz/reduce/edit.h"

#include <string.h>

static bool are_alike(const FuzzOperand *a, const FuzzOperand *b) {
    if (!a->type || !b->type) return a->type == b->type;
    return fuzz_type_is_vector(a->type) ? fuzz_type_is_vector(b->type) : a->type->shape == b->type->shape;
}

/* For each operand of `to`, the one of `from` that it takes over. Masks and their sources come early, so this goes
   from the end. */
static bool match_operands(const FuzzOperation *from, const FuzzOperation *to, int *sources) {
    for (int k = to->operand_count - 1, source = from->operand_count - 1; k >= 0; k--, source--) {
        while (source >= 0 && !are_alike(&from->operands[source], &to->operands[k])) source--;
        if (source < 0) return false;
        sources[k] = source;
    }
    return true;
}

static int nearest_choice(const FuzzOperand *from, int choice, const FuzzOperand *to) {
    for (int i = 0; i < to->choices; i++)
        if (fuzz_immediate(to, i) == fuzz_immediate(from, choice)) return i;
    return choice % to->choices;
}

/* Where the type is narrower, `part` picks the bytes that stay. */
static void retype_leaf(FuzzNode *leaf, const FuzzType *type, int part) {
    guint8 value[FUZZ_MOST_BYTES] = {0};
    int kept = MIN(type->bytes, leaf->type->bytes), start = fuzz_type_is_vector(type) ? part * kept : 0;
    memcpy(value, leaf->value + start % leaf->type->bytes, (size_t)kept);
    memcpy(leaf->value, value, sizeof value);
    leaf->type = type;
}

/* `which` is the part of a wider leaf that stays. */
static void replace_operation(FuzzTest *test, const Edit *edit) {
    FuzzNode *node = fuzz_node(test, edit->node), before = *node;
    const FuzzOperation *to = edit->operation;
    int sources[FUZZ_MOST_OPERANDS];
    if (!node->operation || !match_operands(node->operation, to, sources)) return;
    *node = (FuzzNode){.kind = FUZZ_NODE_OPERATION, .is_result = before.is_result, .type = to->result, .operation = to};
    if (to->has_pattern) memcpy(node->value, before.value, (size_t)to->result->lanes);
    for (int k = 0; k < to->operand_count; k++) {
        const FuzzOperand *wanted = &to->operands[k];
        int given = before.operands[sources[k]];
        node->operands[k] =
            wanted->type ? given : nearest_choice(&before.operation->operands[sources[k]], given, wanted);
        FuzzNode *operand = wanted->type ? fuzz_node(test, given) : NULL;
        if (operand && !operand->operation && !fuzz_type_fits(wanted->type, operand->type))
            retype_leaf(operand, wanted->type, edit->which);
    }
}

static bool is_fraction_of(const FuzzType *part, const FuzzType *whole, int divisor) {
    if (!part || !whole) return part == whole;
    if (!fuzz_type_is_vector(whole)) return fuzz_type_fits(part, whole);
    return part == fuzz_type(whole->shape, whole->kind, whole->lane_bytes, whole->bytes / divisor);
}

static const FuzzOperation *narrower_twin(const FuzzOperation *wide, int divisor) {
    for (int i = 0; i < fuzz_operation_count(); i++) {
        const FuzzOperation *twin = fuzz_operation_at(i);
        bool matches = twin->family == wide->family && twin->operand_count == wide->operand_count &&
                       operation_width(twin) < operation_width(wide) &&
                       is_fraction_of(twin->result, wide->result, divisor);
        for (int k = 0; matches && k < wide->operand_count; k++)
            matches = is_fraction_of(twin->operands[k].type, wide->operands[k].type, divisor);
        if (matches) return twin;
    }
    return NULL;
}

/* Divides the width of every vector by `amount`, since neighbours must change together. */
static void narrow_all(FuzzTest *test, const Edit *edit) {
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzOperation *wide = fuzz_node(test, i)->operation;
        const FuzzOperation *twin = wide ? narrower_twin(wide, edit->amount) : NULL;
        if (twin) replace_operation(test, &(Edit){.node = i, .which = edit->which, .operation = twin});
    }
}

/* Gives the leaf that is operand `which` the type that is wanted there, which saves a cast. */
static void drop_cast(FuzzTest *test, const Edit *edit) {
    const FuzzNode *node = fuzz_node(test, edit->node);
    FuzzNode *leaf = fuzz_node_refers(node, edit->which) ? fuzz_node(test, node->operands[edit->which]) : NULL;
    if (leaf && !leaf->operation) retype_leaf(leaf, node->operation->operands[edit->which].type, 0);
}

static bool is_simpler(const FuzzOperation *to, const FuzzOperation *from) {
    if (to->operand_count != from->operand_count) return to->operand_count < from->operand_count;
    return operation_width(to) != operation_width(from) ? operation_width(to) < operation_width(from)
                                                        : to->index < from->index;
}

/* The letters in which two names differ, between a common start and a common end. */
static size_t distance(const char *a, const char *b) {
    while (*a && *a == *b) a++, b++;
    size_t left = strlen(a), right = strlen(b);
    while (left && right && a[left - 1] == b[right - 1]) left--, right--;
    return MIN(left, right);
}

static int nearer_first(gconstpointer a, gconstpointer b, gpointer name) {
    return (int)distance((*(const FuzzOperation *const *)a)->name, name) -
           (int)distance((*(const FuzzOperation *const *)b)->name, name);
}

/* A family may have hundreds of rows. Those that keep a fault differ in one respect, such as a mask or a width. */
static void add_replacements(GArray *edits, const FuzzTest *test, int index) {
    enum { MOST_REPLACEMENTS = 16 };
    const FuzzOperation *from = fuzz_node(test, index)->operation;
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    for (int i = 0; i < fuzz_operation_count(); i++) {
        const FuzzOperation *to = fuzz_operation_at(i);
        if (to->family == from->family && is_simpler(to, from) && !(to->features & ~test->features))
            g_ptr_array_add(rows, (gpointer)to);
    }
    g_ptr_array_sort_with_data(rows, nearer_first, (gpointer)from->name);
    for (guint i = 0; i < MIN(rows->len, MOST_REPLACEMENTS); i++)
        edits_add(edits, (Edit){.apply = replace_operation, .node = index, .operation = rows->pdata[i]});
}

void edits_of_operations(GArray *edits, const FuzzTest *test) {
    for (int divisor = 2; divisor <= 4; divisor *= 2)
        for (int part = 0; part < divisor; part++)
            edits_add(edits, (Edit){.apply = narrow_all, .which = part, .amount = divisor});
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzOperation *operation = fuzz_node(test, i)->operation;
        if (!operation) continue;
        add_replacements(edits, test, i);
        for (int k = 0; k < operation->operand_count; k++)
            edits_add(edits, (Edit){.apply = drop_cast, .node = i, .which = k});
    }
}

/* Loops are few, so any with the same result is worth a try. */
static bool can_stand_in(const FuzzOperation *to, const FuzzOperation *from) {
    if (to->result != from->result || to->form != from->form) return false;
    bool same = to->operand_count == from->operand_count;
    for (int k = 0; same && k < to->operand_count; k++) same = to->operands[k].type == from->operands[k].type;
    return same || to->form == FUZZ_FORM_LOOP;
}

void edits_of_families(GArray *edits, const FuzzTest *test) {
    for (int node = 0; node < fuzz_test_size(test); node++) {
        const FuzzOperation *from = fuzz_node(test, node)->operation;
        for (int i = 0; from && i < fuzz_operation_count(); i++)
            if (can_stand_in(fuzz_operation_at(i), from))
                edits_add(edits, (Edit){.apply = replace_operation, .node = node, .operation = fuzz_operation_at(i)});
    }
}
