#include "base/files.h"
#include "cli/destination.h"
#include "cli/values.h"
#include "report/of_miscompile.h"

#include <string.h>
#include <sys/stat.h>

static const char description[] =
    "FILE is a case from `lanelab fuzz`, which you may have edited. It is built again with the compilers that its\n"
    "header names, or those of --cc, and if it still fails it is shrunk to a new file. FILE is only read.\n"
    "Ctrl-C, or the end of --seconds, keeps the smallest case so far.\n"
    "Exits 0 when the case no longer fails, 1 when it does, 2 on trouble.\n\n"
    "  lanelab reduce case.c                     write case.reduced.c, and print the report\n"
    "  lanelab reduce case.c --cc clang-19       does another compiler have the fault?\n"
    "  lanelab reduce case.c --format markdown   a report for the compiler's bug tracker\n";

typedef struct {
    Destination destination;
    char **compilers;
    char *runner, *out, *seconds, *timeout;
    gboolean trust;
} Options;

static void options_clear(Options *options) {
    destination_clear(&options->destination);
    g_strfreev(options->compilers);
    char *texts[] = {options->runner, options->out, options->seconds, options->timeout};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, options_clear)

static char *unused_name(const char *path) {
    int stem = (int)(strlen(path) - (files_is_c(path) ? strlen(".c") : 0));
    char *name = g_strdup_printf("%.*s.reduced.c", stem, path);
    struct stat status;
    for (guint number = 2; lstat(name, &status) == 0; number++) {
        g_free(name);
        name = g_strdup_printf("%.*s.reduced-%u.c", stem, path, number);
    }
    return name;
}

static bool spares_original(const char *original, const char *path, const char *option, GError **error) {
    struct stat a, b;
    bool same = path && stat(original, &a) == 0 && stat(path, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
    return !same || lab_fail(error, "%s %s would overwrite the case itself; name another file", option, path);
}

static bool check_out(const char *original, Options *options, GError **error) {
    if (!options->out) options->out = unused_name(original);
    if (!files_is_c(options->out)) return lab_fail(error, "--out %s: a compiler needs it to end in .c", options->out);
    if (g_file_test(original, G_FILE_TEST_EXISTS) && !files_check_writable(options->out, error)) {
        g_prefix_error(error, "choose another place with --out: ");
        return false;
    }
    return spares_original(original, options->out, "--out", error) &&
           spares_original(original, options->destination.path, "--output", error);
}

static bool parse(Options *options, Invocation *invocation, SavedRequest *request, GError **error) {
    const GOptionEntry entries[] = {
        LIST_OPTION("cc", &options->compilers, "A compiler and its flags, in place of the header's; repeatable", "CMD"),
        TEXT_OPTION("runner", &options->runner, "What runs the programs, in place of the header's", "CMD"),
        FLAG_OPTION("trust", &options->trust, "Run the header's commands even if they are not plain compilers"),
        TEXT_OPTION("out", &options->out, "Where the reduced case goes (beside FILE, under a new name)", "FILE.c"),
        TEXT_OPTION("seconds", &options->seconds, "Stop shrinking after this long (30)", "N"),
        TEXT_OPTION("timeout", &options->timeout, "A compiler hangs after this many seconds (10)", "N"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    destination_accept_options(&options->destination, invocation);
    if (!invocation_parse(invocation, description, error) || !destination_check(&options->destination, error) ||
        !check_out(invocation->arguments[1], options, error))
        return false;
    *request = (SavedRequest){.path = invocation->arguments[1],
                              .out = options->out,
                              .compilers = options->compilers,
                              .runner = options->runner,
                              .trusts_header = options->trust,
                              .seconds = FUZZ_USUAL_REDUCE_SECONDS,
                              .timeout = FUZZ_USUAL_TIMEOUT,
                              .progress = invocation->progress};
    return option_seconds(options->seconds, "--seconds", &request->seconds, error) &&
           option_seconds(options->timeout, "--timeout", &request->timeout, error);
}

Outcome command_reduce(Invocation *invocation, GError **error) {
    g_auto(Options) options = {0};
    SavedRequest request;
    g_autoptr(Retrial) retrial =
        parse(&options, invocation, &request, error) ? saved_case_reduce(&request, error) : NULL;
    if (!retrial) return OUTCOME_TROUBLE;
    g_autoptr(Report) report = report_retrial(retrial, &request);
    if (!destination_write(&options.destination, report, NULL, invocation->progress, error)) return OUTCOME_TROUBLE;
    return retrial->miscompile ? OUTCOME_FOUND : OUTCOME_CLEAN;
}
