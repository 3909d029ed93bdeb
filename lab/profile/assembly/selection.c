#include "profile/assembly/selection.h"

#include "base/text.h"
#include "disassembly/names.h"

#include <string.h>

enum { MOST_HOT_ON_A_SIDE = 12, MOST_FOR_A_GLOB = 32, MOST_CALLERS_ON_A_SIDE = 3 };
static const double hot_share = 0.02, main_share = 0.5;

static Object *object_at(Selection *selection, const char *path) {
    gpointer object;
    if (g_hash_table_lookup_extended(selection->objects, path, NULL, &object)) return object;
    g_autoptr(GError) error = NULL;
    object = object_open(path, &error);
    if (!object) texts_add_once(selection->caveats, "No assembly: %s", error->message);
    g_hash_table_insert(selection->objects, (gpointer)path, object);
    return object;
}

static double share_of(const Profile *profile, const ProfileFunction *function) {
    return (double)function->samples / MAX(profile->samples, 1);
}

static bool is_listable(const ProfileFunction *function) { return function->object && function->end > function->start; }

static Place place_of_sampled(Selection *selection, const ProfileFunction *function) {
    Object *object = object_at(selection, function->object);
    const ObjectSymbol *symbol = object ? object_symbol_at(object, function->start) : NULL;
    bool is_cold_part = symbol && strstr(symbol->name, ".cold"); /* which a profile names as its function */
    return (Place){object, is_cold_part ? symbol->name : function->name, function->start, function->end, function};
}

static Place place_of_symbol(Selection *selection, size_t side, const char *path, const ObjectSymbol *symbol) {
    const GPtrArray *sampled = selection->profiles[side]->functions;
    for (guint i = 0; i < sampled->len; i++) {
        const ProfileFunction *function = sampled->pdata[i];
        if (is_listable(function) && function->start == symbol->start && g_str_equal(function->object, path))
            return place_of_sampled(selection, function);
    }
    return (Place){object_at(selection, path), symbol->name, symbol->start, symbol->end, NULL};
}

/* The number of the last choice that holds the place, from 1; or 0. */
static guint choice_with(const Selection *selection, size_t side, const Place *place) {
    guint number = selection->choices->len;
    for (; number > 0; number--) {
        const Place *held = &g_array_index(selection->choices, Choice, number - 1).places[side];
        if (held->object == place->object && held->start == place->start) break;
    }
    return number;
}

static bool names_agree(const char *name, const char *wanted, bool exactly) {
    if (exactly || strncmp(name, wanted, strcspn(wanted, ".@ ")) != 0) return g_str_equal(name, wanted);
    g_autofree char *base = symbol_base_name(name), *wanted_base = symbol_base_name(wanted);
    return g_str_equal(base, wanted_base);
}

static bool is_free(const Selection *selection, size_t side, const Place *place, guint reusable) {
    return place->object && choice_with(selection, side, place) <= reusable;
}

static Place find_symbol(Selection *selection, size_t side, const char *name, bool exactly, guint reusable) {
    const GPtrArray *paths = selection->profiles[side]->objects;
    for (guint p = 0; p < paths->len; p++) {
        Object *object = object_at(selection, paths->pdata[p]);
        const GArray *symbols = object ? object_symbols(object) : NULL;
        for (guint i = 0; symbols && i < symbols->len; i++) {
            const ObjectSymbol *symbol = &g_array_index(symbols, ObjectSymbol, i);
            if (!symbol->is_code || !names_agree(symbol->name, name, exactly)) continue;
            Place place = place_of_symbol(selection, side, paths->pdata[p], symbol);
            if (is_free(selection, side, &place, reusable)) return place;
        }
    }
    return (Place){0};
}

/* The function of `side` that is like `known`: one that ran if there is one, and by its whole name if it can. It is
 * in no choice yet, but for the first `reusable`. */
