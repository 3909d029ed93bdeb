#include "profile/ranking.h"

#include "base/order.h"
#include "profile/resolve.h"
#include "results/results.h"

#include <math.h>
#include <string.h>

typedef struct {
    HotFunction hot;
    GHashTable *callers; /* a name to a Portion */
} Entry;

typedef struct {
    Profile *const *profiles;
    size_t side_count;
    GHashTable *helpers; /* the names of inlined functions whose time goes to their callers */
    GHashTable *entries; /* a name to its Entry */
} Ranker;

static void entry_free(gpointer entry) {
    g_hash_table_unref(((Entry *)entry)->callers);
    g_free(entry);
}

static const ProfileFrame *frame_at(const ProfileStack *stack, int index) {
    return &g_array_index(stack->frames, ProfileFrame, index);
}

/* The innermost frame from `index` outwards that answers for its own time, or -1. */
static int owner_from(const Ranker *ranker, const ProfileStack *stack, int index) {
    for (; index >= 0; index--) {
        const ProfileFrame *frame = frame_at(stack, index);
        if (!frame->inlined || !(frame->from_system || g_hash_table_contains(ranker->helpers, frame->name))) break;
    }
    return index;
}

static Entry *entry_named(Ranker *ranker, const char *name) {
    Entry *entry = g_hash_table_lookup(ranker->entries, name);
    if (entry) return entry;
    entry = g_new(Entry, 1);
    *entry = (Entry){{.name = name, .margin = NAN, .inlined = true}, g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    g_hash_table_insert(ranker->entries, (gpointer)name, entry);
    return entry;
}

static bool recurs(const ProfileStack *stack, int index) {
    for (int outer = 0; outer < index; outer++)
        if (frame_at(stack, outer)->name == frame_at(stack, index)->name) return true;
    return false;
}

static void count_stack(Ranker *ranker, size_t side, const ProfileStack *stack) {
    const Profile *profile = ranker->profiles[side];
    int depth = (int)stack->frames->len, owner = owner_from(ranker, stack, depth - 1);
    if (owner < 0) return;
    for (int i = 0; i < depth; i++) {
        HotFunction *hot = &entry_named(ranker, frame_at(stack, i)->name)->hot;
        hot->inlined &= frame_at(stack, i)->inlined;
        if (!recurs(stack, i)) portion_add(&hot->with_callees, side, profile, stack->samples);
    }
    Entry *entry = entry_named(ranker, frame_at(stack, owner)->name);
    portion_add(&entry->hot.own, side, profile, stack->samples);
    int caller = owner_from(ranker, stack, owner - 1);
    while (caller > 0 && function_is_unnamed(frame_at(stack, caller)->name)) /* a number would tell nothing */
        caller = owner_from(ranker, stack, caller - 1);
    if (caller < 0 || g_str_equal(frame_at(stack, caller)->name, CALLERS_UNKNOWN)) return;
    gpointer name = (gpointer)frame_at(stack, caller)->name;
    if (!g_hash_table_contains(entry->callers, name)) g_hash_table_insert(entry->callers, name, g_new0(Portion, 1));
    portion_add(g_hash_table_lookup(entry->callers, name), side, profile, stack->samples);
}

static double weight_of(const Portion *portion, bool by_change) {
    return by_change ? portion_change(portion) : portion->ns[0] + portion->ns[1];
}

static const char *main_caller(const Entry *entry) {
    double whole = weight_of(&entry->hot.own, entry->hot.has_changed), most = 0.6;
    const char *found = NULL;
    GHashTableIter callers;
    g_hash_table_iter_init(&callers, entry->callers);
    for (gpointer name, portion; g_hash_table_iter_next(&callers, &name, &portion);) {
        double share = weight_of(portion, entry->hot.has_changed) / whole;
        if (share <= most) continue;
        most = share;
        found = name;
    }
    return found;
}

/* Interrupts take a share of all time, so the kernel's grows with a slower call that asks nothing more of it. */
static double margin_of(const HotFunction *hot, Profile *const *profiles) {
    static const double share_of_interrupts = 0.02;
    double whole_change = fabs(profiles[1]->ns_per_call - profiles[0]->ns_per_call);
    return portion_margin(&hot->own, profiles) +
           (g_str_equal(hot->name, PLACE_KERNEL) ? share_of_interrupts * whole_change : 0);
}

/* A helper that is inlined in several places is a part of each, unless it has itself changed in all of them.
 * Gives whether any more helpers were found. */
static bool count_all(Ranker *ranker) {
    g_hash_table_remove_all(ranker->entries);
    for (size_t side = 0; side < ranker->side_count; side++)
        for (guint i = 0; i < ranker->profiles[side]->stacks->len; i++)
            count_stack(ranker, side, ranker->profiles[side]->stacks->pdata[i]);
    bool found = false;
    g_autoptr(GList) entries = g_hash_table_get_values(ranker->entries);
    for (GList *item = entries; item; item = item->next) {
        Entry *entry = item->data;
        HotFunction *hot = &entry->hot;
        if (ranker->side_count > 1) hot->margin = margin_of(hot, ranker->profiles);
        hot->has_changed = fabs(portion_change(&hot->own)) > hot->margin;
        bool shared = g_hash_table_size(entry->callers) > 1;
        bool needs_context = hot->inlined || function_is_unnamed(hot->name) || (shared && hot->has_changed);
        hot->through = needs_context ? main_caller(entry) : NULL;
        if (hot->inlined && shared && !(hot->has_changed && !hot->through))
            found |= g_hash_table_add(ranker->helpers, (gpointer)hot->name);
    }
    return found;
}

static void add_waiting(GArray *ranking, Profile *const *profiles, size_t side_count) {
    static const double least_share = 0.05, error_of_wall = 0.03;
    static const double error_of_waiting = 0.15; /* much of it may be for a core, which comes and goes with the load */
    HotFunction waiting = {.name = result_intern(HOT_WAITING), .margin = side_count > 1 ? 0 : NAN};
    bool matters = false;
    for (size_t side = 0; side < side_count; side++) {
        double wall_ns = profiles[side]->wall_ns_per_call;
        if (isnan(wall_ns)) return;
        waiting.own.ns[side] = waiting.with_callees.ns[side] = fmax(wall_ns - profiles[side]->ns_per_call, 0);
        waiting.margin += error_of_wall * wall_ns + error_of_waiting * waiting.own.ns[side];
        matters |= waiting.own.ns[side] > least_share * wall_ns;
    }
    waiting.has_changed = fabs(portion_change(&waiting.own)) > waiting.margin;
    if (matters) g_array_append_val(ranking, waiting);
}

/* With one side, B's times are 0, so the change is the time. Within the noise, a change that goes the way of the
 * whole is the likelier to be real. */
static int most_changed_first(gconstpointer left, gconstpointer right, gpointer direction) {
    const HotFunction *a = left, *b = right;
    if (a->has_changed != b->has_changed) return b->has_changed - a->has_changed;
    double size_a = fabs(portion_change(&a->own)), size_b = fabs(portion_change(&b->own));
    double way = *(const double *)direction;
    if (!a->has_changed && way != 0) {
        size_a = way * portion_change(&a->own);
        size_b = way * portion_change(&b->own);
    }
    return size_a != size_b ? ORDER(size_b, size_a) : strcmp(a->name, b->name);
}

bool ranking_leads_by_size(const GArray *ranking) {
    double first = fabs(portion_change(&g_array_index(ranking, HotFunction, 0).own));
    for (guint i = 1; i < ranking->len; i++)
        if (fabs(portion_change(&g_array_index(ranking, HotFunction, i).own)) > first) return false;
    return true;
}

GArray *ranking_of(Profile *const *profiles, size_t side_count) {
    g_autoptr(GHashTable) helpers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    Ranker ranker = {profiles, side_count, helpers, entries};
    while (count_all(&ranker)) continue;

    GArray *ranking = g_array_new(FALSE, FALSE, sizeof(HotFunction));
    g_autoptr(GList) all = g_hash_table_get_values(entries);
    for (GList *item = all; item; item = item->next) {
        const HotFunction *hot = &((const Entry *)item->data)->hot;
        if (hot->own.samples[0] + hot->own.samples[1] > 0) g_array_append_vals(ranking, hot, 1);
    }
    add_waiting(ranking, profiles, side_count);
    double whole = side_count > 1 ? profiles[1]->ns_per_call / profiles[0]->ns_per_call - 1 : 0;
    double direction = fabs(whole) > profiles[0]->time_error ? copysign(1, whole) : 0;
    g_array_sort_with_data(ranking, most_changed_first, &direction);
    return ranking;
}
