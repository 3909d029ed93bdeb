/* Where a repository defines its benchmarks. */
#ifndef LAB_DEFINITIONS_H
#define LAB_DEFINITIONS_H

#include <glib.h>

typedef struct {
    char *path; /* from the repository's top */
    guint line;
    char *text; /* of that line */
} Definition;

typedef struct Definitions Definitions;

/* Those of HEAD, by one `git grep`. There are none outside a repository. */
Definitions *definitions_find(const char *directory);
void definitions_free(Definitions *definitions);

/* The full hash of HEAD. */
const char *definitions_commit(const Definitions *definitions);

/* NULL if no line fits the name, or lines of several files fit it equally. */
const Definition *definition_of(const Definitions *definitions, const char *benchmark);

#endif
