#include "profile/call_tree.h"

#include "results/results.h"

#include <math.h>
#include <string.h>

static CallTree *node_new(const char *name, bool inlined) {
    CallTree *node = g_new(CallTree, 1);
    *node = (CallTree){
        .name = name, .inlined = inlined, .children = g_ptr_array_new_with_free_func((GDestroyNotify)call_tree_free)};
    return node;
}

void call_tree_free(CallTree *tree) {
    g_ptr_array_unref(tree->children);
    g_free(tree);
}

static CallTree *child_for(CallTree *parent, const ProfileFrame *frame) {
    for (guint i = 0; i < parent->children->len; i++) {
        CallTree *child = parent->children->pdata[i];
        if (child->name != frame->name) continue;
        child->inlined &= frame->inlined;
        return child;
    }
    CallTree *child = node_new(frame->name, frame->inlined);
    child->host = frame->inlined ? parent->host : frame->name;
    g_ptr_array_add(parent->children, child);
    return child;
}

static int by_name(gconstpointer left, gconstpointer right) {
    return strcmp((*(CallTree *const *)left)->name, (*(CallTree *const *)right)->name);
}

static void add_to_leaf(GHashTable *leaves, gconstpointer name, const Portion *portion) {
    if (!g_hash_table_contains(leaves, name)) g_hash_table_insert(leaves, (gpointer)name, g_new0(Portion, 1));
    Portion *sum = g_hash_table_lookup(leaves, name);
    for (size_t side = 0; side < MOST_SIDES; side++) sum->samples[side] += portion->samples[side];
}

/* A function's samples are shared among its callers on the word of a few walks, which is a second chance to err. */
static double variance_of_dealing(GHashTable *leaves, GHashTable *everywhere, Profile *const *profiles) {
    double variance = 0;
    GHashTableIter each;
    g_hash_table_iter_init(&each, leaves);
    for (gpointer name, here; g_hash_table_iter_next(&each, &name, &here);) {
        const Portion *all = g_hash_table_lookup(everywhere, name);
        for (size_t side = 0; side < MOST_SIDES; side++) {
            double per_walk = profiles[side]->samples / fmax(profiles[side]->walks, 1),
                   own = ((Portion *)here)->samples[side];
            double elsewhere = all->samples[side] > 0 ? 1 - own / all->samples[side] : 0;
            variance += per_walk * (own + per_walk) * elsewhere * pow(profile_ns(profiles[side], 1), 2);
        }
    }
    return variance;
}

/* Gives the samples under `node` by the function that they fell in. With those of the whole tree, it judges each node.
 */
static GHashTable *survey(CallTree *node, GHashTable *everywhere, Profile *const *profiles) {
    GHashTable *leaves = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    if (node->own.samples[0] + node->own.samples[1] > 0) add_to_leaf(leaves, node->host, &node->own);
    g_ptr_array_sort(node->children, by_name);
    for (guint i = 0; i < node->children->len; i++) {
        g_autoptr(GHashTable) above = survey(node->children->pdata[i], everywhere, profiles);
        GHashTableIter each;
        g_hash_table_iter_init(&each, above);
        for (gpointer name, portion; g_hash_table_iter_next(&each, &name, &portion);)
            add_to_leaf(leaves, name, portion);
    }
    if (!everywhere) return leaves;
    node->total.variance = variance_of_dealing(leaves, everywhere, profiles);
    node->has_changed = portion_has_changed(&node->total, profiles);
    return leaves;
}

CallTree *call_tree_of(Profile *const *profiles, size_t side_count) {
    CallTree *root = node_new(result_intern("all"), false);
    for (size_t side = 0; side < side_count; side++) {
        const Profile *profile = profiles[side];
        portion_add(&root->total, side, profile, profile->samples);
        for (guint i = 0; i < profile->stacks->len; i++) {
            const ProfileStack *stack = profile->stacks->pdata[i];
            CallTree *node = root;
            for (guint depth = 0; depth < stack->frames->len; depth++) {
                node = child_for(node, &g_array_index(stack->frames, ProfileFrame, depth));
                portion_add(&node->total, side, profile, stack->samples);
            }
            portion_add(&node->own, side, profile, stack->samples);
        }
    }
    g_autoptr(GHashTable) everywhere = survey(root, NULL, profiles);
    if (side_count > 1) g_hash_table_unref(survey(root, everywhere, profiles));
    return root;
}

/* `side` is MOST_SIDES for both. */
static void fold(const CallTree *parent, size_t side, GString *path, GString *out) {
    size_t length = path->len;
    for (guint i = 0; i < parent->children->len; i++) {
        const CallTree *node = parent->children->pdata[i];
        const Portion *own = &node->own;
        g_string_append_printf(g_string_truncate(path, length), "%s%s", length ? ";" : "", node->name);
        g_strdelimit(path->str + length + (length > 0), ";", ',');
        if (side == MOST_SIDES && own->samples[0] + own->samples[1] > 0)
            g_string_append_printf(out, "%s %.0f %.0f\n", path->str, 1e3 * own->ns[0], 1e3 * own->ns[1]);
        else if (side < MOST_SIDES && own->samples[side] > 0)
            g_string_append_printf(out, "%s %.0f\n", path->str, own->samples[side]);
        fold(node, side, path, out);
    }
}

char *call_tree_fold(const CallTree *tree, size_t side) {
    g_autoptr(GString) path = g_string_new(NULL);
    GString *out = g_string_new(NULL);
    fold(tree, side, path, out);
    return g_string_free(out, FALSE);
}

char *call_tree_fold_both(const CallTree *tree) { return call_tree_fold(tree, MOST_SIDES); }
