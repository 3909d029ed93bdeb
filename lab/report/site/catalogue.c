#include "report/site/catalogue.h"

#include "report/finding_records.h"
#include "report/site/details.h"
#include "results/records.h"

#include <math.h>
#include <string.h>

/* Small enough that a screen of unrelated sparklines loads quickly, and large enough that files stay few. */
enum { CHUNK_BYTES = 96 * 1024 };

/* Rows are arrays, and name each other by index. */
typedef struct {
    json_object *root, *commits, *metrics;
    GHashTable *indices; /* from a track, a series, or the interned key of a commit or a metric */
} Catalogue;

static json_object *json_whole(gint64 number) { return json_object_new_int64(number); }

static void add_row(json_object *list, json_object *const *cells, int count) {
    json_object *row = json_object_new_array_ext(count);
    for (int i = 0; i < count; i++) json_object_array_add(row, cells[i]);
    json_object_array_add(list, row);
}

static void set_index(Catalogue *catalogue, gconstpointer key, gsize index) {
    g_hash_table_insert(catalogue->indices, (gpointer)key, GSIZE_TO_POINTER(index));
}

static json_object *index_of(const Catalogue *catalogue, gconstpointer key) {
    return json_whole((gint64)GPOINTER_TO_SIZE(g_hash_table_lookup(catalogue->indices, key)));
}

static json_object *commit_index(Catalogue *catalogue, const Commit *commit) {
    if (!g_hash_table_contains(catalogue->indices, commit->hash)) {
        set_index(catalogue, commit->hash, json_object_array_length(catalogue->commits));
        json_object *cells[] = {json_text(commit->hash), json_text(commit->subject), json_whole(commit->date)};
        add_row(catalogue->commits, cells, G_N_ELEMENTS(cells));
    }
    return index_of(catalogue, commit->hash);
}

static json_object *metric_index(Catalogue *catalogue, const Series *series) {
    g_autofree char *text = g_strdup_printf("%s\n%s\n%d", series->metric, series->unit, (int)series->direction);
    const char *key = result_intern(text);
    if (!g_hash_table_contains(catalogue->indices, key)) {
        set_index(catalogue, key, json_object_array_length(catalogue->metrics));
        json_object *metric = list_add_named(catalogue->metrics, series->metric);
        record_text(metric, "unit", series->unit);
        record_text(metric, "better", direction_name(series->direction));
    }
    return index_of(catalogue, key);
}

static void add_tracks(Catalogue *catalogue, const GPtrArray *tracks) {
    json_object *list = record_list(catalogue->root, "tracks");
    for (guint i = 0; i < tracks->len; i++) {
        const Track *track = tracks->pdata[i];
        json_object *record = list_add_record(list), *commits = record_list(record, "commits");
        set_index(catalogue, track, i);
        record_track(record, track);
        record_text(record, "system", track->system);
        record_text(record, "architecture", track->architecture);
        record_text(record, "cpu", track->context.facts[FACT_CPU]);
        record_text(record, "compiler", track->context.facts[FACT_COMPILER]);
        record_text(record, "flags", track->context.facts[FACT_FLAGS]);
        for (guint at = 0; at < track->commits->len; at++)
            json_object_array_add(commits, commit_index(catalogue, &g_array_index(track->commits, Commit, at)));
    }
}

/* Numbers in names count by their value, so n=64 comes before n=128. Time is the first metric. */
static int compare_series(gconstpointer left, gconstpointer right) {
    const Series *a = *(Series *const *)left, *b = *(Series *const *)right;
    return strverscmp(a->name, b->name) ?: g_str_equal(b->metric, METRIC_TIME) - g_str_equal(a->metric, METRIC_TIME) ?: strcmp(a->metric, b->metric);
}

/* A benchmark's series are together, and so mostly in one chunk. */
static GPtrArray *series_by_name(const GPtrArray *tracks) {
    GPtrArray *all = g_ptr_array_new();
    for (guint i = 0; i < tracks->len; i++) g_ptr_array_extend(all, ((Track *)tracks->pdata[i])->series, NULL, NULL);
    g_ptr_array_sort(all, compare_series);
    return all;
}

