/* The shells' scripts in cli/shells/ know no command or option. They ask `lanelab --complete WORD...`. */
#ifndef LAB_COMPLETION_H
#define LAB_COMPLETION_H

#include "cli/command.h"

/* `words` are the program's name and what follows, up to the unfinished word, which may be empty. This prints a line
   that says what the shell should find by itself (files, folders, commands or nothing), then a line for each other
   candidate, with any description after a tab. For --name=VALUE they are values. The shell picks those that match. */
void completion_print(const Invocation *program, char *const *words);

#endif
