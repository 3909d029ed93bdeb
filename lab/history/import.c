#include "base/signals.h"
#include "history/ancestry.h"
#include "history/commits.h"
#include "history/portable.h"
#include "history/runs.h"
#include "history/sql.h"
#include "history/transfer.h"
#include "history/watch.h"

#include <lane/parse.h>
#include <string.h>

typedef struct {
    History *history;
    Transfer *transfer;
    json_object *findings;
    const char *suite;    /* the name of the last one read, interned */
    GArray *measurements; /* its series, with the figures of the last run */
    GArray *series_ids;
} Import;

static const char *text_at(json_object *list, size_t index) {
    return result_intern(value_string(index < list_size(list) ? json_object_array_get_idx(list, index) : NULL));
}

static void read_suite(Reading *reading, json_object *row) {
    Import *import = reading->state;
    import->suite = result_intern(member_required(reading, row, "name"));
    g_array_set_size(import->measurements, 0);
    g_array_set_size(import->series_ids, 0);
    FOR_EACH_ITEM(list, member(row, "series")) {
        Measurement series = {text_at(list, 0),
                              text_at(list, 1),
                              text_at(list, 2),
                              text_at(list, 3),
                              direction_labelled(text_at(list, 4)),
                              {0}};
        g_array_append_val(import->measurements, series);
        if (!series.name || !series.metric || !series.unit || !series.family)
            reading_fail(reading, "series %u of the suite is not five texts", import->measurements->len);
    }
}

/* False unless there is a number for each series. Any figure but the value may be missing. */
static bool read_figures(json_object *row, Figure figure, GArray *measurements) {
    const char *text = member_text(row, figure_name(figure));
    g_autofree double *numbers = g_new(double, measurements->len);
    if (text) {
        lane_batch read = lane_parse_many_f64(numbers, measurements->len, text, strlen(text), ',');
        if (read.status != LANE_OK || read.count != measurements->len) return false;
    } else if (member(row, figure_name(figure))) {
        return false;
    }
    for (guint i = 0; i < measurements->len; i++) {
        double number = text ? numbers[i] : NAN;
        if (figure == FIGURE_VALUE && !isfinite(number)) return false;
        g_array_index(measurements, Measurement, i).figures[figure] = number;
    }
    return true;
}

static void read_run(Reading *reading, json_object *row) {
    const Import *import = reading->state;
    Run run = {.recorded = json_object_get_int64(member(row, "recorded")),
               .measurements = import->measurements,
               .series_ids = import->series_ids};
    for (Label label = 0; label < LABEL_COUNT; label++)
        run.labels[label] = result_intern(label < LABEL_CPU ? member_required(reading, row, label_name(label))
                                                            : member_text(row, label_name(label)));
    const char *name = run.labels[LABEL_NAME];
    if (!run_name_is_sound(name)) reading_fail(reading, "\"%.80s\" is not the name of a run", name);
    if (!*run.labels[LABEL_COMMIT]) reading_fail(reading, "run %s has no commit", name);
    if (!run.measurements->len || !member_is(row, "suite", import->suite))
        reading_fail(reading, "run %s does not follow its suite; import the whole export", name);
    for (Figure figure = 0; figure < FIGURE_COUNT && !reading->error; figure++)
        if (!read_figures(row, figure, run.measurements))
            reading_fail(reading, "\"%s\" of run %s is not a number for each series of its suite", figure_name(figure),
                         name);
    if (!reading->error) import->transfer->runs += runs_add(import->history, &run);
}

static void read_row(History *history, const PortableTable *table, json_object *row) {
    g_autoptr(GString) sql = g_string_new(NULL);
    g_string_printf(sql, "INSERT INTO %s VALUES (", table->name);
    for (int i = 0; table->columns[i]; i++)
        g_string_append_printf(sql, "%s?1 ->> '%s'", i ? ", " : "", table->columns[i]);
    g_string_append_printf(sql, ") ON CONFLICT %s", table->merge);
    sql_run(history, sql->str, "t", json_object_to_json_string(row));
}

static void read_entry(Reading *reading, json_object *entry) {
    const Import *import = reading->state;
    History *history = import->history;
    const PortableTable *table = portable_tables;
    while (table->name && !has_member(entry, table->name)) table++;
    if (table->name)
        read_row(history, table, member(entry, table->name));
    else if (has_member(entry, "suite"))
        read_suite(reading, member(entry, "suite"));
    else if (has_member(entry, "runs"))
        read_run(reading, member(entry, "runs"));
    else if (has_member(entry, "findings"))
        json_object_array_add(import->findings,
                              json_tokener_parse(json_object_to_json_string(member(entry, "findings"))));
    else
        reading_fail(reading, "an entry is of no kind that a history has");
    if (history->failure) reading_fail(reading, "%s", history->failure->message);
}

static void read_file(Import *import, const char *path) {
    g_autoptr(GError) trouble = NULL;
    if (import->history->failure) return;
    import->transfer->files++;
    if (signals_carry_on(&trouble) && portable_read(path, read_entry, import, &trouble)) return;
    g_clear_error(&import->history->failure);
    import->history->failure = g_steal_pointer(&trouble);
}

static void read_folder(Import *import, const char *folder) {
    g_autoptr(GPtrArray) notes = portable_files(folder, NOTES_FOLDER), runs = portable_files(folder, RUNS_FOLDER);
    for (guint i = 0; i < notes->len; i++) read_file(import, notes->pdata[i]);
    g_autofree char *last_suite = NULL;
    for (guint i = 0; i < runs->len; i++) {
        const char *path = runs->pdata[i];
        if (g_str_has_suffix(path, "/" SUITE_FILE) ||
            sql_integer(import->history, "SELECT 1 FROM runs WHERE name = ?", "t", portable_run_of(path)))
            continue;
        g_autofree char *shelf = g_path_get_dirname(path), *suite_folder = g_path_get_dirname(shelf);
        g_autofree char *suite = g_build_filename(suite_folder, SUITE_FILE, NULL);
        if (g_strcmp0(suite, last_suite) != 0) read_file(import, suite);
        g_free(last_suite);
        last_suite = g_steal_pointer(&suite);
        read_file(import, path);
    }
}

/* The two sides may have had one commit under a short hash and a long one. */
static void unite_commits(History *history) {
    g_autoptr(GArray) commits = commits_in_order(history);
    for (guint i = 0; i < commits->len; i++)
        if (!commit_is_whole_hash(g_array_index(commits, Commit, i).hash))
            commits_add(history, g_array_index(commits, Commit, i).hash);
}

bool history_import(History *history, const char *path, Transfer *transfer, GError **error) {
    g_autoptr(GArray) measurements = g_array_new(FALSE, FALSE, sizeof(Measurement));
    g_autoptr(GArray) series_ids = g_array_new(FALSE, FALSE, sizeof(gint64));
    Import import = {history, transfer, json_object_new_array(), NULL, measurements, series_ids};
    sql_begin(history, SQL_WRITE);
    (g_file_test(path, G_FILE_TEST_IS_DIR) ? read_folder : read_file)(&import, path);
    g_autoptr(GError) trouble = NULL;
    if (!history->failure && !watch_import(history, import.findings, &trouble) && !history->failure)
        g_propagate_prefixed_error(&history->failure, g_steal_pointer(&trouble), "%s: ", path);
    json_object_put(import.findings);
    ancestry_learn(history);
    unite_commits(history);
    return sql_end(history, error);
}
