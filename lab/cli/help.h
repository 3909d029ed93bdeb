/* The --help page, and the parts of it that the manual page shares. */
#ifndef LAB_HELP_H
#define LAB_HELP_H

#include "cli/command.h"

#include <stdio.h>

void help_print(const Invocation *invocation, FILE *stream);

/* "lanelab ab [OPTION...] A B" */
char *help_synopsis(const Invocation *invocation);

/* The two parts of the description. Either may be empty. */
char *help_prose(const Invocation *invocation);
const char *help_examples(const Invocation *invocation);

#endif
