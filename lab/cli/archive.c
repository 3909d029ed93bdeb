#include "cli/archive.h"

void archive_accept_path(Archive *archive, Invocation *invocation) {
    const GOptionEntry entries[] = {TEXT_OPTION("db", &archive->path, "The history (.lanelab/history.db)", "FILE"),
                                    G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
}

void archive_accept_tracks(Archive *archive, Invocation *invocation) {
    Selection *selection = &archive->selection;
    const GOptionEntry entries[] = {
        TEXT_OPTION("machine", &selection->machine, "Only the machines that match", "GLOB"),
        TEXT_OPTION("config", &selection->configuration, "Only the configurations that match", "GLOB"),
        TEXT_OPTION("branch", &selection->branch, "Only the branches that match", "GLOB"), G_OPTION_ENTRY_NULL};
    archive_accept_path(archive, invocation);
    invocation_accept(invocation, entries);
}

void archive_accept_options(Archive *archive, Invocation *invocation) {
    Selection *selection = &archive->selection;
    const GOptionEntry entries[] = {
        LIST_OPTION("filter", &selection->names, "Only the benchmarks that match; may be repeated", "GLOB"),
        TEXT_OPTION("metric", &selection->metric, "Only the metrics that match, such as time", "GLOB"),
        G_OPTION_ENTRY_NULL};
    archive_accept_tracks(archive, invocation);
    invocation_accept(invocation, entries);
}

void archive_clear(Archive *archive) {
    Selection *selection = &archive->selection;
    char *texts[] = {archive->path, selection->metric, selection->machine, selection->configuration, selection->branch};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_strfreev(selection->names);
    g_clear_pointer(&archive->history, history_close);
    g_clear_pointer(&archive->settings, settings_free);
}

bool archive_open(Archive *archive, HistoryAccess access, GError **error) {
    archive->settings = settings_load(error);
    archive->history = archive->settings ? history_open(archive->path, archive->settings, access, error) : NULL;
    return archive->history;
}
