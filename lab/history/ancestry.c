#include "history/ancestry.h"

#include "base/git.h"
#include "base/text.h"
#include "history/commits.h"
#include "history/sql.h"

#include <string.h>

enum { HASHES_AT_ONCE = 2000, ANCHORS_TRIED = 20 };

/* A commit's header names its true parents, even where a shallow clone has cut them off. "allow-any" keeps a partial
 * clone from asking its server for every hash that it lacks. */
static GPtrArray *read_headers(const History *history, bool walks, char *const *revisions, guint count) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, "rev-list", "--header", "--encoding=UTF-8", "--missing=allow-any",
                            "--ignore-missing", NULL);
    if (!walks) g_strv_builder_add(builder, "--no-walk=unsorted");
    for (guint i = 0; i < count; i++) g_strv_builder_add(builder, revisions[i]);
    g_strv_builder_add(builder, "--");
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    return git_records_of(history->settings->root, (const char *const *)arguments, NULL);
}

static const char *word_at(const char *text) {
    g_autofree char *word = g_strndup(text, strcspn(text, " \n"));
    return result_intern(word);
}

/* The headers of those of a query's commits that the repository has. */
static GPtrArray *find_present(History *history, const char *sql, gint64 most) {
    g_autoptr(GPtrArray) hashes = g_ptr_array_new();
    g_autoptr(Query) query = sql_query(history, sql, "i", most);
    while (sql_next(history, query))
        if (commit_is_hash(sql_text(query, 0))) g_ptr_array_add(hashes, (char *)sql_text(query, 0));
    GPtrArray *headers = g_ptr_array_new_with_free_func(g_free);
    for (guint at = 0; at < hashes->len; at += HASHES_AT_ONCE) {
        GPtrArray *more =
            read_headers(history, false, (char *const *)hashes->pdata + at, MIN(hashes->len - at, HASHES_AT_ONCE));
        if (!more) break;
        g_ptr_array_extend_and_steal(headers, more);
    }
    /* git also takes a label for the name of a branch or a tag. */
    for (guint i = headers->len; i > 0; i--)
        if (!commits_find(history, word_at(headers->pdata[i - 1]))) g_ptr_array_remove_index(headers, i - 1);
    return headers;
}

static GPtrArray *find_unplaced(History *history) {
    return find_present(history, "SELECT hash FROM commits WHERE hash NOT IN placed ORDER BY date, arrived LIMIT ?",
                        -1);
}

static void keep_parents(History *history, const char *header) {
    for (const char *line = strchr(header, '\n'); line && line[1] != '\n'; line = strchr(line + 1, '\n'))
        if (g_str_has_prefix(line, "\nparent "))
            sql_run(history, "INSERT INTO parents VALUES (?, ?) ON CONFLICT DO NOTHING", "tt", word_at(header),
                    word_at(line + strlen("\nparent ")));
}

static void describe(History *history, const char *header) {
    g_auto(GStrv) date = g_regex_split_simple("\ncommitter [^\n]*> (\\d{1,11}) ", header, G_REGEX_RAW, 0);
    const char *message = strstr(header, "\n\n") ?: "";
    message += strspn(message, "\n ");
    g_autofree char *line = g_strndup(message, strcspn(message, "\n")), *subject = text_printable(line, false);
    Commit commit = {commits_add(history, word_at(header)), *subject ? subject : NULL,
                     date[1] ? g_ascii_strtoll(date[1], NULL, 10) : NO_DATE};
    commits_describe(history, &commit);
    keep_parents(history, header);
}

/* Keeps the commits that only one of the two has behind it, and notes them in `covered`. */
static bool walk_between(History *history, const char *one, const char *other, GHashTable *covered) {
    g_autofree char *range = g_strconcat(one, "...", other, NULL);
    g_autoptr(GPtrArray) headers = read_headers(history, true, &range, 1);
    for (guint i = 0; headers && i < headers->len; i++)
        if (g_hash_table_add(covered, (char *)word_at(headers->pdata[i]))) keep_parents(history, headers->pdata[i]);
    return headers;
}

/* A commit that lies between two recorded ones is behind one of them and not the other. So it is enough to walk from
 * each new commit to any one that was placed before it, which costs their distance and not the repository's age. */
static void place(History *history, const GPtrArray *headers) {
    if (headers->len == 0) return;
    for (guint i = 0; i < headers->len; i++) describe(history, headers->pdata[i]);
    g_autoptr(GPtrArray) anchors = find_present(
        history, "SELECT hash FROM commits JOIN placed USING (hash) ORDER BY arrived DESC LIMIT ?", ANCHORS_TRIED);
    g_autoptr(GHashTable) covered = g_hash_table_new(NULL, NULL);
    const char *anchor = word_at(anchors->len ? anchors->pdata[0] : headers->pdata[0]);
    g_hash_table_add(covered, (char *)anchor);
    /* The newest and the oldest go first, since the walk between them covers most others. */
    for (guint turn = 0; turn < headers->len; turn++) {
        const char *hash = word_at(headers->pdata[(turn + headers->len - 1) % headers->len]);
        if (g_hash_table_contains(covered, hash)) continue;
        if (!walk_between(history, anchor, hash, covered)) return;
        anchor = hash;
    }
    if (git_is_shallow(history->settings->root)) return;
    for (guint i = 0; i < headers->len; i++)
        sql_run(history, "INSERT INTO placed VALUES (?) ON CONFLICT DO NOTHING", "t", word_at(headers->pdata[i]));
}

void ancestry_learn(History *history) {
    g_autoptr(GPtrArray) headers = find_unplaced(history);
    place(history, headers);
}

void ancestry_catch_up(History *history) {
    if (history->depth > 0) return;
    sql_begin(history, SQL_READ);
    g_autoptr(GPtrArray) headers = find_unplaced(history);
    if (!sql_end(history, NULL) || headers->len == 0) return;
    sql_begin(history, SQL_WRITE);
    place(history, headers);
    sql_end(history, NULL);
}
