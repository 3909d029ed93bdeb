#include "history/portable.h"

#include "base/files.h"
#include "results/document.h"
#include "results/sources.h"

#include <string.h>

#define FIRST_STANDS(column)                                                                                           \
    column " = coalesce(iif((excluded.arrived, excluded." column ") < (arrived, " column "), excluded." column         \
           ", " column "), " column ", excluded." column ")"

const PortableTable portable_tables[] = {
    {"commits",
     {"hash", "subject", "date", "arrived"},
     "DO UPDATE SET " FIRST_STANDS("subject") ", " FIRST_STANDS("date") ", arrived = min(arrived, excluded.arrived)"},
    {"parents", {"hash", "parent"}, "DO NOTHING"},
    {"exclusions",
     {"run", "excluded", "changed"},
     "DO UPDATE SET excluded = excluded.excluded, changed = excluded.changed WHERE excluded.changed > changed"},
    {"project",
     {"key", "value", "changed"},
     "DO UPDATE SET value = excluded.value, changed = excluded.changed WHERE excluded.changed > changed"},
    {0}};

static bool is_json(const char *path) { return g_str_has_suffix(path, ".json"); }

GPtrArray *portable_files(const char *export, const char *folder) {
    g_autofree char *path = g_build_filename(export, folder, NULL);
    return files_find(path, is_json);
}

const char *portable_run_of(const char *path) {
    g_autofree char *name = g_path_get_basename(path);
    name[strcspn(name, "-")] = '\0';
    return result_intern(name);
}

typedef struct {
    void (*take)(Reading *reading, json_object *entry);
    void *state;
} Taker;

static bool recognises(json_object *head G_GNUC_UNUSED, json_object *entry) { return has_member(entry, VERSION_KEY); }

static void read_entry(Reading *reading, json_object *entry) {
    Taker *taker = reading->state;
    if (!has_member(entry, VERSION_KEY)) {
        reading->state = taker->state;
        taker->take(reading, entry);
        reading->state = taker;
    } else if (!(member_number(entry, VERSION_KEY) <= PORTABLE_VERSION)) {
        reading_fail(reading, "version %.20s of an exported history needs a newer lanelab",
                     value_text(member(entry, VERSION_KEY)));
    }
}

static bool read_text(void *taker, const char *source, const char *suite G_GNUC_UNUSED, const GString *text,
                      GError **error) {
    static const JsonFormat format = {"", recognises, read_entry, NULL, NULL};
    g_auto(Reading) reading = reading_new(source, text->str, text->len);
    reading.state = taker;
    const char *start = document_find(text->str);
    do {
        reading.next = start;
        if (!start || !document_read(&reading, (const JsonFormat *[]){&format, NULL}))
            return lab_fail(error, "%s: not an export of a history; for results, use `lanelab record`", source);
    } while (!reading.error && (start = document_find(reading.next)));
    return reading_check(&reading, error);
}

bool portable_read(const char *path, void (*take)(Reading *reading, json_object *entry), void *state, GError **error) {
    return harvest_paths(&(Harvest){.take = read_text, .state = &(Taker){take, state}}, (const char *[]){path, NULL},
                         error);
}
