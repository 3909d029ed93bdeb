/* The stacks of one side or two, merged by name. */
#ifndef LAB_CALL_TREE_H
#define LAB_CALL_TREE_H

#include "profile/portion.h"

typedef struct {
    const char *name; /* interned; "all" at the root */
    bool inlined;     /* on every side that has it */
    const char *host; /* the function whose code it is: itself, unless inlined */
    Portion own, total;
    bool has_changed;    /* its total, by more than chance explains */
    GPtrArray *children; /* CallTree, by name */
} CallTree;

CallTree *call_tree_of(Profile *const *profiles, size_t side_count);
void call_tree_free(CallTree *tree);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CallTree, call_tree_free)

/* Folded stacks, "outer;inner COUNT" a line, as flamegraph.pl and speedscope read. */
char *call_tree_fold(const CallTree *tree, size_t side);

/* The same with two figures a line, A's and B's, in picoseconds a call. */
char *call_tree_fold_both(const CallTree *tree);

#endif
