#include "base/files.h"
#include "base/signals.h"
#include "history/sql.h"

#include <sys/stat.h>

/* The application id spells "lane". */
enum { APPLICATION_ID = 0x6c616e65, SCHEMA_VERSION = 1, PATIENCE_SECONDS = 600, LONGEST_NAP_MICROSECONDS = 20000 };

static const char schema[] = {
#include "schema.sql.inc"
};

/* SQLite's own timeout would not heed Ctrl-C. */
static int wait_for_turn(void *data, int tries) {
    History *history = data;
    if (tries == 0) history->busy_since = g_get_monotonic_time();
    g_usleep((gulong)g_random_int_range(1, LONGEST_NAP_MICROSECONDS));
    return signals_carry_on(NULL) &&
           g_get_monotonic_time() - history->busy_since < (gint64)PATIENCE_SECONDS * G_USEC_PER_SEC;
}

static bool make_folder(const char *path, GError **error) {
    g_autofree char *folder = g_path_get_dirname(path), *name = g_path_get_basename(folder);
    g_autofree char *ignore = g_build_filename(folder, ".gitignore", NULL);
    if (!files_make_directory(folder, error)) return false;
    return !g_str_equal(name, ".lanelab") || g_file_test(ignore, G_FILE_TEST_EXISTS) ||
           files_save(ignore, "*\n", error);
}

static bool fail_for_want(const char *path, GError **error) {
    return lab_fail(
        error, "%s: no history yet; `lanelab record` starts one, from files or from commits such as HEAD~20..", path);
}

/* Says whether the database is blank, and fails it unless it is that or ours. */
static bool inspect(History *history) {
    gint64 application = sql_integer(history, "PRAGMA application_id", NULL);
    gint64 version = sql_integer(history, "PRAGMA user_version", NULL);
    bool blank = !application && !version && !sql_integer(history, "SELECT count(*) FROM sqlite_schema", NULL);
    if (history->failure || blank) return !history->failure;
    if (application != APPLICATION_ID)
        lab_fail(&history->failure, "%s: another program's database, and not a lanelab history", history->path);
    else if (version > SCHEMA_VERSION)
        lab_fail(&history->failure, "%s: version %" G_GINT64_FORMAT " of the history's schema needs a newer lanelab",
                 history->path, version);
    return false;
}

static bool prepare_schema(History *history, HistoryAccess access, GError **error) {
    sql_begin(history, SQL_READ);
    bool blank = inspect(history);
    if (!sql_end(history, error)) return false;
    if (!blank) return true;
    if (access == HISTORY_EXISTING) return fail_for_want(history->path, error);

    sql_begin(history, SQL_WRITE);
    g_autofree char *script = g_strdup_printf("PRAGMA application_id = %d; PRAGMA user_version = %d; %s",
                                              APPLICATION_ID, SCHEMA_VERSION, schema);
    /* Another writer may have come first. */
    if (inspect(history)) sql_check(history, sqlite3_exec(history->database, script, NULL, NULL, NULL));
    return sql_end(history, error);
}

/* The journal is SQLite's usual one: unlike a write-ahead log, it leaves one file that can be copied, read where it
 * cannot be written, and kept on a network's disk. */
static bool connect(History *history, HistoryAccess access, GError **error) {
    const char *path = history->path;
    bool exists = g_file_test(path, G_FILE_TEST_EXISTS);
    if (!*path) return lab_fail(error, "--db is empty");
    if (!exists && access == HISTORY_EXISTING) return fail_for_want(path, error);
    if (exists && !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return lab_fail(error, "%s is not a file; `lanelab history import` reads an exported folder", path);
    if (access == HISTORY_CREATE && !make_folder(path, error)) return false;
    if (!exists && !files_check_writable(path, error)) return false;
    /* Now, and not after a range's first commit has been measured. */
    if (access == HISTORY_CREATE && !files_check_writable(path, NULL))
        return lab_fail(error, "%s: the history or its folder is read-only", path);
    /* SQLite would take a file of one byte for an empty one, and write over it. */
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size == 1) return lab_fail(error, "%s: not a lanelab history", path);
    /* To SQLite, ":memory:" and "file:..." are not paths. */
    g_autofree char *absolute = files_absolute(path);
    int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX | (access == HISTORY_CREATE ? SQLITE_OPEN_CREATE : 0);
    if (sql_check(history, sqlite3_open_v2(absolute, &history->database, flags, NULL)))
        sqlite3_busy_handler(history->database, wait_for_turn, history);
    return prepare_schema(history, access, error);
}

History *history_open(const char *path, const Settings *settings, HistoryAccess access, GError **error) {
    g_autoptr(History) history = g_new0(History, 1);
    history->path = path ? g_strdup(path) : g_build_filename(settings->root, ".lanelab", "history.db", NULL);
    history->settings = settings;
    return connect(history, access, error) ? g_steal_pointer(&history) : NULL;
}

void history_close(History *history) {
    sqlite3_close(history->database);
    g_clear_error(&history->failure);
    g_free(history->path);
    g_free(history);
}

const char *history_path(const History *history) { return history->path; }
