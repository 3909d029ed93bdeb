#include "history/commits.h"

#include "history/sql.h"

#include <string.h>

enum { SHORTEST_HASH = 7, SHA1_DIGITS = 40, SHA256_DIGITS = 64 };

bool commit_is_hash(const char *label) {
    size_t digits = strspn(label, "0123456789abcdef");
    return !label[digits] && digits >= SHORTEST_HASH && digits <= SHA256_DIGITS;
}

bool commit_is_whole_hash(const char *label) {
    return commit_is_hash(label) && (strlen(label) == SHA1_DIGITS || strlen(label) == SHA256_DIGITS);
}

/* Build 1000000 is no abbreviation of build 10000001. */
static bool abbreviates(const char *shorter, const char *longer) {
    return commit_is_hash(shorter) && commit_is_hash(longer) && g_str_has_prefix(longer, shorter) &&
           (commit_is_whole_hash(longer) || strpbrk(longer, "abcdef"));
}

static const char *find_longer(History *history, const char *label) {
    const char *found = NULL;
    g_autoptr(Query) query =
        sql_query(history, "SELECT hash FROM commits WHERE hash > ?1 AND hash < ?1 || 'g' ORDER BY hash", "t", label);
    while (commit_is_hash(label) && sql_next(history, query)) {
        const char *hash = sql_text(query, 0);
        if (!abbreviates(label, hash)) continue;
        if (found && !abbreviates(found, hash))
            lab_fail(&history->failure, "commit %s could be %s or %s; give more of it", label, found, hash);
        found = hash;
    }
    return found;
}

static const char *find_abbreviation(History *history, const char *label) {
    g_autoptr(Query) query = sql_query(history,
                                       "SELECT hash FROM commits WHERE hash >= substr(?1, 1, ?2) AND hash < ?1"
                                       " AND hash = substr(?1, 1, length(hash)) ORDER BY hash DESC",
                                       "ti", label, (gint64)SHORTEST_HASH);
    return sql_next(history, query) && abbreviates(sql_text(query, 0), label) ? sql_text(query, 0) : NULL;
}

const char *commits_find(History *history, const char *label) {
    const char *longer = find_longer(history, label);
    if (longer) return longer;
    return sql_integer(history, "SELECT 1 FROM commits WHERE hash = ?", "t", label) ? result_intern(label)
                                                                                    : find_abbreviation(history, label);
}

static void absorb(History *history, const char *shorter, const char *longer) {
    static const char *const statements[] = {
        "UPDATE OR IGNORE runs SET commit_hash = ?2 WHERE commit_hash = ?1",
        "UPDATE OR IGNORE runs SET baseline = ?2 WHERE baseline = ?1",
        /* What is left was recorded under both labels. */
        "DELETE FROM points WHERE run IN (SELECT id FROM runs WHERE ?1 IN (commit_hash, baseline) AND ?1 != ?2)",
        "DELETE FROM runs WHERE ?1 IN (commit_hash, baseline) AND ?1 != ?2",
        ("UPDATE commits AS new SET subject = coalesce(new.subject, old.subject), date = coalesce(new.date, old.date),"
         " arrived = min(new.arrived, old.arrived) FROM commits AS old WHERE old.hash = ?1 AND new.hash = ?2"),
        "DELETE FROM commits WHERE hash = ?1 AND ?1 != ?2"};
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++) sql_run(history, statements[i], "tt", shorter, longer);
}

const char *commits_add(History *history, const char *label) {
    const char *hash = find_longer(history, label) ?: result_intern(label);
    sql_run(history, "INSERT INTO commits VALUES (?, NULL, NULL, ?) ON CONFLICT DO NOTHING", "ti", hash,
            g_get_real_time());
    for (const char *shorter; (shorter = find_abbreviation(history, hash));) absorb(history, shorter, hash);
    return hash;
}

void commits_describe(History *history, const Commit *commit) {
    sql_run(history, "UPDATE commits SET subject = ? WHERE hash = ? AND subject IS NULL", "tt", commit->subject,
            commit->hash);
    if (commit->date != NO_DATE)
        sql_run(history, "UPDATE commits SET date = ? WHERE hash = ? AND date IS NULL", "it", commit->date,
                commit->hash);
}

typedef struct {
    Commit commit;
    guint rank;    /* by date and arrival, from 1; 0 for a commit that only lies between recorded ones */
    guint waiting; /* parents that are not yet in order */
    GSList *children;
} Node;

static void node_free(gpointer data) {
    g_slist_free(((Node *)data)->children);
    g_free(data);
}

static Node *node_of(GHashTable *nodes, const char *hash) {
    Node *node = g_hash_table_lookup(nodes, hash);
    if (!node) g_hash_table_insert(nodes, (char *)hash, node = g_new0(Node, 1));
    return node;
}

static int compare_ranks(gconstpointer a, gconstpointer b, gpointer data G_GNUC_UNUSED) {
    return (int)((const Node *)a)->rank - (int)((const Node *)b)->rank;
}

static void make_ready(gpointer hash G_GNUC_UNUSED, gpointer node, gpointer ready) {
    if (((Node *)node)->waiting == 0) g_sequence_insert_sorted(ready, node, compare_ranks, NULL);
}

GArray *commits_in_order(History *history) {
    g_autoptr(GHashTable) nodes = g_hash_table_new_full(NULL, NULL, NULL, node_free);
    /* A baseline with no date of its own goes just before the first commit that was measured against it. */
    g_autoptr(Query) commits =
        sql_query(history,
                  "SELECT hash, subject, coalesce(date, used - 1, arrived / 1000000) FROM commits LEFT JOIN"
                  " (SELECT baseline, min(date) AS used FROM runs JOIN commits ON hash = commit_hash GROUP BY baseline)"
                  " ON baseline = hash ORDER BY 3, arrived, hash",
                  NULL);
    guint count = 0;
    while (sql_next(history, commits)) {
        Commit commit = {sql_text(commits, 0), sql_text(commits, 1), sqlite3_column_int64(commits, 2)};
        *node_of(nodes, commit.hash) = (Node){.commit = commit, .rank = ++count};
    }
    g_autoptr(Query) parents = sql_query(history, "SELECT hash, parent FROM parents", NULL);
    while (sql_next(history, parents)) {
        Node *child = node_of(nodes, sql_text(parents, 0)), *parent = node_of(nodes, sql_text(parents, 1));
        parent->children = g_slist_prepend(parent->children, child);
        child->waiting++;
    }

    GArray *order = g_array_new(FALSE, FALSE, sizeof(Commit));
    g_autoptr(GSequence) ready = g_sequence_new(NULL);
    g_hash_table_foreach(nodes, make_ready, ready);
    while (!g_sequence_is_empty(ready)) {
        Node *node = g_sequence_get(g_sequence_get_begin_iter(ready));
        g_sequence_remove(g_sequence_get_begin_iter(ready));
        if (node->rank) g_array_append_val(order, node->commit);
        for (GSList *child = node->children; child; child = child->next) {
            ((Node *)child->data)->waiting--;
            make_ready(NULL, child->data, ready);
        }
    }
    if (order->len < count && !history->failure)
        lab_fail(&history->failure, "%s: a commit is among its own ancestors", history->path);
    return order;
}
