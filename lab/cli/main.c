#include "base/orphans.h"
#include "base/signals.h"
#include "base/text.h"
#include "cli/command.h"

#include <locale.h>

typedef struct {
    const char *name, *operands;
    guint operand_count;
    CommandFunction *function;
    const char *summary;
} CommandRow;

static const CommandRow commands[] = {
    {"ab", "A B", 2, command_ab, "Time two sides against each other, and check that they compute the same"},
    {"run", "SIDE", 1, command_run, "Time one side's benchmarks"},
    {"show", "FILE...", 1, command_show, "Read, merge and convert the stored results of any harness"},
    {"compare", "OLD NEW", 2, command_compare, "Compare the stored results of any harness"},
    {"profile", "A [B]", 2, command_profile, "Say where a side's time goes, or where two sides differ"},
    {"bisect", "GOOD BAD", 2, command_bisect, "Find the commit that changed a benchmark's time or output"},
    {"record", "[FILE...]", 1, command_record, "Add results to the history, or measure past commits for it"},
    {"history", "[VERB...]", 1, command_history, "List, exclude, export and import the history's runs"},
    {"detect", "[CSV]", 1, command_detect, "Find the regressions and improvements in a history, or in a table"},
    {"triage", "[ID]...", 0, command_triage, "List findings, explain them, and mark them"},
    {"site", "DIR", 1, command_site, "Write the history as a static dashboard"},
    {"file", "[DIR]...", 0, command_file, "File the history's findings, or the fuzzer's, as issues on GitHub or Gitea"},
    {"bot", "STEP", 1, command_bot, "Answer a pull request's /lanelab comment, in CI or by hand"},
    {"init", "", 0, command_init, "Write lanelab.ini and CI workflows for the project in this folder"},
    {"fuzz", "", 0, command_fuzz, "Find the vector code that a compiler gets wrong, and reduce it"},
    {"reduce", "FILE", 1, command_reduce, "Shrink a case that a compiler gets wrong, and name the pass at fault"},
    {"doctor", "", 0, command_doctor, "Say what this machine can measure, and how finely"},
};

static void print_usage(FILE *stream) {
    fputs("Did my change make it slower or wrong?\n\nusage: lanelab COMMAND [OPTION...]\n\n", stream);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(stream, "  %-7s %-9s  %s\n", commands[i].name, commands[i].operands, commands[i].summary);
    fputs("\nA side is a .c benchmark file, a built benchmark program, a folder, a git revision or a command.\n"
          "`lanelab COMMAND --help` lists a command's options.\n",
          stream);
}

static Outcome invoke(const CommandRow *command, char **arguments, GError **error) {
    g_autofree char *program_name = g_strconcat("lanelab ", command->name, NULL);
    g_autoptr(GOptionContext) parser = g_option_context_new(command->operands);
    g_autoptr(Progress) progress = progress_new(stderr);
    g_set_prgname(program_name);
    g_option_context_set_summary(parser, command->summary);
    Invocation invocation = {command->name, command->operands, command->operand_count, g_strdupv(arguments),
                             parser,        progress};

    Orphanage *orphanage = orphans_adopt();
    Outcome outcome = command->function(&invocation, error);
    orphans_end(orphanage);
    g_strfreev(invocation.arguments);
    return outcome;
}

static Outcome dispatch(char **arguments, GError **error) {
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        if (g_str_equal(arguments[0], commands[i].name)) return invoke(&commands[i], arguments, error);
    if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, arguments[0])) {
        print_usage(stdout);
    } else if (g_str_equal(arguments[0], "--version")) {
        puts("lanelab " LAB_VERSION);
    } else {
        lab_fail(error, "\"%s\" is not a command; see `lanelab --help`", arguments[0]);
        return OUTCOME_TROUBLE;
    }
    return OUTCOME_CLEAN;
}

int main(int argc, char **argv) {
    setlocale(LC_CTYPE, "C.UTF-8"); /* we write UTF-8, so GLib's help pages should too */
    if (argc < 2) {
        print_usage(stderr);
        return OUTCOME_TROUBLE;
    }
    signals_catch();
    g_autoptr(GError) error = NULL;
    Outcome outcome = dispatch(argv + 1, &error);
    signals_pass_on();
    if (error) {
        g_autofree char *message = text_printable(error->message, true);
        fprintf(stderr, "lanelab: %s\n", message);
    }
    return (int)outcome;
}
