#include "base/files.h"
#include "base/signals.h"
#include "history/portable.h"
#include "history/runs.h"
#include "history/sql.h"
#include "history/transfer.h"
#include "history/watch.h"
#include "results/records.h"

#include <lane/format.h>
#include <string.h>

enum { LARGEST_FILE = 1 << 30, CONTENT_DIGITS = 12 };

static GString *document_new(void) {
    GString *document = g_string_new(NULL);
    g_string_printf(document, "[{\"" VERSION_KEY "\":%d}", PORTABLE_VERSION);
    return document;
}

/* Takes over `row`. A row that is in `known` is left out. */
static void append_row(GString *document, const char *table, json_object *row, GHashTable *known) {
    json_object *entry = json_object_new_object();
    json_object_object_add(entry, table, row);
    if (!g_hash_table_contains(known, json_compact(entry)))
        g_string_append_printf(document, ",\n%s", json_compact(entry));
    json_object_put(entry);
}

static json_object *cell_of(Query *query, int column) {
    switch (sqlite3_column_type(query, column)) {
    case SQLITE_NULL: return NULL;
    case SQLITE_INTEGER: return json_object_new_int64(sqlite3_column_int64(query, column));
    default: return json_object_new_string((const char *)sqlite3_column_text(query, column));
    }
}

static void append_notes(History *history, GString *document, GHashTable *known) {
    for (const PortableTable *table = portable_tables; table->name; table++) {
        g_autofree char *sql = g_strdup_printf("SELECT * FROM %s ORDER BY 1, 2", table->name);
        g_autoptr(Query) query = sql_query(history, sql, NULL);
        while (sql_next(history, query)) {
            json_object *row = json_object_new_object();
            for (int i = 0; table->columns[i]; i++) json_object_object_add(row, table->columns[i], cell_of(query, i));
            append_row(document, table->name, row, known);
        }
    }
    g_autoptr(GError) trouble = NULL;
    json_object *findings = watch_export(history, &trouble);
    if (!history->failure) history->failure = g_steal_pointer(&trouble);
    FOR_EACH_ITEM(finding, findings) append_row(document, "findings", json_object_get(finding), known);
    json_object_put(findings);
}

/* `quoted` has the JSON of each interned text so far. */
static void append_text(GString *document, const char *text, GHashTable *quoted) {
    char *json = g_hash_table_lookup(quoted, text);
    if (!json) {
        json_object *value = text ? json_object_new_string(text) : NULL;
        g_hash_table_insert(quoted, (char *)text, json = g_strdup(json_compact(value)));
        json_object_put(value);
    }
    g_string_append(document, json);
}

static const char *digest_of(const GString *text) {
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text->str, (gssize)text->len);
    digest[CONTENT_DIGITS] = '\0';
    return result_intern(digest);
}

/* The series of a run, in order. Runs share one, since names would be most of their size. */
typedef struct {
    const char *name; /* interned */
    GString *list;    /* its JSON */
    GHashTable *quoted;
} Suite;

static void suite_clear(Suite *suite) {
    g_string_free(suite->list, TRUE);
    g_hash_table_unref(suite->quoted);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Suite, suite_clear)

/* Makes it that of these measurements, and says whether it changed. */
static bool suite_take(Suite *suite, const GArray *measurements) {
    g_autoptr(GString) list = g_string_new(NULL);
    for (guint i = 0; i < measurements->len; i++) {
        const Measurement *point = &g_array_index(measurements, Measurement, i);
        const char *texts[] = {point->name, point->metric, point->unit, point->family,
                               direction_label(point->direction)};
        for (size_t t = 0; t < G_N_ELEMENTS(texts); t++)
            append_text(g_string_append(list, t ? "," : i ? ",\n[" : "\n["), texts[t], suite->quoted);
        g_string_append_c(list, ']');
    }
    if (suite->name && g_string_equal(list, suite->list)) return false;
    suite->name = digest_of(g_string_assign(suite->list, list->str));
    return true;
}

static void append_suite(GString *document, const Suite *suite) {
    g_string_append_printf(document, ",\n{\"suite\":{\"name\":\"%s\",\"series\":[%s]}}", suite->name, suite->list->str);
}

/* One text, which reads many times faster than a list of numbers. It is left out if no point has the figure. */
static void append_figures(GString *document, const GArray *measurements, Figure figure) {
    size_t start = document->len;
    bool any = false;
    g_string_append_printf(document, ",\n\"%s\":\"", figure_name(figure));
    for (guint i = 0; i < measurements->len; i++) {
        double number = g_array_index(measurements, Measurement, i).figures[figure];
        char digits[G_ASCII_DTOSTR_BUF_SIZE] = "nan";
        if (isfinite(number)) digits[lane_format_f64(digits, sizeof digits - 1, number).size] = '\0';
        any |= isfinite(number);
        g_string_append_c(g_string_append(document, digits), i + 1 < measurements->len ? ',' : '"');
    }
    if (!any) g_string_truncate(document, start);
}

