#include "measure/slurm_order.h"

#include "measure/snapshot.h"

/* These for each side, and then pairs of a path and its digest. A word that does not apply is empty. */
enum { NAME, LABEL, COMMIT, COPY, WORDS_OF_SIDE };

static char *digest_of(const char *path) {
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    g_autoptr(GBytes) bytes = file ? g_mapped_file_get_bytes(file) : NULL;
    return bytes ? g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes) : g_strdup("");
}

/* With the files that it includes from beside itself, and theirs. */
static void watch_source(GHashTable *watched, const char *path) {
    g_autofree char *text = NULL, *folder = g_path_get_dirname(path);
    if (!g_file_get_contents(path, &text, NULL, NULL) || !g_hash_table_add(watched, g_strdup(path))) return;
    g_auto(GStrv) parts = g_regex_split_simple("#\\s*include\\s*\"([^\"\\n]+)\"", text, G_REGEX_RAW, 0);
    for (char **part = parts; part[0] && part[1]; part += 2) {
        g_autofree char *included = g_canonicalize_filename(part[1], folder);
        watch_source(watched, included);
    }
}

static void add_watched_files(GStrvBuilder *order, const Recipe *recipe) {
    g_autoptr(GHashTable) watched = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(watched, g_strdup(recipe->settings->path));
    for (size_t i = 0; i < MOST_SIDES && recipe->sides[i]; i++) {
        const Side *side = recipe->sides[i];
        char *bench = side_bench(side, recipe);
        if (side->kind == SIDE_SOURCE) watch_source(watched, side->path);
        if (side->kind == SIDE_PROGRAM) g_hash_table_add(watched, g_strdup(side->path));
        if (bench) g_hash_table_add(watched, bench);
    }
    g_autofree char **paths = (char **)g_hash_table_get_keys_as_array(watched, NULL);
    for (char **path = paths; *path; path++) {
        g_autofree char *digest = digest_of(*path);
        g_strv_builder_add_many(order, *path, digest, NULL);
    }
}

static bool add_side(GStrvBuilder *order, const Side *side, const char *copy, Progress *progress, GError **error) {
    const char *commit = side->context.facts[FACT_COMMIT];
    const char *name = side->kind == SIDE_REVISION ? commit : side->path ?: side_label(side);
    g_strv_builder_add_many(order, name, side_label(side), commit ?: "", side->kind == SIDE_DIRECTORY ? copy : "",
                            NULL);
    if (side->kind != SIDE_DIRECTORY) return true;
    progress_step(progress, "copying %s for the jobs", side_label(side));
    g_autoptr(Snapshot) snapshot = snapshot_take_from_top(side->path, side->place, error);
    return snapshot && snapshot_copy(snapshot, copy, error);
}

char **order_make(const Recipe *recipe, const char *folder, Progress *progress, GError **error) {
    g_autoptr(GStrvBuilder) order = g_strv_builder_new();
    for (size_t i = 0; i < MOST_SIDES && recipe->sides[i]; i++) {
        g_autofree char *copy = g_strdup_printf("%s/side-%c", folder, "ab"[i]);
        if (!add_side(order, recipe->sides[i], copy, progress, error)) return NULL;
    }
    add_watched_files(order, recipe);
    return g_strv_builder_end(order);
}

char **order_names(char *const *order, size_t count, GError **error) {
    guint words = g_strv_length((char **)order);
    if (words < count * WORDS_OF_SIDE || words % 2) {
        lab_fail(error, "--slurm-order is for the jobs that --slurm submits");
        return NULL;
    }
    char **names = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) names[i] = g_strdup(order[i * WORDS_OF_SIDE + NAME]);
    return names;
}

void order_apply(char *const *order, Side *const *sides, size_t count) {
    for (size_t i = 0; i < count; i++, order += WORDS_OF_SIDE) {
        context_set(&sides[i]->context, FACT_LABEL, order[LABEL]);
        context_set(&sides[i]->context, FACT_COMMIT, *order[COMMIT] ? order[COMMIT] : NULL);
        if (*order[COPY]) sides[i]->copy = g_strdup(order[COPY]);
    }
}

bool order_check_files(char *const *order, size_t count, GError **error) {
    for (char *const *pair = order + count * WORDS_OF_SIDE; *pair; pair += 2) {
        g_autofree char *digest = digest_of(pair[0]);
        if (g_str_equal(digest, pair[1])) continue;
        return lab_fail(error, *digest ? "%s has changed since the jobs were submitted" : "%s cannot be read from here",
                        pair[0]);
    }
    return true;
}
