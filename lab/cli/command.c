#include "cli/command.h"

#include <string.h>

void invocation_accept(Invocation *invocation, const GOptionEntry *entries) {
    g_option_context_add_main_entries(invocation->parser, entries, NULL);
}

/* GLib leaves the "--" that ends the options in place when an operand starts with a dash. */
static void drop_separator(char **arguments) {
    while (*arguments && !g_str_equal(*arguments, "--")) arguments++;
    g_free(*arguments);
    for (; *arguments; arguments++) arguments[0] = arguments[1];
}

bool invocation_parse(Invocation *invocation, const char *description, GError **error) {
    g_autoptr(GError) cause = NULL;
    g_option_context_set_description(invocation->parser, description);
    if (!g_option_context_parse_strv(invocation->parser, &invocation->arguments, &cause))
        return lab_fail(error, "%s; see `lanelab %s --help`", cause->message, invocation->name);
    drop_separator(invocation->arguments);
    guint given = g_strv_length(invocation->arguments) - 1, wanted = invocation->operand_count;
    if (given == wanted || (given > wanted && strstr(invocation->operands, "..."))) return true;
    if (given + 1 == wanted && g_str_has_suffix(invocation->operands, "]")) return true;
    return lab_fail(error, "usage: lanelab %s [OPTION...]%s%s; see `lanelab %s --help`", invocation->name,
                    *invocation->operands ? " " : "", invocation->operands, invocation->name);
}