static void append_run(GString *document, const Run *run, const GArray *measurements, const Suite *suite) {
    g_string_append(document, ",\n{\"runs\":{");
    for (Label label = 0; label < LABEL_COUNT; label++) {
        g_string_append_printf(document, "\"%s\":", label_name(label));
        append_text(document, run->labels[label], suite->quoted);
        g_string_append_c(document, ',');
    }
    g_string_append_printf(document, "\"recorded\":%" G_GINT64_FORMAT ",\"suite\":\"%s\"", run->recorded, suite->name);
    for (Figure figure = 0; figure < FIGURE_COUNT; figure++) append_figures(document, measurements, figure);
    g_string_append(document, "}}");
}

static bool is_sound(History *history) { return !history->failure && signals_carry_on(&history->failure); }

static void save(History *history, const char *path, GString *document, Transfer *transfer) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_string_append(document, "]\n");
    transfer->files += is_sound(history) && files_make_directory(folder, &history->failure) &&
                       files_save(path, document->str, &history->failure);
}

static void save_as_content(History *history, const char *stem, GString *document, Transfer *transfer) {
    g_autofree char *path = g_strconcat(stem, digest_of(document), ".json", NULL);
    save(history, path, document, transfer);
}

static void note_known(Reading *reading, json_object *entry) {
    g_hash_table_add(reading->state, g_strdup(json_compact(entry)));
}

static void export_notes(History *history, const char *folder, GHashTable *known, Transfer *transfer) {
    g_autoptr(GPtrArray) files = portable_files(folder, NOTES_FOLDER);
    for (guint i = 0; i < files->len && is_sound(history); i++)
        portable_read(files->pdata[i], note_known, known, &history->failure);
    g_autoptr(GString) document = document_new();
    size_t blank = document->len;
    append_notes(history, document, known);
    g_autofree char *stem = g_build_filename(folder, NOTES_FOLDER "/", NULL);
    if (document->len > blank) save_as_content(history, stem, document, transfer);
}

static void export_suite(History *history, const char *folder, const Suite *suite, Transfer *transfer) {
    g_autofree char *path = g_build_filename(folder, RUNS_FOLDER, suite->name, SUITE_FILE, NULL);
    if (g_file_test(path, G_FILE_TEST_EXISTS)) return;
    g_autoptr(GString) document = document_new();
    append_suite(document, suite);
    save(history, path, document, transfer);
}

/* A suite's runs are spread over 256 folders, so that a commit rewrites only a small one of git's trees. */
static void export_runs(History *history, const char *folder, const GArray *runs, Suite *suite, Transfer *transfer) {
    g_autoptr(GPtrArray) files = portable_files(folder, RUNS_FOLDER);
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < files->len; i++) g_hash_table_add(present, (char *)portable_run_of(files->pdata[i]));
    for (guint i = 0; i < runs->len && is_sound(history); i++) {
        const Run *run = &g_array_index(runs, Run, i);
        const char *name = run->labels[LABEL_NAME];
        if (g_hash_table_contains(present, name)) continue;
        g_autoptr(GArray) measurements = runs_read(history, run);
        if (suite_take(suite, measurements)) export_suite(history, folder, suite, transfer);
        g_autoptr(GString) document = document_new();
        append_run(document, run, measurements, suite);
        g_autofree char *stem = g_strdup_printf("%s/" RUNS_FOLDER "/%s/%.2s/%s-", folder, suite->name, name + 1, name);
        save_as_content(history, stem, document, transfer);
        transfer->runs++;
    }
}

static void export_file(History *history, const char *path, const GArray *runs, GHashTable *known, Suite *suite,
                        Transfer *transfer) {
    g_autoptr(GString) document = document_new();
    append_notes(history, document, known);
    for (; transfer->runs < runs->len && is_sound(history); transfer->runs++) {
        const Run *run = &g_array_index(runs, Run, transfer->runs);
        g_autoptr(GArray) measurements = runs_read(history, run);
        if (suite_take(suite, measurements)) append_suite(document, suite);
        append_run(document, run, measurements, suite);
        if (document->len >= LARGEST_FILE && !history->failure)
            lab_fail(&history->failure, "%s would be over 1 GiB, which is more than lanelab reads; export to a folder",
                     path);
    }
    save(history, path, document, transfer);
}

bool history_export(History *history, const char *path, Transfer *transfer, GError **error) {
    if (!*path) return lab_fail(error, "the path to export to is empty");
    g_autoptr(GHashTable) known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_auto(Suite) suite = {NULL, g_string_new(NULL), g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    sql_begin(history, SQL_READ);
    g_autoptr(GArray) runs = runs_list(history);
    if (g_str_has_suffix(path, ".json")) {
        export_file(history, path, runs, known, &suite, transfer);
    } else {
        export_notes(history, path, known, transfer);
        export_runs(history, path, runs, &suite, transfer);
    }
    return sql_end(history, error);
}
