/* An entry is a line in GVariant's text form, and is only ever appended. One that a kill cut short does not parse. */
#include "measure/bisect_journal.h"

#include "base/files.h"
#include "measure/cache.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* Texts are byte strings, since a name or a log need not be UTF-8. */
#define CHANGES "a(ayayayuuddddduay)"
#define CHANGE_FORMAT "(^ay^ay^ayuudddddu^ay)"
#define REMARKS "a(ayay)"
#define ENTRY "(ayay" CHANGES REMARKS REMARKS "aayayayd)"

enum {
    FIELD_QUESTION,
    FIELD_TROUBLE,
    FIELD_CHANGES,
    FIELD_FAILED,
    FIELD_SKIPPED,
    FIELD_WARNINGS,
    FIELD_CPU,
    FIELD_ISA,
    FIELD_THRESHOLD
};

enum { SECONDS_KEPT = 14 * 24 * 3600 };

struct Journal {
    char *path;
    int fd;
    GHashTable *entries; /* GVariant, by question */
};

/* The text lives as long as the entry. */
static const char *text_of(GVariant *entry, gsize field) {
    const char *text;
    g_variant_get_child(entry, field, "^&ay", &text);
    return text;
}

static void remember(Journal *journal, GVariant *entry) {
    g_hash_table_replace(journal->entries, g_strdup(text_of(entry, FIELD_QUESTION)), entry);
}

static void remove_abandoned(const char *directory) {
    g_autoptr(GPtrArray) names = files_list(directory, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(directory, names->pdata[i], NULL);
        struct stat status;
        if (stat(path, &status) == 0 && status.st_mtime < time(NULL) - SECONDS_KEPT) unlink(path);
    }
}

Journal *journal_open(const char *key, bool afresh, GError **error) {
    g_autofree char *directory = cache_make_folder("bisections", error);
    if (!directory) return NULL;
    g_autofree char *path = g_build_filename(directory, key, NULL);
    remove_abandoned(directory);
    int fd = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (afresh ? O_TRUNC : 0), 0600);
    if (fd < 0) {
        lab_fail_errno(error, path);
        return NULL;
    }
    Journal *journal = g_new(Journal, 1);
    *journal = (Journal){g_steal_pointer(&path), fd,
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_variant_unref)};
    g_autofree char *text = NULL;
    g_auto(GStrv) lines = g_strsplit(g_file_get_contents(journal->path, &text, NULL, NULL) ? text : "", "\n", -1);
    for (char **line = lines; *line; line++) {
        GVariant *entry = g_variant_parse(G_VARIANT_TYPE(ENTRY), *line, NULL, NULL, NULL);
        if (entry) remember(journal, entry);
    }
    return journal;
}

void journal_free(Journal *journal) {
    close(journal->fd);
    g_hash_table_unref(journal->entries);
    g_free(journal->path);
    g_free(journal);
}

void journal_remove(Journal *journal) { unlink(journal->path); }

guint journal_size(const Journal *journal) { return g_hash_table_size(journal->entries); }

bool journal_has(const Journal *journal, const char *question) {
    return g_hash_table_contains(journal->entries, question);
}

static const char *or_empty(const char *text) { return text ? text : ""; }
static const char *or_null(const char *text) { return *text ? text : NULL; }

static GVariant *pack_changes(const GPtrArray *changes) {
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE(CHANGES));
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        g_variant_builder_add(&list, CHANGE_FORMAT, change->name, change->metric, or_empty(change->unit),
                              (guint)change->direction, (guint)change->clock, change->before, change->after,
                              change->ratio.estimate, change->ratio.low, change->ratio.high, (guint)change->output,
                              or_empty(change->output_detail));
    }
    return g_variant_builder_end(&list);
}

