#include "base/orphans.h"
#include "base/signals.h"
#include "base/text.h"
#include "cli/completion.h"
#include "cli/manual.h"

#include <fcntl.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static const CommandRow commands[] = {
    {.summary = "Measuring"},
    {"ab", "A B", 2, command_ab, "Time two sides against each other, and check that they compute the same"},
    {"run", "SIDE", 1, command_run, "Time one side's benchmarks"},
    {"profile", "A [B]", 2, command_profile, "Say where a side's time goes, or where two sides differ"},
    {"bisect", "GOOD BAD", 2, command_bisect, "Find the commit that changed a benchmark's time or output"},
    {.summary = "Stored results"},
    {"show", "FILE...", 1, command_show, "Read, merge and convert the stored results of any harness"},
    {"compare", "OLD NEW", 2, command_compare, "Compare the stored results of any harness"},
    {.summary = "Over time"},
    {"record", "[FILE...]", 1, command_record, "Add results to the history, or measure past commits for it"},
    {"history", "[VERB...]", 1, command_history, "List, exclude, export and import the history's runs"},
    {"detect", "[CSV]", 1, command_detect, "Find the regressions and improvements in a history, or in a table"},
    {"triage", "[MARK|ID]...", 0, command_triage, "List findings, explain them, and mark them"},
    {"site", "DIR", 1, command_site, "Write the history as a static dashboard"},
    {"file", "[DIR]...", 0, command_file, "File the history's findings, or the fuzzer's, as issues on GitHub or Gitea"},
    {"bot", "STEP", 1, command_bot, "Answer a pull request's /lanelab comment, in CI or by hand"},
    {.summary = "Compilers"},
    {"fuzz", "", 0, command_fuzz, "Find the vector code that a compiler gets wrong, and reduce it"},
    {"reduce", "FILE", 1, command_reduce, "Shrink a case that a compiler gets wrong, and name the pass at fault"},
    {.summary = "Setting up"},
    {"init", "", 0, command_init, "Write lanelab.ini and CI workflows for the project in this folder"},
    {"doctor", "", 0, command_doctor, "Say what this machine can measure, and how finely"},
    {0}};

static const char description[] =
    "A side is a .c benchmark file, a built benchmark program, a folder, a git revision or a command.\n"
    "Results go to stdout, and progress and warnings to stderr. `lanelab COMMAND --help` lists a command's options.\n\n"
    "  lanelab ab old.c new.c                 two benchmark files\n"
    "  lanelab init && lanelab ab main HEAD   a branch of your project\n"
    "  lanelab compare old.json new.json      results that you already have\n";

static Outcome command_lanelab(Invocation *invocation, GError **error) {
    gboolean version = FALSE, manual = FALSE, complete = FALSE;
    const GOptionEntry entries[] = {FLAG_OPTION("version", &version, "Print the version"),
                                    FLAG_OPTION("manual", &manual, "Print the manual page, for `man -l -`"),
                                    {"complete", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &complete, NULL, NULL},
                                    G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    if (!invocation_parse_subcommands(invocation, commands, description, error)) return OUTCOME_TROUBLE;
    if (version)
        puts("lanelab " LAB_VERSION);
    else if (manual)
        manual_print(invocation);
    else if (complete)
        completion_print(invocation, invocation->arguments + 1);
    else
        return invocation_descend(invocation, error);
    return OUTCOME_CLEAN;
}

static Outcome run(char **arguments, GError **error) {
    static const CommandRow program = {"lanelab", "COMMAND", 1, command_lanelab,
                                       "Find out whether a change made code slower or wrong, and where"};
    g_autofree char *here = getcwd(NULL, 0); /* GLib would take the root for one that has been removed */
    if (!here) return clean_if(lab_fail_errno(error, "the current folder"));
    g_autoptr(Progress) progress = progress_new(stderr);
    Orphanage *orphanage = orphans_adopt();
    Outcome outcome = invocation_run(NULL, &program, arguments, progress, error);
    orphans_end(orphanage);
    bool printed = (fflush(stdout) == 0 && !ferror(stdout)) || *error || lab_fail_errno(error, "standard output");
    return printed ? outcome : OUTCOME_TROUBLE;
}

/* Or a file of ours would take the number of a closed one, and get what we print. */
static void fill_standard_descriptors(void) {
    for (int descriptor = STDIN_FILENO; descriptor <= STDERR_FILENO; descriptor++)
        if (fcntl(descriptor, F_GETFD) < 0) open("/dev/null", O_RDONLY);
}

/* GLib would dump core when it gets no more memory or threads. */
static void give_up(const char *domain G_GNUC_UNUSED, GLogLevelFlags level G_GNUC_UNUSED, const char *message,
                    gpointer data G_GNUC_UNUSED) {
    const char *size = strstr(message, "failed to allocate");
    fprintf(stderr, "lanelab: %s%s\n", size ? "out of memory: " : "", size ?: message);
    _exit(OUTCOME_TROUBLE);
}

int main(G_GNUC_UNUSED int argc, char **argv) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* GLib's own messages are then in UTF-8, as ours are */
    fill_standard_descriptors();
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, give_up, NULL);
    signals_catch();
    g_autoptr(GError) error = NULL;
    Outcome outcome = run(argv, &error);
    signals_pass_on();
    if (error) {
        g_autofree char *message = text_printable(error->message, true);
        fprintf(stderr, "lanelab: %s\n", message);
    }
    return (int)outcome;
}
