#include "cli/command.h"

#include "base/spelling.h"
#include "cli/help.h"

#include <string.h>

static Invocation *invocation_new(const Invocation *parent, const CommandRow *row) {
    Invocation *invocation = g_new(Invocation, 1);
    *invocation = (Invocation){.name = parent ? g_strjoin(" ", parent->name, row->name, NULL) : g_strdup(row->name),
                               .operands = row->operands,
                               .summary = row->summary,
                               .operand_count = row->operand_count,
                               .options = g_array_new(TRUE, FALSE, sizeof(GOptionEntry)),
                               .offers = g_array_new(FALSE, FALSE, sizeof(Offer))};
    return invocation;
}

void invocation_free(Invocation *invocation) {
    g_free(invocation->name);
    g_strfreev(invocation->arguments);
    g_array_unref(invocation->options);
    g_array_unref(invocation->offers);
    g_free(invocation->description);
    g_free(invocation);
}

Invocation *invocation_survey(const Invocation *parent, const CommandRow *row) {
    Invocation *invocation = invocation_new(parent, row);
    row->function(invocation, NULL);
    return invocation;
}

Outcome invocation_run(const Invocation *parent, const CommandRow *row, char **arguments, Progress *progress,
                       GError **error) {
    g_autoptr(Invocation) invocation = invocation_new(parent, row);
    invocation->arguments = g_strdupv(arguments);
    invocation->progress = progress;
    Outcome outcome = row->function(invocation, error);
    if (!invocation->wants_help) return outcome;
    help_print(invocation, stdout);
    return OUTCOME_CLEAN;
}

/* Texts are interned, since they are read after the command has returned. */
void invocation_accept(Invocation *invocation, const GOptionEntry *entries) {
    for (; entries->long_name; entries++) {
        GOptionEntry option = *entries;
        option.long_name = g_intern_string(option.long_name);
        option.description = g_intern_string(option.description);
        option.arg_description = g_intern_string(option.arg_description);
        g_array_append_val(invocation->options, option);
    }
}

void invocation_offer(Invocation *invocation, const char *placeholder, const char *word, const char *operands) {
    Offer offer = {placeholder, g_intern_string(word), operands};
    g_array_append_val(invocation->offers, offer);
}

const CommandRow *invocation_subcommand(const Invocation *invocation, const char *name) {
    for (const CommandRow *row = invocation->subcommands; row && row->summary; row++)
        if (g_strcmp0(row->name, name) == 0) return row;
    return NULL;
}

const GOptionEntry *invocation_option(const Invocation *invocation, const char *word) {
    g_autofree char *name = g_strndup(word, strcspn(word, "="));
    for (guint i = 0; i < invocation->options->len; i++) {
        const GOptionEntry *option = &g_array_index(invocation->options, GOptionEntry, i);
        if (g_str_has_prefix(name, "--") && g_str_equal(name + 2, option->long_name)) return option;
        if (option->short_name && g_str_equal(name, ((char[]){'-', option->short_name, '\0'}))) return option;
    }
    return NULL;
}

bool invocation_awaits_value(const Invocation *invocation, const char *word) {
    const GOptionEntry *option = invocation_option(invocation, word);
    return option && option->arg != G_OPTION_ARG_NONE && !strchr(word, '=');
}

static GPtrArray *words_in_place_of(const Invocation *invocation, const char *word) {
    GPtrArray *known = g_ptr_array_new_with_free_func(g_free);
    for (const CommandRow *row = invocation->subcommands; row && row->summary; row++)
        if (row->name) g_ptr_array_add(known, g_strdup(row->name));
    for (guint i = 0; i < invocation->offers->len; i++) {
        const Offer *offer = &g_array_index(invocation->offers, Offer, i);
        if (strstr(invocation->operands, offer->placeholder)) g_ptr_array_add(known, g_strdup(offer->word));
    }
    for (guint i = 0; i < invocation->options->len; i++) {
        const GOptionEntry *option = &g_array_index(invocation->options, GOptionEntry, i);
        if (option_is_shown(option) && (*word == '-' || g_str_has_prefix(word, option->long_name)))
            g_ptr_array_add(known, g_strconcat("--", option->long_name, NULL));
    }
    return known;
}

/* For --json, which is --format json. */
static char *suggest_as_value(const Invocation *invocation, const char *word) {
    for (guint i = 0; i < invocation->offers->len; i++) {
        const Offer *offer = &g_array_index(invocation->offers, Offer, i);
        for (guint j = 0; g_str_equal(offer->word, word + strspn(word, "-")) && j < invocation->options->len; j++) {
            const GOptionEntry *option = &g_array_index(invocation->options, GOptionEntry, j);
            if (g_strcmp0(option->arg_description, offer->placeholder) == 0)
                return g_strdup_printf("did you mean `--%s %s`?", option->long_name, offer->word);
        }
    }
    return NULL;
}

