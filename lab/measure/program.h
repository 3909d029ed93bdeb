/* What a side runs, and what kind of program that is. */
#ifndef LAB_PROGRAM_H
#define LAB_PROGRAM_H

#include "base/settings.h"

typedef enum { PROGRAM_HARNESS, PROGRAM_GOOGLE, PROGRAM_RESULTS, PROGRAM_COMMAND } ProgramKind;

typedef struct {
    ProgramKind kind;
    char *text; /* as the user gave it */
    char **argv;
    char **executables; /* of either library: argv[0], or all those in the folder that it names */
    guint left_out;     /* programs on our harness, in a folder that also has Google Benchmark's */
} Program;

/* An executable file, by its absolute path. It is recognised by what it holds, and is not run; but a script that
 * passes its arguments on is asked for --help. */
void program_from_file(Program *program, const char *path, char **environment);

/* The setting `program`: a file or a folder under `root`, or a command. Fails when there is no such thing. */
bool program_from_setting(Program *program, const Settings *settings, const char *root, char **environment,
                          GError **error);

/* A command to time whole. It goes through the shell only if it needs one. `root` may be NULL. */
void program_from_command(Program *program, const char *text, const char *root, char **environment);

void program_clear(Program *program);

/* Whether `text` has several words, of which the first can be run. */
bool program_looks_like_command(const char *text);

/* Whether a source file is a benchmark for Google Benchmark. */
bool program_source_is_google(const char *path);

#endif
