/* SQL on a history, for lab/history alone. The tables are in embedded/schema.sql.
 *
 * Statements stand between sql_begin and sql_end. The first failure sticks: later statements do nothing and give no
 * rows, and sql_end then undoes everything and reports it. So a caller need check nothing else. */
#ifndef LAB_SQL_H
#define LAB_SQL_H

#include "history/history.h"

#include <sqlite3.h>

struct History {
    sqlite3 *database;
    char *path;
    const Settings *settings;
    GError *failure;
    guint depth;       /* of sql_begin */
    gint64 busy_since; /* on g_get_monotonic_time's clock */
};

typedef sqlite3_stmt Query;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Query, sqlite3_finalize)

typedef enum { SQL_READ, SQL_WRITE } SqlUse;

/* A pair within another is part of the outer one, which must then be for writing if it is. */
void sql_begin(History *history, SqlUse use);
bool sql_end(History *history, GError **error);

/* `types` has a letter for each parameter: t for a text or NULL, i for a gint64, d for a double or NaN. With NULL for
 * `types`, nothing is bound. */
Query *sql_query(History *history, const char *sql, const char *types, ...);

/* Starts a query again, with new parameters. */
void sql_bind(History *history, Query *query, const char *types, ...);

/* Whether there is another row. */
bool sql_next(History *history, Query *query);

/* Runs one statement to its end, and gives the number of rows that it changed. */
guint sql_run(History *history, const char *sql, const char *types, ...);

/* The first column of the first row; 0 without one. */
gint64 sql_integer(History *history, const char *sql, const char *types, ...);

/* A column of the current row. A text is from result_intern, or NULL; a missing figure is NaN. */
const char *sql_text(Query *query, int column);
double sql_figure(Query *query, int column);

/* Makes SQLite's latest error the failure, unless `code` is SQLITE_OK. Says whether all is still well. */
bool sql_check(History *history, int code);

#endif
