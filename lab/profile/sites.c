#include "profile/sites.h"

#include "profile/names.h"
#include "results/results.h"

#include <string.h>

struct Sites {
    GHashTable *by_place; /* a set of Site */
    GHashTable *files;    /* an interned path to its Symbols */
};

static guint hash_place(gconstpointer key) {
    const Place *place = key;
    return g_direct_hash(place->object) ^ (guint)place->offset;
}

static gboolean same_place(gconstpointer left, gconstpointer right) {
    const Place *a = left, *b = right;
    return a->object == b->object && a->offset == b->offset;
}

static void site_free(gpointer site) {
    g_array_unref(((Site *)site)->frames);
    g_free(site);
}

static Place tidied(Place place) { return (Place){place.object, *place.object == '/' ? place.offset : 0}; }

const Site *sites_at(const Sites *sites, Place place) {
    place = tidied(place);
    return g_hash_table_lookup(sites->by_place, &place);
}

/* A stripped function goes by its number, which unlike its address survives a change to the code before it. */
static const char *symbol_at(const Site *site, const char *program) {
    const char *object = site->place.object;
    if (*object != '/') return object;
    if (site->symbol && site->symbol->name) return result_intern(site->symbol->name);
    const char *owner = g_strcmp0(object, program) == 0 ? "the program" : strrchr(object, '/') + 1;
    g_autofree char *name = site->symbol ? g_strdup_printf(UNNAMED_FUNCTION "%u of %s]", site->symbol->number, owner)
                                         : g_strdup_printf("[code of %s]", owner);
    return result_intern(name);
}

static void add_site(Sites *sites, Place place, const char *program) {
    Site *site = g_new(Site, 1);
    *site = (Site){.place = tidied(place), .frames = g_array_new(FALSE, FALSE, sizeof(ProfileFrame))};
    if (*place.object == '/') {
        Symbols *symbols = g_hash_table_lookup(sites->files, place.object);
        if (!symbols) g_hash_table_insert(sites->files, (gpointer)place.object, symbols = symbols_read(place.object));
        site->address = symbols_address(symbols, place.offset);
        site->symbol = symbols_find(symbols, site->address);
    }
    site->name = symbol_at(site, program);
    g_array_append_vals(site->frames, &(ProfileFrame){.name = site->name}, 1);
    g_hash_table_add(sites->by_place, site);
}

static bool add_inlined(GList *all, const char *object, const char *debug_file, GError **error) {
    g_autoptr(GArray) addresses = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    g_autoptr(GPtrArray) chains = g_ptr_array_new();
    for (GList *item = all; item; item = item->next) {
        const Site *site = item->data;
        if (site->place.object != object) continue;
        g_array_append_val(addresses, site->address);
        g_ptr_array_add(chains, site->frames);
    }
    return names_of_inlined(debug_file, (const uint64_t *)(gpointer)addresses->data, (GArray *const *)chains->pdata,
                            chains->len, error);
}

/* A compiler may inline a part of a function into the rest, and LANE_BENCH wraps a benchmark's body. */
static bool repeats(const char *name, const char *outer) {
    return name == outer || (g_str_has_prefix(outer, "lane_benchmark_") && g_str_has_prefix(name, "lane_benchmark_"));
}

static void rename_frames(GArray *frames, GHashTable *names) {
    ProfileFrame *all = (ProfileFrame *)(gpointer)frames->data;
    guint kept = 0;
    for (guint i = 0; i < frames->len; i++) {
        all[i].name = g_hash_table_lookup(names, all[i].name);
        if (!kept || !repeats(all[i].name, all[kept - 1].name)) all[kept++] = all[i];
    }
    g_array_set_size(frames, kept);
}

static bool name_all(GList *all, GError **error) {
    g_autoptr(GHashTable) names = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) whole_names = g_hash_table_new(NULL, NULL);
    for (GList *item = all; item; item = item->next) {
        const GArray *frames = ((const Site *)item->data)->frames;
        g_hash_table_add(whole_names, (gpointer)((const Site *)item->data)->name);
        for (guint i = 0; i < frames->len; i++)
            g_hash_table_add(names, (gpointer)g_array_index(frames, ProfileFrame, i).name);
    }
    bool demangled = names_of_symbols(names, NAME_BRIEF, error);
    names_of_symbols(whole_names, NAME_WHOLE, NULL);
    for (GList *item = all; item; item = item->next) {
        Site *site = item->data;
        rename_frames(site->frames, names);
        site->name = g_hash_table_lookup(whole_names, site->name);
    }
    return demangled;
}

static void explain(GPtrArray *caveats, const char *loss, const char *tool, GError **error) {
    g_ptr_array_add(caveats, g_strdup_printf("%s, which takes %s (Debian's package is binutils): %s.", loss, tool,
                                             (*error)->message));
    g_clear_error(error);
}

Sites *sites_find(const Recording *recording, const char *program, GPtrArray *caveats) {
    Sites *sites = g_new(Sites, 1);
    *sites = (Sites){g_hash_table_new_full(hash_place, same_place, site_free, NULL),
                     g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)symbols_free)};
    for (guint i = 0; i < recording->places->len; i++) {
        Place place = g_array_index(recording->places, Place, i);
        if (!sites_at(sites, place)) add_site(sites, place, program);
    }
    g_autoptr(GList) all = g_hash_table_get_keys(sites->by_place);
    g_autoptr(GError) error = NULL;
    GHashTableIter files;
    g_hash_table_iter_init(&files, sites->files);
    for (gpointer object, symbols; g_hash_table_iter_next(&files, &object, &symbols);)
        if (symbols_debug_file(symbols) && !add_inlined(all, object, symbols_debug_file(symbols), &error))
            explain(caveats, "Inlined functions are not shown", "addr2line", &error);
    if (!name_all(all, &error)) explain(caveats, "Names are not demangled", "c++filt", &error);
    return sites;
}

void sites_free(Sites *sites) {
    g_hash_table_unref(sites->by_place);
    g_hash_table_unref(sites->files);
    g_free(sites);
}