bool invocation_refuse(const Invocation *invocation, const char *word, const char *what, GError **error) {
    g_autoptr(GPtrArray) known = words_in_place_of(invocation, word);
    g_autofree char *suggestion = suggest_as_value(invocation, word) ?: spelling_suggestion(word, known);
    if (suggestion) return lab_fail(error, "\"%s\" is not %s; %s", word, what, suggestion);
    return lab_fail(error, "\"%s\" is not %s; see `%s --help`", word, what, invocation->name);
}

/* GLib names no near miss, and would take --post=no for --post. */
static bool check_options(const Invocation *invocation, GError **error) {
    for (char **word = invocation->arguments + 1; *word && !g_str_equal(*word, "--"); word++) {
        bool is_operand = **word != '-' || g_str_equal(*word, "-");
        if (is_operand && invocation->subcommands) break;
        if (is_operand) continue;
        const GOptionEntry *option = invocation_option(invocation, *word);
        g_autofree char *name = g_strndup(*word, strcspn(*word, "="));
        g_autofree char *what = g_strdup_printf("an option of `%s`", invocation->name);
        if (!option) return invocation_refuse(invocation, name, what, error);
        if (option->arg == G_OPTION_ARG_NONE && strchr(*word, '=')) return lab_fail(error, "%s takes no value", name);
        if (invocation_awaits_value(invocation, *word) && !*++word)
            return lab_fail(error, "%s needs a value: %s %s", name, name, option->arg_description ?: "VALUE");
    }
    return true;
}

static bool parse_options(Invocation *invocation, const char *description, GError **error) {
    const GOptionEntry help[] = {{"help", 'h', 0, G_OPTION_ARG_NONE, &invocation->wants_help, "Print this help", NULL},
                                 G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, help);
    invocation->description = g_strdup(description);
    if (!invocation->arguments || !check_options(invocation, error)) return false;

    g_autoptr(GOptionContext) parser = g_option_context_new(NULL);
    g_option_context_set_help_enabled(parser, FALSE);
    g_option_context_set_strict_posix(parser, invocation->subcommands != NULL);
    g_option_context_add_main_entries(parser, &g_array_index(invocation->options, GOptionEntry, 0), NULL);
    return g_option_context_parse_strv(parser, &invocation->arguments, error) && !invocation->wants_help;
}

/* GLib leaves the "--" that ends the options in place when an operand starts with a dash. */
static void drop_separator(char **arguments) {
    while (*arguments && !g_str_equal(*arguments, "--")) arguments++;
    g_free(*arguments);
    for (; *arguments; arguments++) arguments[0] = arguments[1];
}

bool invocation_parse(Invocation *invocation, const char *description, GError **error) {
    if (!parse_options(invocation, description, error)) return false;
    drop_separator(invocation->arguments);
    guint given = g_strv_length(invocation->arguments) - 1, wanted = invocation->operand_count;
    if (given == wanted || (given > wanted && strstr(invocation->operands, "..."))) return true;
    if (given + 1 == wanted && g_str_has_suffix(invocation->operands, "]")) return true;
    g_autofree char *synopsis = help_synopsis(invocation);
    return lab_fail(error, "usage: %s; see `%s --help`", synopsis, invocation->name);
}

bool invocation_parse_subcommands(Invocation *invocation, const CommandRow *subcommands, const char *description,
                                  GError **error) {
    invocation->subcommands = subcommands;
    return parse_options(invocation, description, error);
}

Outcome invocation_descend(Invocation *invocation, GError **error) {
    char **words = invocation->arguments + 1;
    if (!*words) {
        help_print(invocation, stderr);
        return OUTCOME_TROUBLE;
    }
    /* `help ab` is `ab --help`. */
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    bool asks_help = g_str_equal(*words, "help");
    g_strv_builder_addv(builder, (const char **)words + asks_help);
    if (asks_help) g_strv_builder_add(builder, "--help");
    g_auto(GStrv) arguments = g_strv_builder_end(builder);

    const CommandRow *row = invocation_subcommand(invocation, *arguments);
    if (row) return invocation_run(invocation, row, arguments, invocation->progress, error);
    invocation->wants_help = g_str_equal(*arguments, "--help");
    if (!invocation->wants_help) invocation_refuse(invocation, *arguments, "a command", error);
    return OUTCOME_TROUBLE;
}
