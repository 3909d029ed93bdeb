/* What every command is. To add one, write its file and give it a row in main.c. */
#ifndef LAB_COMMAND_H
#define LAB_COMMAND_H

#include "base/error.h"
#include "base/progress.h"

/* The exit status. */
typedef enum { OUTCOME_CLEAN, OUTCOME_FOUND, OUTCOME_TROUBLE } Outcome;

typedef struct {
    const char *name;
    const char
        *operands; /* as --help shows them; "..." at the end allows more than `operand_count`, and "]" one fewer */
    guint operand_count;
    char **arguments; /* the command's name first; once parsed, its operands follow */
    GOptionContext *parser;
    Progress *progress;
} Invocation;

/* A command that sets `error` gives OUTCOME_TROUBLE. */
typedef Outcome CommandFunction(Invocation *invocation, GError **error);

CommandFunction command_ab, command_run, command_show, command_compare, command_profile, command_bisect;
CommandFunction command_record, command_history, command_detect, command_triage, command_site, command_file;
CommandFunction command_bot, command_fuzz, command_reduce, command_init, command_doctor;

/* Call these in this order. `description` ends the --help page. */
void invocation_accept(Invocation *invocation, const GOptionEntry *entries);
bool invocation_parse(Invocation *invocation, const char *description, GError **error);

/* An option's text reaches us as typed, whatever the locale. */
#define TEXT_OPTION(name, target, help, placeholder)                                                                   \
    { name, 0, 0, G_OPTION_ARG_FILENAME, target, help, placeholder }
#define LIST_OPTION(name, target, help, placeholder)                                                                   \
    { name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, target, help, placeholder }
#define FLAG_OPTION(name, target, help)                                                                                \
    { name, 0, 0, G_OPTION_ARG_NONE, target, help, NULL }

static inline Outcome clean_if(bool succeeded) { return succeeded ? OUTCOME_CLEAN : OUTCOME_TROUBLE; }

#endif