static Place find_twin(Selection *selection, size_t side, const Place *known, guint reusable) {
    const GPtrArray *sampled = selection->profiles[side]->functions;
    for (int exactly = 1; exactly >= 0; exactly--)
        for (guint i = 0; known->sampled && i < sampled->len; i++) {
            const ProfileFunction *function = sampled->pdata[i];
            if (!is_listable(function) || !g_str_equal(function->name, known->sampled->name)) continue;
            if (exactly && g_strcmp0(function->symbol, known->sampled->symbol) != 0) continue;
            Place place = place_of_sampled(selection, function);
            if (is_free(selection, side, &place, reusable) && names_agree(place.name, known->name, false)) return place;
        }
    const ObjectSymbol *symbol = object_symbol_at(known->object, known->start);
    Place place = find_symbol(selection, side, symbol ? symbol->name : known->name, true, reusable);
    return place.object ? place : find_symbol(selection, side, symbol ? symbol->name : known->name, false, reusable);
}

static Choice *choose(Selection *selection, size_t side, Place place, guint reusable) {
    Choice choice = {0};
    choice.places[side] = place;
    if (selection->side_count > 1) choice.places[!side] = find_twin(selection, !side, &place, reusable);
    g_array_append_val(selection->choices, choice);
    return &g_array_index(selection->choices, Choice, selection->choices->len - 1);
}

/* When each side spends its time in a function that the other hardly runs, such as two kernels behind one dispatcher,
 * those two are the pair to compare. */
static void choose_rivals(Selection *selection) {
    Choice choice = {0};
    for (size_t side = 0; side < MOST_SIDES; side++) {
        const Profile *own = selection->profiles[side], *other = selection->profiles[!side];
        const ProfileFunction *hottest = own->functions->len ? own->functions->pdata[0] : NULL;
        if (!hottest || share_of(own, hottest) < main_share || !is_listable(hottest)) return;
        choice.places[side] = place_of_sampled(selection, hottest);
        if (!choice.places[side].object) return;
        for (guint i = 0; i < other->functions->len; i++) {
            const ProfileFunction *function = other->functions->pdata[i];
            if (share_of(other, function) >= hot_share && names_agree(function->name, hottest->name, false)) return;
        }
    }
    g_array_append_val(selection->choices, choice);
}

static void choose_hot(Selection *selection, size_t side, guint rivals) {
    const Profile *profile = selection->profiles[side];
    for (guint i = 0; i < MIN(profile->functions->len, MOST_HOT_ON_A_SIDE); i++) {
        const ProfileFunction *function = profile->functions->pdata[i];
        if (share_of(profile, function) < hot_share) return;
        if (!is_listable(function)) {
            if (function->object)
                texts_add_once(selection->caveats, "No assembly for %s: it is stripped.", function->name);
            continue;
        }
        Place place = place_of_sampled(selection, function);
        if (!is_free(selection, side, &place, rivals)) continue;
        bool is_rival = choice_with(selection, side, &place) != 0;
        /* Against a side with no samples, whatever ran would look new. */
        bool is_unopposed = selection->side_count > 1 && selection->profiles[!side]->samples == 0;
        choose(selection, side, place, rivals)->only_if_changed = is_rival || is_unopposed;
    }
}

typedef struct {
    const char *glob;
    guint matches, added;
} Search;

static void search_object(Selection *selection, size_t side, const char *path, Search *search) {
    Object *object = object_at(selection, path);
    const GArray *symbols = object ? object_symbols(object) : NULL;
    for (guint i = 0; symbols && i < symbols->len; i++) {
        const ObjectSymbol *symbol = &g_array_index(symbols, ObjectSymbol, i);
        if (!symbol->is_code || !symbol_matches(symbol->name, search->glob)) continue;
        Place place = place_of_symbol(selection, side, path, symbol);
        guint number = choice_with(selection, side, &place);
        if (number)
            g_array_index(selection->choices, Choice, number - 1).asked_for = true;
        else if (++search->added <= MOST_FOR_A_GLOB)
            choose(selection, side, place, 0)->asked_for = true;
        search->matches++;
    }
}

