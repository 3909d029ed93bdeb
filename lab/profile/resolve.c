#include "profile/resolve.h"

#include "base/order.h"
#include "profile/sites.h"
#include "results/results.h"

#include <string.h>

/* The walked stacks that end in one function. Its other samples are dealt out among them in turn. */
typedef struct {
    GPtrArray *walks; /* Sample */
    guint next;
} Callers;

typedef struct {
    Profile *profile;
    const Recording *recording;
    const Sites *sites;
    GHashTable *callers;   /* a function's name, or that and an inlined one's, to Callers */
    GHashTable *functions; /* a Symbol, or else a name, to its ProfileFunction */
    GHashTable *stacks;    /* a set of ProfileStack */
} Resolver;

static void callers_free(gpointer callers) {
    g_ptr_array_unref(((Callers *)callers)->walks);
    g_free(callers);
}

static const ProfileFrame *frame_at(const GArray *frames, guint index) {
    return &g_array_index(frames, ProfileFrame, index);
}

static guint hash_stack(gconstpointer key) {
    const GArray *frames = ((const ProfileStack *)key)->frames;
    guint hash = 0;
    for (guint i = 0; i < frames->len; i++) hash = hash * 31 + g_direct_hash(frame_at(frames, i)->name);
    return hash;
}

static gboolean same_stack(gconstpointer left, gconstpointer right) {
    const GArray *a = ((const ProfileStack *)left)->frames, *b = ((const ProfileStack *)right)->frames;
    if (a->len != b->len) return false;
    for (guint i = 0; i < a->len; i++)
        if (frame_at(a, i)->name != frame_at(b, i)->name || frame_at(a, i)->inlined != frame_at(b, i)->inlined)
            return false;
    return true;
}

static const Site *site_of(const Resolver *resolver, const Sample *sample, guint level) {
    return sites_at(resolver->sites, recording_places(resolver->recording, sample)[level]);
}

/* Different callers may reach different parts of a function, so walks that ended in the same inlined part are best. */
static char *callers_key(const Site *site, bool exact) {
    const char *part = exact ? frame_at(site->frames, site->frames->len - 1)->name : "";
    return g_strconcat(frame_at(site->frames, 0)->name, "\n", part, NULL);
}

static void note_walk(Resolver *resolver, const Sample *walk, bool exact) {
    g_autofree char *key = callers_key(site_of(resolver, walk, 0), exact);
    Callers *callers = g_hash_table_lookup(resolver->callers, key);
    if (!callers) {
        callers = g_memdup2(&(Callers){g_ptr_array_new(), 0}, sizeof *callers);
        g_hash_table_insert(resolver->callers, g_steal_pointer(&key), callers);
    }
    g_ptr_array_add(callers->walks, (gpointer)walk);
}

static const Sample *next_walk(Resolver *resolver, const Site *site) {
    for (int exact = 1; exact >= 0; exact--) {
        g_autofree char *key = callers_key(site, exact);
        Callers *callers = g_hash_table_lookup(resolver->callers, key);
        if (callers) return callers->walks->pdata[callers->next++ % callers->walks->len];
    }
    return NULL;
}

/* What lies outside one of these is the same for every benchmark. */
static bool starts_the_work(const Site *site, const Site *callee) {
    const char *name = frame_at(site->frames, 0)->name;
    static const char *const starters[] = {"harness_run_case",
                                           "__libc_start_call_main",
                                           "__libc_start_main",
                                           "start_thread",
                                           "benchmark::internal::BenchmarkInstance::Run",
                                           "benchmark::internal::FunctionBenchmark::Run"};
    for (size_t i = 0; i < G_N_ELEMENTS(starters); i++)
        if (g_str_has_prefix(name, starters[i])) return true;
    /* Google Benchmark's library is often stripped. */
    return strstr(site->place.object, "/libbenchmark.so") && !strstr(callee->place.object, ".so");
}

static void add_callers(const Resolver *resolver, const Sample *walk, GArray *frames) {
    guint depth = 1;
    while (depth < walk->depth && !starts_the_work(site_of(resolver, walk, depth), site_of(resolver, walk, depth - 1)))
        depth++;
    while (depth-- > 1) {
        const GArray *own = site_of(resolver, walk, depth)->frames;
        g_array_append_vals(frames, own->data, own->len);
    }
}

