#include "cli/completion.h"

#include "base/git.h"

#include <stdio.h>
#include <string.h>

/* How placeholders are completed. One may also have Offers, and in a|b|FILE the lower-case ones are words. */
static const struct {
    const char *placeholders;
    const char *by_shell;
    bool revisions;
    const char *joiner; /* between the parts of one value */
} kinds[] = {{"A B SIDE", "files", true, NULL},
             {"FILE FILE.c FILE.json CSV OLD NEW COMMENT PROGRAM", "files", false, NULL},
             {"DIR FOLDER", "folders", false, NULL},
             {"COMMAND CMD COMPILER", "commands", false, NULL},
             {"GOOD BAD HASH COMMIT REVISION BRANCH ID", NULL, true, NULL},
             {"OLD..NEW", NULL, true, ".."},
             {"LIST", NULL, false, ","}};

typedef struct {
    const char *by_shell;
    GString *lines;
} Candidates;

static void add(Candidates *candidates, const char *start, const char *word, const char *description) {
    g_string_append_printf(candidates->lines, "%s%s\t%s\n", start, word, description);
}

static void add_revisions(Candidates *candidates, const char *start) {
    g_autofree char *refs = git_output(".", NULL, "for-each-ref", "--format=%(refname:short)", "refs/heads",
                                       "refs/tags", "refs/remotes", NULL);
    if (!refs) return;
    add(candidates, start, "HEAD", "");
    g_auto(GStrv) names = g_strsplit(refs, "\n", -1);
    for (char **name = names; *name; name++) add(candidates, start, *name, "");
}

static void add_placeholder(Candidates *candidates, const Invocation *command, const char *placeholder,
                            const char *typed) {
    g_autoptr(GString) start = g_string_new(NULL);
    if (g_ascii_islower(*placeholder)) add(candidates, "", placeholder, "");
    for (size_t i = 0; i < G_N_ELEMENTS(kinds); i++) {
        g_auto(GStrv) names = g_strsplit(kinds[i].placeholders, " ", -1);
        if (!g_strv_contains((const char *const *)names, placeholder)) continue;
        const char *joint = kinds[i].joiner ? g_strrstr(typed, kinds[i].joiner) : NULL;
        if (joint) g_string_append(g_string_append_len(start, typed, joint - typed), kinds[i].joiner);
        if (kinds[i].by_shell) candidates->by_shell = kinds[i].by_shell;
        if (kinds[i].revisions) add_revisions(candidates, start->str);
    }
    for (guint i = 0; i < command->offers->len; i++) {
        const Offer *offer = &g_array_index(command->offers, Offer, i);
        if (g_str_equal(offer->placeholder, placeholder)) add(candidates, start->str, offer->word, "");
    }
}

/* `usage` is one word of a synopsis, such as [MARK|ID]... */
static void add_values(Candidates *candidates, const Invocation *command, const char *usage, const char *typed) {
    g_auto(GStrv) parts = g_regex_split_simple("[][|]|\\.\\.\\.", usage ?: "", 0, 0);
    for (char **part = parts; *part; part++) add_placeholder(candidates, command, *part, typed);
}

static void add_options(Candidates *candidates, const Invocation *command) {
    for (guint i = 0; i < command->options->len; i++) {
        const GOptionEntry *option = &g_array_index(command->options, GOptionEntry, i);
        if (option_is_shown(option)) add(candidates, "--", option->long_name, option->description);
    }
}

/* What is left of the synopsis `operands` once `word` is given. */
static const char *operands_after(const Invocation *command, const char *operands, const char *word) {
    for (guint i = 0; i < command->offers->len; i++) {
        const Offer *offer = &g_array_index(command->offers, Offer, i);
        if (offer->operands && strstr(operands, offer->placeholder) && g_str_equal(offer->word, word))
            return offer->operands;
    }
    const char *space = strchr(operands, ' ');
    return space ? space + 1 : strstr(operands, "...") ? operands : "";
}

static void add_operand(Candidates *candidates, const Invocation *command, const char *operands, const char *typed) {
    g_autofree char *usage = g_strndup(operands, strcspn(operands, " "));
    if (!command->subcommands) add_values(candidates, command, usage, typed);
    for (const CommandRow *row = command->subcommands; row && row->summary; row++)
        if (row->name) add(candidates, "", row->name, row->summary);
}

static void complete(Candidates *candidates, const Invocation *command, char *const *words) {
    const char *operands = command->operands, *awaiting = NULL;
    bool takes_options = true;
    for (; words[1]; words++) {
        if (awaiting) {
            awaiting = NULL;
        } else if (takes_options && **words == '-' && !g_str_equal(*words, "-")) {
            takes_options = !g_str_equal(*words, "--");
            awaiting = invocation_awaits_value(command, *words) ? *words : NULL;
        } else if (!command->subcommands) {
            operands = operands_after(command, operands, *words);
        } else if (!g_str_equal(*words, "help")) {
            const CommandRow *row = invocation_subcommand(command, *words);
            g_autoptr(Invocation) subcommand = row ? invocation_survey(command, row) : NULL;
            if (subcommand) complete(candidates, subcommand, words + 1);
            return;
        }
    }

    const char *typed = *words, *equals = strchr(typed, '=');
    bool is_option = takes_options && (*typed == '-' || !*operands);
    const GOptionEntry *option = invocation_option(command, awaiting ?: typed);
    if (option && (awaiting || (is_option && equals)))
        add_values(candidates, command, option->arg_description, awaiting ? typed : equals + 1);
    else if (!is_option)
        add_operand(candidates, command, operands, typed);
    else if (!equals)
        add_options(candidates, command);
}

void completion_print(const Invocation *program, char *const *words) {
    g_autoptr(GString) lines = g_string_new(NULL);
    Candidates candidates = {"nothing", lines};
    if (words[0] && words[1]) complete(&candidates, program, words + 1);
    printf("%s\n%s", candidates.by_shell, lines->str);
}
