#include "base/text.h"
#include "cli/archive.h"
#include "cli/destination.h"
#include "history/transfer.h"
#include "report/of_history.h"

#include <unistd.h>

static const char description[] =
    "  lanelab history                            the tracks, and the latest runs\n"
    "  lanelab history exclude RUN|COMMIT...      keep bad runs out of `detect` and `site`\n"
    "  lanelab history include RUN|COMMIT...      take them back\n"
    "  lanelab history export FOLDER|FILE.json    everything, marks too; a folder gets only what it lacks\n"
    "  lanelab history import FOLDER|FILE.json    add what is missing\n";

typedef struct {
    Archive archive;
    gboolean all;
    const char *verb;
    const char *const *operands;
    Progress *progress;
} Request;

static void request_clear(Request *request) { archive_clear(&request->archive); }

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Request, request_clear)

static Report *list(Request *request, GError **error) {
    Archive *archive = &request->archive;
    if (!archive_open(archive, HISTORY_EXISTING, error)) return NULL;
    g_autoptr(Inventory) inventory = history_inventory(archive->history, &archive->selection, error);
    return inventory ? report_history(inventory, request->all) : NULL;
}

static Report *exclude(Request *request, GError **error) {
    Archive *archive = &request->archive;
    bool excludes = g_str_equal(request->verb, "exclude");
    guint changed;
    if (!archive_open(archive, HISTORY_EXISTING, error) ||
        !history_exclude(archive->history, &archive->selection, request->operands, excludes, &changed, error))
        return NULL;
    return report_history_change(excludes ? "Excluded" : "Included", changed ? "" : "; nothing changed", changed);
}

static Report *export(Request *request, GError **error) {
    Transfer transfer = {0};
    if (!archive_open(&request->archive, HISTORY_EXISTING, error) ||
        !history_export(request->archive.history, request->operands[0], &transfer, error))
        return NULL;
    g_autofree char *ending = g_strdup_printf(", in %u new file%s", transfer.files, text_plural(transfer.files));
    return report_history_change("Exported", ending, transfer.runs);
}

static Report *import(Request *request, GError **error) {
    const char *path = request->operands[0];
    Transfer transfer = {0};
    if (!(g_str_equal(path, "-") || access(path, R_OK) == 0 || lab_fail_errno(error, path)) ||
        !archive_open(&request->archive, HISTORY_CREATE, error) ||
        !history_import(request->archive.history, path, &transfer, error))
        return NULL;
    g_autofree char *warning = g_strdup_printf("%s holds no exported history", path);
    if (transfer.files == 0) progress_warn(request->progress, warning);
    return report_history_change("Imported", " that the history lacked", transfer.runs);
}

static const struct {
    const char *verb, *usage;
    guint fewest, most; /* operands */
    bool selects;
    Report *(*function)(Request *request, GError **error);
} verbs[] = {{"list", "", 0, 0, true, list},
             {"exclude", "RUN|COMMIT...", 1, G_MAXUINT, true, exclude},
             {"include", "RUN|COMMIT...", 1, G_MAXUINT, true, exclude},
             {"export", "FOLDER|FILE.json", 1, 1, false, export},
             {"import", "FOLDER|FILE.json", 1, 1, false, import}};

static Report *obey(Request *request, const Invocation *invocation, GError **error) {
    const Selection *selection = &request->archive.selection;
    guint count = g_strv_length((char **)request->operands);
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++) {
        if (!g_str_equal(request->verb, verbs[i].verb)) continue;
        if (count < verbs[i].fewest || count > verbs[i].most)
            lab_fail(error, "usage: lanelab history %s %s", verbs[i].verb, verbs[i].usage);
        else if (!verbs[i].selects && (selection->machine || selection->configuration || selection->branch))
            lab_fail(error, "an %s is of the whole history, so it takes no --machine, --config or --branch",
                     verbs[i].verb);
        else
            return verbs[i].function(request, error);
        return NULL;
    }
    invocation_refuse(invocation, request->verb, "exclude, include, export or import", error);
    return NULL;
}

Outcome command_history(Invocation *invocation, GError **error) {
    g_auto(Request) request = {.progress = invocation->progress};
    g_auto(Destination) destination = {0};
    const GOptionEntry entries[] = {FLAG_OPTION("all", &request.all, "List every run, however many there are"),
                                    G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    for (size_t i = 0; i < G_N_ELEMENTS(verbs); i++)
        invocation_offer(invocation, "VERB", verbs[i].verb, verbs[i].usage);
    archive_accept_tracks(&request.archive, invocation);
    destination_accept_options(&destination, invocation);
    if (!invocation_parse(invocation, description, error) || !destination_check(&destination, error))
        return OUTCOME_TROUBLE;
    const char *const *words = (const char *const *)invocation->arguments + 1;
    request.verb = *words ?: "list";
    request.operands = *words ? words + 1 : words;
    g_autoptr(Report) report = obey(&request, invocation, error);
    return clean_if(report && destination_write(&destination, report, NULL, invocation->progress, error));
}