static void unpack_changes(GVariant *entry, Comparison *comparison) {
    g_autoptr(GVariant) list = g_variant_get_child_value(entry, FIELD_CHANGES);
    g_autoptr(ResultSet) set = result_set_new();
    for (gsize i = 0; i < g_variant_n_children(list); i++) {
        g_autofree char *name = NULL, *metric = NULL, *unit = NULL, *detail = NULL;
        double before, after;
        Ratio ratio;
        guint direction, clock, output;
        g_variant_get_child(list, i, CHANGE_FORMAT, &name, &metric, &unit, &direction, &clock, &before, &after,
                            &ratio.estimate, &ratio.low, &ratio.high, &output, &detail);
        Result *result = result_set_add(set, name, metric, unit);
        result->direction = MIN(direction, BETTER_UNKNOWN);
        result->clock = MIN(clock, TIME_BY_CALLER);
        Change *change = comparison_add_of(comparison, result, ratio);
        change->before = before;
        change->after = after;
        change->output = MIN(output, OUTPUT_UNCHECKED);
        change->output_detail = g_strdup(or_null(detail));
    }
}

static GVariant *pack_remarks(const GPtrArray *remarks) {
    GVariantBuilder list;
    g_variant_builder_init(&list, G_VARIANT_TYPE(REMARKS));
    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = remarks->pdata[i];
        g_variant_builder_add(&list, "(^ay^ay)", remark->name, remark->reason);
    }
    return g_variant_builder_end(&list);
}

static void unpack_remarks(GVariant *entry, gsize field, GPtrArray *remarks) {
    g_autoptr(GVariant) list = g_variant_get_child_value(entry, field);
    for (gsize i = 0; i < g_variant_n_children(list); i++) {
        g_autofree char *name = NULL, *reason = NULL;
        g_variant_get_child(list, i, "(^ay^ay)", &name, &reason);
        notes_remark(remarks, name, reason);
    }
}

bool journal_add(Journal *journal, const char *question, const Comparison *comparison, const char *trouble,
                 GError **error) {
    g_autoptr(Comparison) nothing = comparison_new(0);
    if (!comparison) comparison = nothing;
    const Notes *notes = &comparison->notes;
    GVariant *fields[] = {
        [FIELD_QUESTION] = g_variant_new_bytestring(question),
        [FIELD_TROUBLE] = g_variant_new_bytestring(or_empty(trouble)),
        [FIELD_CHANGES] = pack_changes(comparison->changes),
        [FIELD_FAILED] = pack_remarks(notes->failed),
        [FIELD_SKIPPED] = pack_remarks(notes->skipped),
        [FIELD_WARNINGS] = g_variant_new_bytestring_array((const char **)notes->warnings->pdata, notes->warnings->len),
        [FIELD_CPU] = g_variant_new_bytestring(or_empty(comparison->after.facts[FACT_CPU])),
        [FIELD_ISA] = g_variant_new_bytestring(or_empty(comparison->after.facts[FACT_ISA])),
        [FIELD_THRESHOLD] = g_variant_new_double(comparison->threshold)};
    GVariant *entry = g_variant_ref_sink(g_variant_new_tuple(fields, G_N_ELEMENTS(fields)));
    remember(journal, entry);

    /* The line end comes first, to part this entry from a torn one. */
    g_autoptr(GString) line = g_variant_print_string(entry, g_string_new("\n"), FALSE);
    return files_write(journal->fd, line->str, line->len) || lab_fail_errno(error, journal->path);
}

Comparison *journal_get(const Journal *journal, const char *question, GError **error) {
    GVariant *entry = g_hash_table_lookup(journal->entries, question);
    if (*text_of(entry, FIELD_TROUBLE)) {
        lab_fail(error, "%s", text_of(entry, FIELD_TROUBLE));
        return NULL;
    }
    double threshold;
    g_variant_get_child(entry, FIELD_THRESHOLD, "d", &threshold);
    Comparison *comparison = comparison_new(threshold);
    unpack_changes(entry, comparison);
    unpack_remarks(entry, FIELD_FAILED, comparison->notes.failed);
    unpack_remarks(entry, FIELD_SKIPPED, comparison->notes.skipped);
    g_auto(GStrv) warnings = NULL;
    g_variant_get_child(entry, FIELD_WARNINGS, "^aay", &warnings);
    for (char **warning = warnings; *warning; warning++) notes_warn(&comparison->notes, "%s", *warning);
    context_set(&comparison->after, FACT_CPU, or_null(text_of(entry, FIELD_CPU)));
    context_set(&comparison->after, FACT_ISA, or_null(text_of(entry, FIELD_ISA)));
    return comparison;
}
