#include "cli/manual.h"

#include "cli/help.h"

#include <string.h>

static const char *const last_sections[][2] = {
    {"EXIT STATUS",
     "0  Nothing to act on.\n"
     "1  Something is slower, computes something else or is miscompiled.\n"
     "2  Trouble: bad options, a side that does not build, a benchmark that failed, or nothing measured."},
    {"ENVIRONMENT", "CC, CFLAGS  The compiler and flags that sides are built with.\n"
                    "LANE_ISA  The highest instruction set that liblane uses: portable, avx2, avx512 or neon.\n"
                    "LANELAB_TOKEN, GITHUB_TOKEN, GITEA_TOKEN  The token for a forge.\n"
                    "NO_COLOR  Turns colour off."},
    {"FILES", "lanelab.ini  How a project is built. It is looked for from here up to the repository's top.\n"
              ".lanelab/history.db  The history.\n"
              "$XDG_CACHE_HOME/lanelab  The cache of builds, by default under ~/.cache. It is safe to delete."},
    {"SEE ALSO", "`git`(1), `perf`(1), `valgrind`(1)\n\n"
                 "The full manual is in share/doc/lanelab, under the prefix that lanelab is installed in."}};

/* One line of text, in which nothing is a request, and what is between backticks is bold. */
static void put(const char *font, const char *text) {
    bool in_code = false;
    printf("\\&%s", font);
    for (; *text; text++) switch (*text) {
        case '`': fputs((in_code = !in_code) ? "\\fB" : "\\fR", stdout); break;
        case '\\': fputs("\\e", stdout); break;
        case '-': fputs("\\-", stdout); break;
        case '\'': fputs("\\(aq", stdout); break;
        case '~': fputs("\\(ti", stdout); break;
        case '^': fputs("\\(ha", stdout); break;
        default: putchar(*text);
        }
    puts(*font ? "\\fR" : "");
}

static void put_item(const char *tag, const char *text) {
    puts(".TP");
    put("\\fB", tag);
    if (*text) put("", text);
}

/* A line that is indented or laid out in two columns becomes an item. */
static void put_paragraphs(const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    bool in_paragraph = false;
    for (char **line = lines; *line; line++) {
        bool is_prose = **line && !strstr(*line, "  ");
        if (is_prose && !in_paragraph) puts(".PP");
        in_paragraph = is_prose;
        g_auto(GStrv) columns = g_strsplit(g_strchug(*line), "  ", 2);
        if (is_prose)
            put("", *line);
        else if (*columns)
            put_item(columns[0], columns[1] ? g_strchug(columns[1]) : "");
    }
}

/* `described` gives the command that an option was first described under. Later ones refer to that. */
static void put_options(const Invocation *command, GHashTable *described) {
    g_autoptr(GString) shared = g_string_new(NULL);
    const char *shared_with = NULL;
    for (guint i = 0; i < command->options->len; i++) {
        const GOptionEntry *option = &g_array_index(command->options, GOptionEntry, i);
        if (!option_is_shown(option)) continue;
        g_autofree char *call = g_strdup_printf("`--%s` %s", option->long_name, option->arg_description ?: "");
        g_autofree char *key = g_strconcat(g_strchomp(call), option->description, NULL);
        const char *first = g_hash_table_lookup(described, key);
        if (!first) {
            put_item(call, option->description);
            g_hash_table_insert(described, g_steal_pointer(&key), g_strdup(command->name));
        } else if (option->arg_data != &command->wants_help) {
            if (g_strcmp0(first, shared_with) != 0)
                g_string_append_printf(shared, "%sAs for `%s`:", shared_with ? ".\n" : "", first);
            else
                g_string_append_c(shared, ',');
            g_string_append_printf(shared, " `--%s`", option->long_name);
            shared_with = first;
        }
    }
    if (shared_with) put_paragraphs(g_string_append_c(shared, '.')->str);
}

static void put_examples(const Invocation *command) {
    puts(".RS");
    put_paragraphs(help_examples(command));
    puts(".RE");
}

static void put_subcommands(const Invocation *parent, GHashTable *described) {
    for (const CommandRow *row = parent->subcommands; row && row->summary; row++) {
        if (!row->name) continue;
        g_autoptr(Invocation) command = invocation_survey(parent, row);
        g_autofree char *synopsis = help_synopsis(command), *prose = help_prose(command);
        g_autofree char *text = g_strconcat(command->summary, ".\n\n", prose, NULL);
        puts(".SS");
        put("", synopsis);
        put_paragraphs(text);
        put_options(command, described);
        puts(".PP\nExamples:");
        put_examples(command);
        put_subcommands(command, described);
    }
}

void manual_print(const Invocation *program) {
    g_autoptr(GHashTable) described = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *synopsis = help_synopsis(program), *prose = help_prose(program);
    printf(".TH LANELAB 1 \"\" \"lanelab %s\" \"User Commands\"\n.nh\n.ad l\n", LAB_VERSION);
    printf(".SH NAME\n%s \\- %s\n.SH SYNOPSIS\n", program->name, program->summary);
    put("\\fB", synopsis);
    puts(".SH DESCRIPTION");
    put_paragraphs(prose);
    for (const CommandRow *row = program->subcommands; row->summary; row++)
        if (row->name) put_item(row->name, row->summary);
    puts(".SH OPTIONS");
    put_options(program, described);
    puts(".SH EXAMPLES");
    put_paragraphs(help_examples(program));
    puts(".SH COMMANDS");
    put_subcommands(program, described);
    for (size_t i = 0; i < G_N_ELEMENTS(last_sections); i++) {
        printf(".SH %s\n", last_sections[i][0]);
        put_paragraphs(last_sections[i][1]);
    }
}
