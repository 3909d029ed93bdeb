#include "history/watch/ledger.h"

#include "history/sql.h"
#include "history/watch.h"
#include "results/members.h"

#define PLACE "revision, base, likeliest, first, date, span, settled, before, after, noise"
#define MARK "marked, mark, note"

#define FIELD(name, type)                                                                                              \
    { #name, json_type_##type, offsetof(Entry, name) }

/* In the order of the table's columns. */
static const struct {
    const char *name;
    json_type type;
    size_t offset;
} fields[] = {FIELD(id, string),    FIELD(machine, string),   FIELD(configuration, string), FIELD(branch, string),
              FIELD(paired, int),   FIELD(name, string),      FIELD(metric, string),        FIELD(revision, int),
              FIELD(base, string),  FIELD(likeliest, string), FIELD(first, string),         FIELD(date, int),
              FIELD(span, int),     FIELD(settled, int),      FIELD(before, double),        FIELD(after, double),
              FIELD(noise, double), FIELD(marked, int),       FIELD(mark, string),          FIELD(note, string)};

enum { FIELD_COUNT = G_N_ELEMENTS(fields) };

#define AT(type, entry, field) G_STRUCT_MEMBER(type, entry, fields[field].offset)

GPtrArray *ledger_load(History *history, GError **error) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    sql_begin(history, SQL_READ);
    g_autoptr(Query) query = sql_query(history, "SELECT * FROM findings ORDER BY id", NULL);
    while (sql_next(history, query)) {
        Entry *entry = g_new(Entry, 1);
        for (int i = 0; i < FIELD_COUNT; i++) {
            if (fields[i].type == json_type_string) AT(const char *, entry, i) = sql_text(query, i);
            if (fields[i].type == json_type_int) AT(gint64, entry, i) = sqlite3_column_int64(query, i);
            if (fields[i].type == json_type_double) AT(double, entry, i) = sql_figure(query, i);
        }
        g_ptr_array_add(entries, entry);
    }
    return sql_end(history, error) ? g_steal_pointer(&entries) : NULL;
}

/* The greater of two rows wins, column by column, so the order of merging does not matter. */
static Query *merging_query(History *history, const char *columns) {
    g_autoptr(GString) theirs = g_string_new(columns), slots = g_string_new("?");
    g_string_replace(g_string_prepend(theirs, "excluded."), ", ", ", excluded.", 0);
    for (int i = 1; i < FIELD_COUNT; i++) g_string_append(slots, ", ?");
    g_autofree char *sql =
        g_strdup_printf("INSERT INTO findings VALUES (%s) ON CONFLICT DO UPDATE SET (%s) = (%s) WHERE (%s) > (%s)",
                        slots->str, columns, theirs->str, theirs->str, columns);
    return sql_query(history, sql, NULL);
}

static void merge(History *history, Query *query, const Entry *entry) {
    sqlite3_reset(query);
    for (int i = 0; i < FIELD_COUNT; i++) {
        if (fields[i].type == json_type_string)
            sqlite3_bind_text(query, i + 1, AT(const char *, entry, i), -1, SQLITE_STATIC);
        if (fields[i].type == json_type_int) sqlite3_bind_int64(query, i + 1, AT(gint64, entry, i));
        if (fields[i].type == json_type_double) sqlite3_bind_double(query, i + 1, AT(double, entry, i));
    }
    sql_next(history, query);
}

bool ledger_save(History *history, const GPtrArray *entries, GError **error) {
    sql_begin(history, SQL_WRITE);
    g_autoptr(Query) place = merging_query(history, PLACE), mark = merging_query(history, MARK);
    for (guint i = 0; i < entries->len && !history->failure; i++) {
        const Entry *entry = entries->pdata[i];
        if (entry->revision > 0) merge(history, place, entry);
        if (entry->marked) merge(history, mark, entry);
    }
    return sql_end(history, error);
}

bool ledger_mark(History *history, const GPtrArray *entries, GError **error) {
    sql_begin(history, SQL_WRITE);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        /* A new mark replaces one from a machine whose clock is ahead, too. */
        gint64 last = sql_integer(history, "SELECT marked FROM findings WHERE id = ?", "t", entry->id);
        entry->marked = MAX(g_get_real_time(), MIN(last, G_MAXINT64 - 1) + 1);
    }
    ledger_save(history, entries, NULL);
    return sql_end(history, error);
}

json_object *watch_export(History *history, GError **error) {
    g_autoptr(GPtrArray) entries = ledger_load(history, error);
    if (!entries) return NULL;
    json_object *records = json_object_new_array();
    for (guint row = 0; row < entries->len; row++) {
        const Entry *entry = entries->pdata[row];
        json_object *record = json_object_new_object();
        for (int i = 0; i < FIELD_COUNT; i++)
            json_object_object_add(record, fields[i].name,
                                   fields[i].type == json_type_string
                                       ? json_object_new_string(AT(const char *, entry, i))
                                   : fields[i].type == json_type_int ? json_object_new_int64(AT(gint64, entry, i))
                                                                     : json_object_new_double(AT(double, entry, i)));
        json_object_array_add(records, record);
    }
    return records;
}

static bool is_of_type(json_object *value, json_type type) {
    return type == json_type_double ? isfinite(value_number(value)) : json_object_is_type(value, type);
}

static bool read_entry(json_object *record, Entry *entry, GError **error) {
    for (int i = 0; i < FIELD_COUNT; i++) {
        json_object *value = member(record, fields[i].name);
        if (!is_of_type(value, fields[i].type))
            return lab_fail(error, "finding \"%.40s\" has no \"%s\", or one of the wrong type",
                            member_text(record, "id") ?: "", fields[i].name);
        if (fields[i].type == json_type_string)
            AT(const char *, entry, i) = result_intern(json_object_get_string(value));
        if (fields[i].type == json_type_int) AT(gint64, entry, i) = json_object_get_int64(value);
        if (fields[i].type == json_type_double) AT(double, entry, i) = value_number(value);
    }
    if (!*entry->id || entry->id[strspn(entry->id, ID_ALPHABET)])
        return lab_fail(error, "\"%.40s\" is not a finding's id", entry->id);
    if (entry->revision < 0 || entry->revision > G_MAXINT32)
        return lab_fail(error, "finding %.40s has a revision that is out of range", entry->id);
    return mark_named(entry->mark) != STATUS_COUNT ||
           lab_fail(error, "finding %.40s has the unknown mark \"%.40s\"", entry->id, entry->mark);
}

bool watch_import(History *history, json_object *records, GError **error) {
    g_autoptr(GPtrArray) entries = g_ptr_array_new_with_free_func(g_free);
    FOR_EACH_ITEM(record, records) {
        Entry *entry = g_new(Entry, 1);
        g_ptr_array_add(entries, entry);
        if (!read_entry(record, entry, error)) return false;
    }
    return ledger_save(history, entries, error);
}
