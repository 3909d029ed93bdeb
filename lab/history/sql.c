#include "history/sql.h"

#include "base/signals.h"

#include <math.h>

static const char *cause_of(History *history, int code) {
    switch (code) {
    case SQLITE_NOTADB: return "not a lanelab history";
    case SQLITE_FULL: return "the disk is full; the history is as it was";
    case SQLITE_READONLY: return "the history or its folder is read-only";
    case SQLITE_BUSY: return "another program has held the history for ten minutes";
    case SQLITE_CORRUPT: return "the history is damaged; import an export of it into a new one";
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN: {
        int number = sqlite3_system_errno(history->database); /* which a failed commit does not set */
        if (!number) sqlite3_file_control(history->database, "main", SQLITE_FCNTL_LAST_ERRNO, &number);
        if (number) return g_strerror(number);
    }
    }
    return sqlite3_errmsg(history->database);
}

/* Nothing is committed after an interruption, which has made every question to git fail. */
bool sql_check(History *history, int code) {
    if (!history->failure && signals_carry_on(&history->failure) && code != SQLITE_OK)
        lab_fail(&history->failure, "%s: %s", history->path, cause_of(history, code));
    return !history->failure;
}

void sql_begin(History *history, SqlUse use) {
    signals_hold();
    /* A writer that began as a reader could not wait for its turn, since another might be waiting for it. */
    if (history->depth++ == 0) sql_run(history, use == SQL_WRITE ? "BEGIN IMMEDIATE" : "BEGIN", NULL);
}

static bool finish(History *history, GError **error) {
    if (--history->depth > 0)
        return !history->failure || (g_propagate_error(error, g_error_copy(history->failure)), false);
    sql_run(history, "COMMIT", NULL);
    if (!history->failure) return true;
    sqlite3_exec(history->database, "ROLLBACK", NULL, NULL, NULL);
    g_propagate_error(error, g_steal_pointer(&history->failure));
    return false;
}

bool sql_end(History *history, GError **error) {
    bool finished = finish(history, error);
    signals_release();
    return finished;
}

/* SQLite takes a NULL text, and NaN, for NULL. */
static void bind(History *history, Query *query, const char *types, va_list values) {
    for (int i = 0; query && types && types[i]; i++)
        sql_check(history, types[i] == 't'
                               ? sqlite3_bind_text(query, i + 1, va_arg(values, const char *), -1, SQLITE_TRANSIENT)
                           : types[i] == 'i' ? sqlite3_bind_int64(query, i + 1, va_arg(values, gint64))
                                             : sqlite3_bind_double(query, i + 1, va_arg(values, double)));
}

static Query *prepare(History *history, const char *sql, const char *types, va_list values) {
    Query *query = NULL;
    if (!history->failure) sql_check(history, sqlite3_prepare_v2(history->database, sql, -1, &query, NULL));
    bind(history, query, types, values);
    return query;
}

Query *sql_query(History *history, const char *sql, const char *types, ...) {
    va_list values;
    va_start(values, types);
    Query *query = prepare(history, sql, types, values);
    va_end(values);
    return query;
}

void sql_bind(History *history, Query *query, const char *types, ...) {
    va_list values;
    va_start(values, types);
    sqlite3_reset(query);
    bind(history, query, types, values);
    va_end(values);
}

bool sql_next(History *history, Query *query) {
    if (!sql_check(history, SQLITE_OK)) return false;
    int code = sqlite3_step(query);
    if (code != SQLITE_ROW && code != SQLITE_DONE) sql_check(history, code);
    return code == SQLITE_ROW;
}

guint sql_run(History *history, const char *sql, const char *types, ...) {
    va_list values;
    va_start(values, types);
    g_autoptr(Query) query = prepare(history, sql, types, values);
    va_end(values);
    while (sql_next(history, query)) continue;
    return history->failure ? 0 : (guint)sqlite3_changes(history->database);
}

gint64 sql_integer(History *history, const char *sql, const char *types, ...) {
    va_list values;
    va_start(values, types);
    g_autoptr(Query) query = prepare(history, sql, types, values);
    va_end(values);
    return sql_next(history, query) ? sqlite3_column_int64(query, 0) : 0;
}

const char *sql_text(Query *query, int column) {
    return result_intern((const char *)sqlite3_column_text(query, column));
}

double sql_figure(Query *query, int column) {
    return sqlite3_column_type(query, column) == SQLITE_NULL ? NAN : sqlite3_column_double(query, column);
}
