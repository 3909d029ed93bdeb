#include "cli/help.h"

#include <string.h>

enum { NAME_COLUMNS = 24 };

char *help_synopsis(const Invocation *invocation) {
    if (invocation->subcommands) return g_strjoin(" ", invocation->name, invocation->operands, "[OPTION...]", NULL);
    return g_strchomp(g_strjoin(" ", invocation->name, "[OPTION...]", invocation->operands, NULL));
}

const char *help_examples(const Invocation *invocation) {
    const char *text = invocation->description, *gap = g_strrstr(text, "\n\n"), *last = gap ? gap + 2 : text;
    return *last == ' ' ? last : text + strlen(text);
}

char *help_prose(const Invocation *invocation) {
    const char *text = invocation->description;
    return g_strchomp(g_strndup(text, (size_t)(help_examples(invocation) - text)));
}

static void print_subcommands(const CommandRow *row, FILE *stream) {
    for (; row->summary; row++) {
        g_autofree char *call = row->name ? g_strjoin(" ", row->name, row->operands, NULL) : NULL;
        if (call)
            fprintf(stream, "  %-*s %s\n", NAME_COLUMNS, call, row->summary);
        else
            fprintf(stream, "\n%s:\n", row->summary);
    }
}

static void print_options(const GArray *options, FILE *stream) {
    fputs("\nOptions:\n", stream);
    for (guint i = 0; i < options->len; i++) {
        const GOptionEntry *option = &g_array_index(options, GOptionEntry, i);
        g_autofree char *call = g_strdup_printf("--%s %s", option->long_name, option->arg_description ?: "");
        if (option_is_shown(option)) fprintf(stream, "  %-*s %s\n", NAME_COLUMNS, call, option->description);
    }
}

/* The examples come last, where a long page leaves them on the screen. */
void help_print(const Invocation *invocation, FILE *stream) {
    g_autofree char *synopsis = help_synopsis(invocation), *prose = help_prose(invocation);
    fprintf(stream, "%s\n\nusage: %s\n", invocation->summary, synopsis);
    if (invocation->subcommands) print_subcommands(invocation->subcommands, stream);
    if (*prose) fprintf(stream, "\n%s\n", prose);
    print_options(invocation->options, stream);
    if (*help_examples(invocation)) fprintf(stream, "\nExamples:\n%s", help_examples(invocation));
}
