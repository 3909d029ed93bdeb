/* The ways to make a test simpler. No edit moves a node, so those that work apart can be tried together. */
#ifndef LAB_FUZZ_EDIT_H
#define LAB_FUZZ_EDIT_H

#include "fuzz/language/tree.h"

typedef struct Edit Edit;

struct Edit {
    void (*apply)(FuzzTest *test, const Edit *edit);
    int node;
    int which, amount; /* as `apply` reads them */
    const FuzzOperation *operation;
    const FuzzTest *known; /* the same nodes, each with the value that it really had */
};

/* Each appends to an array of Edit. */
void edits_of_structure(GArray *edits, const FuzzTest *test, const FuzzTest *known);
void edits_of_operations(GArray *edits, const FuzzTest *test);
void edits_of_families(GArray *edits, const FuzzTest *test); /* to an earlier operation on the same types */
void edits_of_values(GArray *edits, const FuzzTest *test);

static inline void edits_add(GArray *edits, Edit edit) { g_array_append_val(edits, edit); }

/* What makes a test hard to read, the worst first. */
typedef enum {
    COST_OPERATIONS,
    COST_RESULTS,
    COST_OPERANDS,
    COST_WIDTH,
    COST_RANK,      /* in the table, so that equal causes end with equal operations */
    COST_CONSTANTS, /* so that those which remain are known to matter */
    COST_CASTS,
    COST_DIGITS,
    COST_COUNT
} CostPart;

typedef struct {
    gint64 parts[COST_COUNT];
} Cost;

/* Of a pruned test. */
Cost cost_of(const FuzzTest *test);
int cost_compare(const Cost *a, const Cost *b);

/* The size of its widest value. */
int operation_width(const FuzzOperation *operation);

/* The lanes of a leaf's value or of a shuffle's pattern; NULL for a node that has neither. */
const FuzzType *node_value_type(const FuzzNode *node, FuzzType *room);

/* The bits of 1, or of 1.0. */
static inline guint64 bits_of_one(const FuzzType *type) {
    return type->kind != 'f' ? 1 : type->lane_bytes == 4 ? 0x3f800000 : 0x3ff0000000000000;
}

#endif
