#include "history/runs.h"

#include "base/order.h"
#include "history/commits.h"
#include "history/sql.h"

#include <math.h>
#include <string.h>

enum { NAME_DIGITS = 12, DIGEST_DIGITS = 32, CONCEALED_DIGITS = 6 };

const char *label_name(Label label) {
    static const char *const names[LABEL_COUNT] = {
        "name", "digest",   "commit", "baseline",    "machine", "configuration", "branch",       "cpu",
        "isa",  "compiler", "flags",  "environment", "options", "system",        "architecture", "host"};
    return names[label];
}

const char *figure_name(Figure figure) {
    static const char *const names[FIGURE_COUNT] = {"value", "base", "ratio", "mean", "deviation", "count", "noise"};
    return names[figure];
}

const char *direction_label(Direction direction) { return direction_name(direction) ?: ""; }

Direction direction_labelled(const char *label) {
    return !g_strcmp0(label, direction_label(BETTER_LOWER))    ? BETTER_LOWER
           : !g_strcmp0(label, direction_label(BETTER_HIGHER)) ? BETTER_HIGHER
                                                               : BETTER_UNKNOWN;
}

bool run_is_paired(const Run *run) { return *run->labels[LABEL_BASELINE]; }

const char *label_concealed(const char *text) {
    if (!text) return NULL;
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, text, -1);
    g_autofree char *label = g_strdup_printf("(hidden: %.*s)", CONCEALED_DIGITS, digest);
    return result_intern(label);
}

static const struct {
    Fact fact;
    Label label;
} twins[] = {{FACT_CPU, LABEL_CPU},
             {FACT_ISA, LABEL_ISA},
             {FACT_COMPILER, LABEL_COMPILER},
             {FACT_FLAGS, LABEL_FLAGS},
             {FACT_ENVIRONMENT, LABEL_ENVIRONMENT}};

Context run_context(const Run *run) {
    Context context = {0};
    context_set(&context, FACT_COMMIT, run->labels[LABEL_COMMIT]);
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++) context_set(&context, twins[i].fact, run->labels[twins[i].label]);
    return context;
}

void run_set_context(Run *run, const Context *context) {
    for (size_t i = 0; i < G_N_ELEMENTS(twins); i++)
        run->labels[twins[i].label] = result_intern(context->facts[twins[i].fact]);
    run->labels[LABEL_ENVIRONMENT] = label_concealed(run->labels[LABEL_ENVIRONMENT]);
}

static void digest_text(GChecksum *checksum, const char *text) {
    g_checksum_update(checksum, (const guchar *)(text ?: ""), (gssize)strlen(text ?: "") + 1);
}

static int compare_measurements(gconstpointer left, gconstpointer right) {
    const Measurement *a = left, *b = right;
    return strcmp(a->name, b->name) ?: strcmp(a->metric, b->metric);
}

/* To the digits of our own JSON, so that results are still the same once `show` has converted them. */
static void digest_figure(GChecksum *checksum, double figure) {
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    digest_text(checksum, isnan(figure) ? NULL : g_ascii_formatd(digits, sizeof digits, "%.9g", figure));
}

bool run_name_is_sound(const char *name) {
    return *name == 'r' && strlen(name + 1) == NAME_DIGITS && commit_is_hash(name + 1);
}

void run_seal(Run *run, bool guessed) {
    g_autoptr(GChecksum) content = g_checksum_new(G_CHECKSUM_SHA256), whole = g_checksum_new(G_CHECKSUM_SHA256);
    for (Label label = LABEL_MACHINE; label <= LABEL_OPTIONS; label++)
        digest_text(content, guessed && (label == LABEL_MACHINE || label == LABEL_CPU) ? NULL : run->labels[label]);
    g_array_sort(run->measurements, compare_measurements);
    for (guint i = 0; i < run->measurements->len; i++) {
        const Measurement *measurement = &g_array_index(run->measurements, Measurement, i);
        digest_text(content, measurement->name);
        digest_text(content, measurement->metric);
        digest_text(content, measurement->unit);
        digest_figure(content, measurement->figures[FIGURE_VALUE]);
        digest_figure(content, measurement->figures[FIGURE_RATIO]);
    }
    g_autofree char *digest = g_strndup(g_checksum_get_string(content), DIGEST_DIGITS);
    run->labels[LABEL_DIGEST] = result_intern(digest);
    for (Label label = LABEL_DIGEST; label <= LABEL_BASELINE; label++) digest_text(whole, run->labels[label]);
    g_autofree char *name = g_strdup_printf("r%.*s", NAME_DIGITS, g_checksum_get_string(whole));
    run->labels[LABEL_NAME] = result_intern(name);
}

typedef struct {
    gint64 series;
    const double *figures;
} Row;

static int compare_rows(gconstpointer left, gconstpointer right) {
    const Row *a = left, *b = right;
    return ORDER(a->series, b->series);
}

static bool ask_of_series(History *history, Query *query, const Measurement *measurement) {
    sql_bind(history, query, "ttttt", measurement->name, measurement->metric, measurement->unit, measurement->family,
             direction_label(measurement->direction));
    return sql_next(history, query);
}