static void count_stack(Resolver *resolver, const Sample *sample, const Site *site) {
    g_autoptr(GArray) frames = g_array_new(FALSE, FALSE, sizeof(ProfileFrame));
    const Sample *walk = sample->depth > 1 ? sample : next_walk(resolver, site);
    if (walk)
        add_callers(resolver, walk, frames);
    else
        g_array_append_vals(frames, &(ProfileFrame){.name = result_intern(CALLERS_UNKNOWN)}, 1);
    g_array_append_vals(frames, site->frames->data, site->frames->len);

    ProfileStack *stack = g_hash_table_lookup(resolver->stacks, &(ProfileStack){frames, 0});
    if (!stack) {
        stack = g_memdup2(&(ProfileStack){g_steal_pointer(&frames), 0}, sizeof *stack);
        g_hash_table_add(resolver->stacks, stack);
        g_ptr_array_add(resolver->profile->stacks, stack);
    }
    stack->samples += sample->weight;
}

static void count_instruction(Resolver *resolver, const Sample *sample, const Site *site) {
    const char *name = site->name;
    gpointer key = site->symbol ? (gpointer)site->symbol : (gpointer)name;
    ProfileFunction *function = g_hash_table_lookup(resolver->functions, key);
    if (!function) {
        function = profile_add_function(resolver->profile, name);
        function->object = *site->place.object == '/' ? g_strdup(site->place.object) : NULL;
        if (site->symbol) {
            function->symbol = g_strcmp0(site->symbol->name, SYMBOL_STUBS) == 0 ? NULL : g_strdup(site->symbol->name);
            function->start = site->symbol->start;
            function->end = site->symbol->end;
        }
        g_hash_table_insert(resolver->functions, key, function);
    }
    profile_add_samples(resolver->profile, function, site->address, sample->weight);
}

static void list_objects(Profile *profile, const Recording *recording) {
    for (guint i = 0; i < recording->mappings->len; i++) {
        const char *path = g_array_index(recording->mappings, Mapping, i).place.object;
        if (*path == '/' && !g_ptr_array_find_with_equal_func(profile->objects, path, g_str_equal, NULL))
            g_ptr_array_add(profile->objects, g_strdup(path));
    }
}

static int hottest_first(gconstpointer left, gconstpointer right) {
    const ProfileFunction *a = *(ProfileFunction *const *)left, *b = *(ProfileFunction *const *)right;
    return a->samples != b->samples ? ORDER(b->samples, a->samples) : strcmp(a->name, b->name);
}

static guint stripped_samples(const Profile *profile, const char *object) {
    guint samples = 0;
    for (guint i = 0; i < profile->functions->len; i++) {
        const ProfileFunction *function = profile->functions->pdata[i];
        if (g_strcmp0(function->object, object) == 0 && !function->symbol && !g_str_equal(function->name, SYMBOL_STUBS))
            samples += function->samples;
    }
    return samples;
}

static void warn_of_stripped_code(Profile *profile) {
    guint own = 0, least = profile->samples / 20;
    for (guint i = 0; i < profile->objects->len; i++) {
        const char *path = profile->objects->pdata[i];
        guint samples = stripped_samples(profile, path);
        if (!profile_is_system_library(profile, path))
            own += samples;
        else if (samples > least)
            g_ptr_array_add(profile->caveats,
                            g_strdup_printf("%s is stripped, so its inner functions are numbered. For their names, "
                                            "install its debug symbols (on Debian, its package's -dbgsym).",
                                            strrchr(path, '/') + 1));
    }
    if (own > least)
        g_ptr_array_add(profile->caveats,
                        g_strdup("Some of the code is stripped. Its functions are numbered in order of address, so the "
                                 "numbers match between builds only if none was added or removed."));
}

void profile_resolve(Profile *profile, const Recording *recording) {
    list_objects(profile, recording);
    g_autoptr(Sites) sites =
        sites_find(recording, profile->objects->len ? profile->objects->pdata[0] : NULL, profile->caveats);
    g_autoptr(GHashTable) callers = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, callers_free);
    g_autoptr(GHashTable) functions = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stacks = g_hash_table_new(hash_stack, same_stack);
    Resolver resolver = {profile, recording, sites, callers, functions, stacks};
    for (guint i = 0; i < recording->samples->len; i++) {
        const Sample *sample = &g_array_index(recording->samples, Sample, i);
        profile->walks += sample->depth > 1;
        for (int exact = 0; sample->depth > 1 && exact < 2; exact++) note_walk(&resolver, sample, exact);
    }
    for (guint i = 0; i < recording->samples->len; i++) {
        const Sample *sample = &g_array_index(recording->samples, Sample, i);
        if (!sample->weight) continue;
        const Site *site = site_of(&resolver, sample, 0);
        count_instruction(&resolver, sample, site);
        count_stack(&resolver, sample, site);
    }
    g_ptr_array_sort(profile->functions, hottest_first);
    warn_of_stripped_code(profile);
}
