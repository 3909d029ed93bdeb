/* Edits that simplify inputs, constants, masks, shuffle patterns and immediates. */
#include "fuzz/reduce/edit.h"

#include <string.h>

enum { GROUPS = 8, FEW_LANES = 4, MOST_PARTS = 64 };

/* Of `amount` equal parts of every vector and array, only part `which` stays. Most operations work lane by lane. */
static void keep_part(FuzzTest *test, const Edit *edit) {
    for (int i = 0; i < fuzz_test_size(test); i++) {
        FuzzNode *node = fuzz_node(test, i);
        int lanes = node->type->lanes, parts = MIN(lanes, edit->amount);
        for (int lane = 0; !node->operation && lane < lanes; lane++)
            if (lane * parts / lanes != edit->which * parts / edit->amount)
                fuzz_set_lane(node->type, node->value, lane, 0);
    }
}

static void clear_inputs(FuzzTest *test, const Edit *edit G_GNUC_UNUSED) {
    for (int i = 0; i < fuzz_test_size(test); i++)
        if (fuzz_node(test, i)->kind == FUZZ_NODE_INPUT) memset(fuzz_node(test, i)->value, 0, FUZZ_MOST_BYTES);
}

typedef guint64 LaneChange(const FuzzType *type, guint64 bits);

/* The `amount` lanes from `which` on. An earlier edit may have changed the node. */
static void change_lanes(FuzzTest *test, const Edit *edit, LaneChange *change) {
    FuzzNode *node = fuzz_node(test, edit->node);
    FuzzType room;
    const FuzzType *type = node_value_type(node, &room);
    for (int lane = edit->which; type && lane < MIN(edit->which + edit->amount, type->lanes); lane++)
        fuzz_set_lane(type, node->value, lane, change(type, fuzz_lane(type, node->value, lane)));
}

static guint64 zero(const FuzzType *type G_GNUC_UNUSED, guint64 bits G_GNUC_UNUSED) { return 0; }
static guint64 one(const FuzzType *type, guint64 bits) { return bits ? bits_of_one(type) : 0; }

/* Keeps the leading half of the significant bits, or of a float its sign, exponent and first digits. */
static guint64 rounded(const FuzzType *type, guint64 bits) {
    int dropped = type->kind == 'f' ? (type->lane_bytes == 4 ? 20 : 48) : (int)g_bit_storage(bits) - 1;
    return bits >> dropped << dropped;
}

static guint64 lowest_bit(const FuzzType *type G_GNUC_UNUSED, guint64 bits) { return bits & -bits; }
static guint64 low_byte(const FuzzType *type G_GNUC_UNUSED, guint64 bits) { return bits & 0xff; }

static void to_zero(FuzzTest *test, const Edit *edit) { change_lanes(test, edit, zero); }
static void to_one(FuzzTest *test, const Edit *edit) { change_lanes(test, edit, one); }
static void to_rounded(FuzzTest *test, const Edit *edit) { change_lanes(test, edit, rounded); }
static void to_lowest_bit(FuzzTest *test, const Edit *edit) { change_lanes(test, edit, lowest_bit); }
static void to_low_byte(FuzzTest *test, const Edit *edit) { change_lanes(test, edit, low_byte); }

static void keep_lane(FuzzTest *test, const Edit *edit) {
    to_zero(test, &(Edit){.node = edit->node, .amount = edit->which});
    to_zero(test, &(Edit){.node = edit->node, .which = edit->which + 1, .amount = FUZZ_MOST_BYTES});
}

/* A scalar may be a mask, of which one bit matters. */
static void keep_bit(FuzzTest *test, const Edit *edit) {
    FuzzNode *node = fuzz_node(test, edit->node);
    if (!node->operation) fuzz_set_lane(node->type, node->value, 0, G_GUINT64_CONSTANT(1) << edit->which);
}

static void set_immediate(FuzzTest *test, const Edit *edit) {
    FuzzNode *node = fuzz_node(test, edit->node);
    if (node->operation == edit->operation) node->operands[edit->which] = edit->amount;
}

static void add_simpler_lanes(GArray *edits, int node, int first, int count) {
    void (*const changes[])(FuzzTest *, const Edit *) = {to_zero, to_one, to_rounded, to_lowest_bit, to_low_byte};
    for (size_t i = 0; i < G_N_ELEMENTS(changes); i++)
        edits_add(edits, (Edit){.apply = changes[i], .node = node, .which = first, .amount = count});
}

static void add_lane_edits(GArray *edits, int index, const FuzzNode *node, const FuzzType *type) {
    int used[FUZZ_MOST_BYTES], count = 0;
    for (int lane = 0; lane < type->lanes; lane++)
        if (fuzz_lane(type, node->value, lane)) used[count++] = lane;
    add_simpler_lanes(edits, index, 0, type->lanes);
    for (int step = (count + GROUPS - 1) / GROUPS, i = 0; i < count; i += step) {
        int span = used[MIN(i + step, count) - 1] - used[i] + 1;
        edits_add(edits, (Edit){.apply = keep_lane, .node = index, .which = used[i]});
        if (count <= FEW_LANES)
            add_simpler_lanes(edits, index, used[i], span);
        else
            edits_add(edits, (Edit){.apply = to_zero, .node = index, .which = used[i], .amount = span});
    }
    guint64 bits = type->lanes == 1 && type->kind != 'f' ? fuzz_lane(type, node->value, 0) : 0;
    for (int tried = 0; bits && tried < GROUPS; tried++, bits &= bits - 1)
        edits_add(edits, (Edit){.apply = keep_bit, .node = index, .which = __builtin_ctzll(bits)});
}

static void add_immediate_edits(GArray *edits, int index, const FuzzNode *node, int operand) {
    Edit edit = {.apply = set_immediate, .node = index, .which = operand, .operation = node->operation};
    int choice = node->operands[operand];
    for (edit.amount = 0; edit.amount < choice; edit.amount = MAX(2 * edit.amount, 1)) edits_add(edits, edit);
    for (int bits = choice; bits; bits &= bits - 1) {
        edit.amount = choice - (bits & -bits);
        edits_add(edits, edit);
    }
}

void edits_of_values(GArray *edits, const FuzzTest *test) {
    edits_add(edits, (Edit){.apply = clear_inputs});
    for (int parts = 4; parts <= MOST_PARTS; parts *= 4)
        for (int part = 0; part < parts; part += MAX(parts / 16, 1))
            edits_add(edits, (Edit){.apply = keep_part, .which = part, .amount = parts});
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzNode *node = fuzz_node(test, i);
        FuzzType room;
        const FuzzType *type = node_value_type(node, &room);
        if (type) add_lane_edits(edits, i, node, type);
        for (int k = 0; node->operation && k < node->operation->operand_count; k++)
            if (!fuzz_node_refers(node, k)) add_immediate_edits(edits, i, node, k);
    }
}