static void find_series(History *history, const GArray *measurements, GArray *ids) {
    g_autoptr(Query) find =
        sql_query(history, "SELECT id FROM series WHERE (name, metric, unit, family, better) = (?, ?, ?, ?, ?)", NULL);
    g_autoptr(Query) add = sql_query(history, "INSERT INTO series VALUES (NULL, ?, ?, ?, ?, ?)", NULL);
    for (guint i = 0; i < measurements->len; i++) {
        const Measurement *measurement = &g_array_index(measurements, Measurement, i);
        bool known = ask_of_series(history, find, measurement);
        if (!known) ask_of_series(history, add, measurement);
        gint64 id = known ? sqlite3_column_int64(find, 0) : sqlite3_last_insert_rowid(history->database);
        g_array_append_val(ids, id);
    }
}

static void add_points(History *history, gint64 run, const GArray *measurements, GArray *known_ids) {
    g_autoptr(GArray) ids = known_ids ? g_array_ref(known_ids) : g_array_new(FALSE, FALSE, sizeof(gint64));
    if (ids->len == 0) find_series(history, measurements, ids);
    g_autoptr(GArray) rows = g_array_sized_new(FALSE, FALSE, sizeof(Row), measurements->len);
    for (guint i = 0; i < measurements->len; i++) {
        Row row = {g_array_index(ids, gint64, i), g_array_index(measurements, Measurement, i).figures};
        g_array_append_val(rows, row);
    }
    g_array_sort(rows, compare_rows);
    g_autoptr(Query) insert = sql_query(history, "INSERT INTO points VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", NULL);
    for (guint i = 0; i < rows->len; i++) {
        const double *figures = g_array_index(rows, Row, i).figures;
        sql_bind(history, insert, "iiddddddd", run, g_array_index(rows, Row, i).series, figures[FIGURE_VALUE],
                 figures[FIGURE_BASE], figures[FIGURE_RATIO], figures[FIGURE_MEAN], figures[FIGURE_DEVIATION],
                 figures[FIGURE_SAMPLES], figures[FIGURE_NOISE]);
        sql_next(history, insert);
    }
}

bool runs_add(History *history, Run *run) {
    const char **labels = run->labels;
    if (run_is_paired(run)) commits_add(history, labels[LABEL_BASELINE]);
    labels[LABEL_COMMIT] = commits_add(history, labels[LABEL_COMMIT]);
    if (run_is_paired(run)) labels[LABEL_BASELINE] = commits_find(history, labels[LABEL_BASELINE]);
    g_autoptr(Query) insert = sql_query(history,
                                        "INSERT INTO runs VALUES (NULL, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13,"
                                        " ?14, ?15, ?16, ?17, ?18, ?1, ?2) ON CONFLICT DO NOTHING",
                                        "ii", run->recorded, (gint64)run->measurements->len);
    for (Label label = 0; label < LABEL_COUNT && insert; label++)
        sql_check(history, sqlite3_bind_text(insert, (int)label + 3, labels[label], -1, SQLITE_STATIC));
    sql_next(history, insert);
    if (history->failure || sqlite3_changes(history->database) == 0) return false;
    add_points(history, sqlite3_last_insert_rowid(history->database), run->measurements, run->series_ids);
    return true;
}

GArray *runs_list(History *history) {
    GArray *runs = g_array_new(FALSE, FALSE, sizeof(Run));
    g_autoptr(Query) query = sql_query(
        history, "SELECT runs.*, excluded FROM runs LEFT JOIN exclusions ON run = name ORDER BY recorded, name", NULL);
    while (sql_next(history, query)) {
        int column = 0;
        Run run = {.id = sqlite3_column_int64(query, column++)};
        for (Label label = 0; label < LABEL_COUNT; label++) run.labels[label] = sql_text(query, column++);
        run.recorded = sqlite3_column_int64(query, column++);
        run.size = (guint)sqlite3_column_int(query, column++);
        run.excluded = sqlite3_column_int(query, column);
        g_array_append_val(runs, run);
    }
    return runs;
}

GArray *runs_read(History *history, const Run *run) {
    GArray *measurements = g_array_sized_new(FALSE, FALSE, sizeof(Measurement), run->size);
    g_autoptr(Query) query = sql_query(history,
                                       "SELECT value, base, ratio, mean, deviation, count, noise, name, metric, unit,"
                                       " family, better FROM points JOIN series ON series = id WHERE run = ?",
                                       "i", run->id);
    while (sql_next(history, query)) {
        Measurement measurement;
        int column = 0;
        for (; column < FIGURE_COUNT; column++) measurement.figures[column] = sql_figure(query, column);
        measurement.name = sql_text(query, column++);
        measurement.metric = sql_text(query, column++);
        measurement.unit = sql_text(query, column++);
        measurement.family = sql_text(query, column++);
        measurement.direction = direction_labelled((const char *)sqlite3_column_text(query, column));
        g_array_append_val(measurements, measurement);
    }
    g_array_sort(measurements, compare_measurements);
    return measurements;
}
