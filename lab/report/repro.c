#include "report/repro.h"

#include "base/text.h"
#include "history/commits.h"

enum { HASH_DIGITS = 10, MOST_NAMES = 4, MOST_FAMILIES = 8 };

char *commit_label(const Commit *commit) {
    if (!commit->hash) return g_strdup_printf("%" G_GINT64_FORMAT, commit->date);
    return commit_is_whole_hash(commit->hash) ? g_strndup(commit->hash, HASH_DIGITS) : g_strdup(commit->hash);
}

static void append_commit(GString *command, const Commit *commit) {
    g_autofree char *name = commit_label(commit);
    text_append_word(command, name);
}

/* NULL unless both commits have names that cannot be taken for options. */
static GString *command_new(const char *verb, const Commit *base, const Commit *first) {
    if (!base->hash || !first->hash || *base->hash == '-' || *first->hash == '-') return NULL;
    GString *command = g_string_append(g_string_new("lanelab "), verb);
    append_commit(command, base);
    append_commit(command, first);
    return command;
}

static char *command_for(const char *verb, const Finding *finding) {
    GString *command = command_new(verb, finding->base, finding->first);
    if (!command) return NULL;
    text_append_filter(command, finding->series->name, "");
    return g_string_free(command, FALSE);
}

char *finding_command(const Finding *finding) { return command_for("ab", finding); }

char *finding_bisect_command(const Finding *finding) { return command_for("bisect", finding); }

char *shift_command(const Shift *shift) {
    GString *command = command_new("ab", shift->base, shift->first);
    return command ? g_string_free(command, FALSE) : NULL;
}

/* False, with the command as it was, if that takes more than `most` filters. */
static bool append_filters(GString *command, const GPtrArray *findings, bool by_family, guint most) {
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    size_t start = command->len;
    for (guint i = 0; i < findings->len && g_hash_table_size(seen) <= most; i++) {
        const Series *series = ((const Finding *)findings->pdata[i])->series;
        bool whole = by_family && series->family != series->name && g_str_has_prefix(series->name, series->family);
        const char *name = whole ? series->family : series->name;
        if (g_hash_table_add(seen, (gpointer)name))
            text_append_filter(command, name, whole && series->name[strlen(name)] != '/' ? "*" : "");
    }
    if (g_hash_table_size(seen) > most) g_string_truncate(command, start);
    return command->len > start;
}

char *group_command(const FindingGroup *group) {
    GString *command = command_new("ab", group->base, group->first);
    if (!command) return NULL;
    if (!append_filters(command, group->findings, false, MOST_NAMES))
        append_filters(command, group->findings, true, MOST_FAMILIES);
    return g_string_free(command, FALSE);
}
