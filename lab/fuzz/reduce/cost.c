#include "fuzz/reduce/edit.h"

int operation_width(const FuzzOperation *operation) {
    int width = operation->result->bytes;
    for (int i = 0; i < operation->operand_count; i++)
        if (operation->operands[i].type) width = MAX(width, operation->operands[i].type->bytes);
    return width;
}

const FuzzType *node_value_type(const FuzzNode *node, FuzzType *room) {
    if (!node->operation) return node->type;
    int lanes = node->type->lanes;
    *room = (FuzzType){.shape = FUZZ_SHAPE_GNU, .kind = 'u', .lane_bytes = 1, .lanes = lanes, .bytes = lanes};
    return node->operation->has_pattern ? room : NULL;
}

/* A float costs its significant digits, so that 1.0 is simpler than the least denormal. */
static gint64 digits_of(const FuzzType *type, guint64 bits) {
    if (bits == 0) return 0;
    if (type->kind != 'f') return 64 + g_bit_storage(bits) + __builtin_popcountll(bits);
    return 64 + (bits != bits_of_one(type)) * (8 * type->lane_bytes - __builtin_ctzll(bits) + 1);
}

Cost cost_of(const FuzzTest *test) {
    Cost cost = {0};
    for (int i = 0; i < fuzz_test_size(test); i++) {
        const FuzzNode *node = fuzz_node(test, i);
        const FuzzOperation *operation = node->operation;
        cost.parts[COST_RESULTS] += node->is_result;
        cost.parts[COST_CONSTANTS] += node->kind == FUZZ_NODE_CONSTANT;
        FuzzType room;
        const FuzzType *type = node_value_type(node, &room);
        for (int lane = 0; type && lane < type->lanes; lane++)
            cost.parts[COST_DIGITS] += digits_of(type, fuzz_lane(type, node->value, lane));
        if (!operation) continue;
        cost.parts[COST_OPERATIONS]++;
        cost.parts[COST_OPERANDS] += operation->operand_count;
        cost.parts[COST_WIDTH] += operation_width(operation);
        cost.parts[COST_RANK] += operation->index;
        for (int k = 0; k < operation->operand_count; k++)
            if (fuzz_node_refers(node, k))
                cost.parts[COST_CASTS] += fuzz_node(test, node->operands[k])->type != operation->operands[k].type;
            else
                cost.parts[COST_DIGITS] += node->operands[k];
    }
    return cost;
}

int cost_compare(const Cost *a, const Cost *b) {
    for (CostPart part = 0; part < COST_COUNT; part++)
        if (a->parts[part] != b->parts[part]) return a->parts[part] < b->parts[part] ? -1 : 1;
    return 0;
}
