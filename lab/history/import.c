#include "base/signals.h"
#include "history/ancestry.h"
#include "history/commits.h"
#include "history/portable.h"
#include "history/runs.h"
#include "history/sql.h"
#include "history/transfer.h"
#include "history/watch.h"

enum { POINT_TEXTS = 5 };

typedef struct {
    History *history;
    Transfer *transfer;
    json_object *findings;
} Import;

static const char *text_at(json_object *list, size_t index) {
    json_object *value = json_object_array_get_idx(list, index);
    return json_object_is_type(value, json_type_string) ? result_intern(json_object_get_string(value)) : NULL;
}

static bool read_point(json_object *list, Measurement *point) {
    if (list_size(list) <= POINT_TEXTS) return false;
    *point = (Measurement){text_at(list, 0),
                           text_at(list, 1),
                           text_at(list, 2),
                           text_at(list, 3),
                           direction_labelled(text_at(list, 4)),
                           {0}};
    for (size_t figure = 0; figure < FIGURE_COUNT; figure++)
        point->figures[figure] = value_number(json_object_array_get_idx(list, POINT_TEXTS + figure));
    return point->name && point->metric && point->unit && point->family && isfinite(point->figures[FIGURE_VALUE]);
}

static void read_run(Reading *reading, json_object *row) {
    const Import *import = reading->state;
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(Measurement));
    Run run = {.recorded = json_object_get_int64(member(row, "recorded")), .measurements = points};
    for (Label label = 0; label < LABEL_COUNT; label++)
        run.labels[label] = result_intern(label < LABEL_CPU ? member_required(reading, row, label_name(label))
                                                            : member_text(row, label_name(label)));
    const char *name = run.labels[LABEL_NAME];
    if (!run_name_is_sound(name)) reading_fail(reading, "\"%.80s\" is not the name of a run", name);
    if (!*run.labels[LABEL_COMMIT] || !list_size(member(row, "points")))
        reading_fail(reading, "run %s has no commit or no points", name);
    FOR_EACH_ITEM(list, member(row, "points")) {
        Measurement point;
        if (read_point(list, &point))
            g_array_append_val(points, point);
        else
            reading_fail(reading, "point %u of run %s is not five texts and a number", points->len + 1, name);
    }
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
    else if (has_member(entry, "runs"))
        read_run(reading, member(entry, "runs"));
    else if (has_member(entry, "findings"))
        json_object_array_add(import->findings, json_object_get(member(entry, "findings")));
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
    for (guint i = 0; i < runs->len; i++)
        if (!sql_integer(import->history, "SELECT 1 FROM runs WHERE name = ?", "t", portable_run_of(runs->pdata[i])))
            read_file(import, runs->pdata[i]);
}

/* The two sides may have had one commit under a short hash and a long one. */
static void unite_commits(History *history) {
    g_autoptr(GArray) commits = commits_in_order(history);
    for (guint i = 0; i < commits->len; i++)
        if (!commit_is_whole_hash(g_array_index(commits, Commit, i).hash))
            commits_add(history, g_array_index(commits, Commit, i).hash);
}

bool history_import(History *history, const char *path, Transfer *transfer, GError **error) {
    Import import = {history, transfer, json_object_new_array()};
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
