/* One test: a list of values, each an input, a constant, or an operation on earlier ones.

   Any edit keeps it well defined so long as fuzz_test_is_valid() holds: each operand is an earlier node whose type
   fits, and each immediate is below its number of choices. Any bytes are a good value, any node may become an input or
   a constant of its type, and any node may be a result. What no result needs is not printed. */
#ifndef LAB_FUZZ_TREE_H
#define LAB_FUZZ_TREE_H

#include "fuzz/language/operation.h"

typedef enum {
    FUZZ_NODE_INPUT,    /* a global variable, whose value the optimiser cannot know */
    FUZZ_NODE_CONSTANT, /* a literal */
    FUZZ_NODE_OPERATION
} FuzzNodeKind;

typedef struct {
    FuzzNodeKind kind;
    bool is_result;
    const FuzzType *type;
    const FuzzOperation *operation;   /* NULL unless it is one */
    int operands[FUZZ_MOST_OPERANDS]; /* the index of a node, or the choice of an immediate */
    guint8 value[FUZZ_MOST_BYTES]; /* of an input or constant, little-endian; or a shuffle's pattern, a byte a lane */
} FuzzNode;

typedef struct {
    guint64 seed;
    FuzzFeatures features;
    GArray *nodes; /* FuzzNode */
} FuzzTest;

FuzzTest *fuzz_test_new(guint64 seed, FuzzFeatures features);
FuzzTest *fuzz_test_copy(const FuzzTest *test);
void fuzz_test_free(FuzzTest *test);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzTest, fuzz_test_free)

static inline int fuzz_test_size(const FuzzTest *test) { return (int)test->nodes->len; }
static inline FuzzNode *fuzz_node(const FuzzTest *test, int index) {
    return &g_array_index(test->nodes, FuzzNode, index);
}

/* Whether that operand of the node is the index of another node. */
static inline bool fuzz_node_refers(const FuzzNode *node, int operand) {
    return node->operation && operand < node->operation->operand_count && node->operation->operands[operand].type;
}

/* Puts a node before `index`, which may be the size, and renumbers the operands of those after it. */
void fuzz_test_insert(FuzzTest *test, int index, const FuzzNode *node);

/* For each node, how many needed nodes use it, and one more if it is a result. */
int *fuzz_test_count_uses(const FuzzTest *test);

/* Drops the nodes that no result needs. */
void fuzz_test_prune(FuzzTest *test);

bool fuzz_test_is_valid(const FuzzTest *test);
bool fuzz_test_equal(const FuzzTest *a, const FuzzTest *b); /* in their nodes */

/* The features that its operations and types need. */
FuzzFeatures fuzz_test_needs(const FuzzTest *test);

/* Whether it has any of a set of FuzzOperation pointers. */
bool fuzz_test_uses(const FuzzTest *test, GHashTable *operations);

#endif