static GHashTable *findings_by_series(const GPtrArray *findings) {
    GHashTable *lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_slist_free);
    for (guint i = 0; i < findings->len; i++) {
        Finding *finding = findings->pdata[i];
        GSList *own = g_hash_table_lookup(lists, finding->series);
        g_hash_table_steal(lists, finding->series);
        g_hash_table_insert(lists, (gpointer)finding->series, g_slist_prepend(own, finding));
    }
    return lists;
}

static json_object *value_from_end(const Series *series, guint back) {
    guint count = series->points->len;
    return json_figure(back <= count ? g_array_index(series->points, Point, count - back).value : NAN);
}

static bool add_series(Catalogue *catalogue, SiteFolder *folder, const Findings *findings, Links *links,
                       GError **error) {
    g_autoptr(GPtrArray) all = series_by_name(findings->timeline->tracks);
    g_autoptr(GHashTable) own = findings_by_series(findings->findings);
    json_object *chunks = record_list(catalogue->root, "chunks");
    for (guint i = 0; i < all->len;) {
        json_object *chunk = list_add_record(chunks), *rows = record_list(chunk, "series");
        g_autoptr(GString) script = g_string_new("receiveChunk([\n");
        for (; i < all->len && script->len < CHUNK_BYTES; i++) {
            const Series *series = all->pdata[i];
            set_index(catalogue, series, i);
            json_object *cells[] = {json_text(series->name), index_of(catalogue, series->track),
                                    metric_index(catalogue, series), value_from_end(series, 2),
                                    value_from_end(series, 1)};
            add_row(rows, cells, G_N_ELEMENTS(cells));
            json_object *details = series_details(series, g_hash_table_lookup(own, series), &findings->options, links);
            g_string_append(g_string_append(script, json_compact(details)), ",\n");
            json_object_put(details);
        }
        g_autofree char *file = site_folder_add(folder, "chunk.js", g_string_append(script, "]);\n")->str, error);
        if (!file) return false;
        record_text(chunk, "file", file);
    }
    return true;
}

static void add_finding(Catalogue *catalogue, json_object *rows, const Finding *finding) {
    json_object *cells[] = {json_text(finding->id),
                            index_of(catalogue, finding->series),
                            json_text(status_name(finding->status)),
                            json_whole(finding_is_open(finding)),
                            commit_index(catalogue, finding->base),
                            commit_index(catalogue, finding->first),
                            json_figure(finding->step.before),
                            json_figure(finding->step.after),
                            json_text(finding->note)};
    add_row(rows, cells, G_N_ELEMENTS(cells));
}

/* In the groups of `detect`, so that both tell the same story. */
static void add_findings(Catalogue *catalogue, const GPtrArray *findings) {
    g_autoptr(GPtrArray) groups = findings_group(findings);
    json_object *list = record_list(catalogue->root, "groups");
    for (guint i = 0; i < groups->len; i++) {
        const FindingGroup *group = groups->pdata[i];
        json_object *rows = json_object_new_array();
        json_object *cells[] = {json_text(finding_kind_name(group->kind)), commit_index(catalogue, group->base),
                                commit_index(catalogue, group->first), rows};
        add_row(list, cells, G_N_ELEMENTS(cells));
        for (guint at = 0; at < group->findings->len; at++) add_finding(catalogue, rows, group->findings->pdata[at]);
    }
}

/* The page puts hashes in place of these names, which no address escapes. */
static void add_links(json_object *root, const Links *links) {
    const Commit base = {.hash = "~base~"}, commit = {.hash = "~commit~"};
    g_autofree char *commit_address = link_to_commit(links, &commit), *diff = link_to_diff(links, &base, &commit);
    record_text(root, "repository", links_repository(links));
    record_text(root, "commitAddress", commit_address);
    record_text(root, "diffAddress", diff);
}

char *catalogue_build(SiteFolder *folder, const char *title, const Findings *findings, Links *links, GError **error) {
    g_autoptr(Json) root = json_object_new_object();
    g_autoptr(GHashTable) indices = g_hash_table_new(NULL, NULL);
    Catalogue catalogue = {root, record_list(root, "commits"), record_list(root, "metrics"), indices};
    record_text(root, "title", title);
    record_texts(root, "warnings", findings->warnings);
    add_links(root, links);
    add_tracks(&catalogue, findings->timeline->tracks);
    if (!add_series(&catalogue, folder, findings, links, error)) return NULL;
    add_findings(&catalogue, findings->findings);
    return g_strconcat("receiveCatalogue(", json_compact(root), ");\n", NULL);
}
