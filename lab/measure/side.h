/* A side: a benchmark source file, a built program, a working tree or a git revision. */
#ifndef LAB_SIDE_H
#define LAB_SIDE_H

#include "base/settings.h"
#include "measure/cache.h"
#include "results/results.h"

enum { MOST_SIDES = 2 };

typedef enum { SIDE_SOURCE, SIDE_PROGRAM, SIDE_DIRECTORY, SIDE_REVISION } SideKind;

/* What the command line says about building and running a side. Any part may be NULL. */
typedef struct {
    char *cc;
    char **cflags;
    char **variables; /* KEY=VALUE */
} SideOptions;

typedef struct {
    SideKind kind;
    char *path; /* absolute; for a revision, the repository's top */
    Context context;
    char *cc, *cflags;
    char **environment;

    /* Set by side_build. */
    char *program;
    char *directory; /* to run it in; NULL for the current one */
    CacheEntry *tree, *scratch;
} Side;

/* `own` holds the options for this side alone, which go after or in place of the `shared` ones. */
Side *side_resolve(const char *name, const Settings *settings, const SideOptions *shared, const SideOptions *own,
                   GError **error);
void side_free(Side *side);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Side, side_free)

const char *side_label(const Side *side);

/* A warning when the sides are probably not what the user meant, or NULL. */
char *sides_find_slip(Side *const *sides, size_t count, const Settings *settings);

#endif