/* The system's libraries are searched only for what the side's own code lacks. */
static void choose_named(Selection *selection, const char *glob) {
    Search search = {.glob = glob};
    for (int system = 0; system <= 1 && !search.matches; system++)
        for (size_t side = 0; side < selection->side_count; side++) {
            const Profile *profile = selection->profiles[side];
            for (guint i = 0; i < profile->objects->len; i++)
                if (profile_is_system_library(profile, profile->objects->pdata[i]) == system)
                    search_object(selection, side, profile->objects->pdata[i], &search);
        }
    if (!search.matches)
        texts_add_once(selection->caveats, "--disasm %s names no function; an inlined one is part of its callers.",
                       glob);
    if (search.added > MOST_FOR_A_GLOB)
        texts_add_once(selection->caveats, "--disasm %s names too many functions; the first %d are shown.", glob,
                       MOST_FOR_A_GLOB);
}

/* Gives how many symbols of the side's own code have a frame's name, which may stand for several overloads. */
static guint choose_caller(Selection *selection, size_t side, const char *name, guint most) {
    const Profile *profile = selection->profiles[side];
    g_autofree char *escaped = text_glob_of(name), *stem = g_strndup(name, strcspn(name, "<"));
    g_autoptr(GString) glob = g_string_new(escaped);
    g_string_replace(glob, "…", "*", 0);
    guint found = 0;
    for (guint p = 0; p < profile->objects->len; p++) {
        const char *path = profile->objects->pdata[p];
        Object *object = profile_is_system_library(profile, path) ? NULL : object_at(selection, path);
        const GArray *symbols = object ? object_symbols(object) : NULL;
        for (guint i = 0; symbols && i < symbols->len && found < most; i++) {
            const ObjectSymbol *symbol = &g_array_index(symbols, ObjectSymbol, i);
            if (!symbol->is_code || !strstr(symbol->name, stem) || strstr(symbol->name, ".cold") ||
                !symbol_matches(symbol->name, glob->str))
                continue;
            Place place = place_of_symbol(selection, side, path, symbol);
            if (is_free(selection, side, &place, 0)) choose(selection, side, place, 0)->only_if_changed = true;
            found++;
        }
    }
    return found;
}

void selection_add_callers(Selection *selection) {
    for (size_t side = 0; side < selection->side_count; side++) {
        const GPtrArray *stacks = selection->profiles[side]->stacks;
        const ProfileStack *hottest = NULL;
        for (guint i = 0; i < stacks->len; i++)
            if (!hottest || ((const ProfileStack *)stacks->pdata[i])->samples > hottest->samples)
                hottest = stacks->pdata[i];
        guint left = MOST_CALLERS_ON_A_SIDE;
        for (guint depth = hottest ? hottest->frames->len : 0; left && depth-- > 0;) {
            const ProfileFrame *frame = &g_array_index(hottest->frames, ProfileFrame, depth);
            if (!frame->inlined && !g_str_has_prefix(frame->name, "std::"))
                left -= choose_caller(selection, side, frame->name, left);
        }
    }
}

static void object_drop(gpointer object) {
    if (object) object_free(object);
}

Selection *selection_new(Profile *const *profiles, size_t side_count, char *const *globs, GPtrArray *caveats) {
    Selection *selection = g_new(Selection, 1);
    *selection =
        (Selection){g_array_sized_new(FALSE, FALSE, sizeof(Choice), MOST_HOT_ON_A_SIDE),
                    g_hash_table_new_full(g_str_hash, g_str_equal, NULL, object_drop), profiles, side_count, caveats};
    if (side_count > 1) choose_rivals(selection);
    guint rivals = selection->choices->len;
    for (size_t side = 0; side < side_count; side++) choose_hot(selection, side, rivals);
    for (; globs && *globs; globs++) choose_named(selection, *globs);
    return selection;
}

void selection_free(Selection *selection) {
    g_array_unref(selection->choices);
    g_hash_table_unref(selection->objects);
    g_free(selection);
}
