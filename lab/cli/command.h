/* What every command is. To add one, write its file and give it a row in main.c.
 *
 * A command first declares its options, then parses, and does nothing else before that. The help, the manual page and
 * the completions all come from calling it that far (invocation_survey). */
#ifndef LAB_COMMAND_H
#define LAB_COMMAND_H

#include "base/error.h"
#include "base/progress.h"

/* The exit status. */
typedef enum { OUTCOME_CLEAN, OUTCOME_FOUND, OUTCOME_TROUBLE } Outcome;

typedef struct Invocation Invocation;

/* A command that sets `error` gives OUTCOME_TROUBLE. */
typedef Outcome CommandFunction(Invocation *invocation, GError **error);

CommandFunction command_ab, command_run, command_show, command_compare, command_profile, command_bisect;
CommandFunction command_record, command_history, command_detect, command_triage, command_site, command_file;
CommandFunction command_bot, command_fuzz, command_reduce, command_init, command_doctor;

/* A row with only a summary is a heading, and {0} ends a table. */
typedef struct {
    const char *name;
    const char *operands; /* "..." allows more than `operand_count`, and "]" at the end one fewer */
    guint operand_count;
    CommandFunction *function;
    const char *summary;
} CommandRow;

/* A word that may stand for a placeholder. */
typedef struct {
    const char *placeholder, *word;
    const char *operands; /* those that follow it, if it decides them */
} Offer;

struct Invocation {
    char *name; /* as typed: "lanelab bot try" */
    const char *operands, *summary;
    guint operand_count;
    char **arguments; /* the command's name first; once parsed, its operands follow. NULL in a survey. */
    Progress *progress;

    GArray *options, *offers; /* GOptionEntry and Offer */
    char *description;
    const CommandRow *subcommands;
    gboolean wants_help;
};

/* Call these in this order. A placeholder says how its value is completed: see the table in completion.c. */
void invocation_accept(Invocation *invocation, const GOptionEntry *entries);
void invocation_offer(Invocation *invocation, const char *placeholder, const char *word, const char *operands);

/* `description` is prose, then an indented paragraph of examples, each with any note after two or more spaces.
   False means to return at once; `error` stays unset when only help was wanted. */
bool invocation_parse(Invocation *invocation, const char *description, GError **error);

/* The same for a command whose first operand names a row of `subcommands`, which invocation_descend then runs. */
bool invocation_parse_subcommands(Invocation *invocation, const CommandRow *subcommands, const char *description,
                                  GError **error);
Outcome invocation_descend(Invocation *invocation, GError **error);

/* These are for the program, whose `parent` is NULL, and for what describes its commands. */
Outcome invocation_run(const Invocation *parent, const CommandRow *row, char **arguments, Progress *progress,
                       GError **error);
Invocation *invocation_survey(const Invocation *parent, const CommandRow *row);
void invocation_free(Invocation *invocation);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Invocation, invocation_free)

/* These give NULL when there is none. `word` is as typed: -h, --name or --name=VALUE. */
const CommandRow *invocation_subcommand(const Invocation *invocation, const char *name);
const GOptionEntry *invocation_option(const Invocation *invocation, const char *word);

/* Whether the word after `word` is its value. */
bool invocation_awaits_value(const Invocation *invocation, const char *word);

/* Fails, saying that `word` is not `what`, and which of the command's words and options is nearest. */
bool invocation_refuse(const Invocation *invocation, const char *word, const char *what, GError **error);

static inline bool option_is_shown(const GOptionEntry *option) { return !(option->flags & G_OPTION_FLAG_HIDDEN); }

/* An option's text reaches us as typed, whatever the locale. */
#define TEXT_OPTION(name, target, help, placeholder)                                                                   \
    { name, 0, 0, G_OPTION_ARG_FILENAME, target, help, placeholder }
#define LIST_OPTION(name, target, help, placeholder)                                                                   \
    { name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, placeholder }
#define FLAG_OPTION(name, target, help)                                                                                \
    { name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL }

static inline Outcome clean_if(bool succeeded) { return succeeded ? OUTCOME_CLEAN : OUTCOME_TROUBLE; }

#endif
