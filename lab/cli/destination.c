#include "cli/destination.h"

#include "base/files.h"

#include <unistd.h>

void destination_accept_options(Destination *destination, Invocation *invocation) {
    const GOptionEntry entries[] = {
        TEXT_OPTION("format", &destination->format, "Print text (the default), markdown, json, csv or html", "FORMAT"),
        TEXT_OPTION("output", &destination->path, "Also save the results: as JSON, or as .csv, .md, .html or .txt",
                    "FILE"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    for (size_t i = 0; writer_name(i); i++) invocation_offer(invocation, "FORMAT", writer_name(i), NULL);
}

void destination_clear(Destination *destination) {
    g_free(destination->format);
    g_free(destination->path);
}

static bool wants_colour(void) {
    const char *refusal = g_getenv("NO_COLOR");
    return isatty(STDOUT_FILENO) && !(refusal && *refusal) && g_strcmp0(g_getenv("TERM"), "dumb") != 0;
}

bool destination_check(Destination *destination, GError **error) {
    destination->writer = writer_named(destination->format ? destination->format : "text", wants_colour(), error);
    return destination->writer && (!destination->path || files_check_writable(destination->path, error));
}

bool print_text(const char *text, GError **error) {
    return (fputs(text, stdout) >= 0 && fflush(stdout) == 0) || lab_fail_errno(error, "standard output");
}

/* Each is tried whatever became of the other, so that a long measurement is not lost. */
static bool deliver(const Destination *destination, const Report *for_file, const Report *report, GError **error) {
    g_autoptr(GString) text = g_string_new(NULL);
    if (destination->path) writer_for_file(destination->path)(for_file, text);
    bool saved = !destination->path || files_save(destination->path, text->str, error);
    destination->writer(report, g_string_truncate(text, 0));
    return print_text(text->str, saved ? error : NULL) && saved;
}

bool destination_write(const Destination *destination, const Report *report, const GPtrArray *warnings,
                       Progress *progress, GError **error) {
    for (guint i = 0; warnings && i < warnings->len; i++) progress_warn(progress, warnings->pdata[i]);
    progress_clear(progress);
    return deliver(destination, report, report, error);
}

bool destination_write_made(const Destination *destination, ReportMaker *make, void *data, Progress *progress,
                            GError **error) {
    g_autoptr(Report) for_file = destination->path ? make(writer_for_file(destination->path), data) : NULL;
    g_autoptr(Report) report = make(destination->writer, data);
    progress_clear(progress);
    return deliver(destination, for_file, report, error);
}
