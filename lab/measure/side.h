/* A side: a benchmark source file, a built program, a working tree, a git revision or a command. */
#ifndef LAB_SIDE_H
#define LAB_SIDE_H

#include "base/settings.h"
#include "measure/cache.h"
#include "measure/program.h"
#include "results/results.h"

/* Moving a loop by 32 bytes can change its time by a tenth. Aligned, it keeps its time when other code changes. */
#define USUAL_CFLAGS "-O3 -march=native -g -falign-functions=64 -falign-loops=64"

enum { MOST_SIDES = 2 };

typedef enum { SIDE_SOURCE, SIDE_PROGRAM, SIDE_DIRECTORY, SIDE_REVISION, SIDE_COMMAND } SideKind;

/* What the command line says about building and running a side. Any part may be NULL. */
typedef struct {
    char *cc;
    char **cflags;
    char **variables; /* KEY=VALUE */
} SideOptions;

typedef struct {
    SideKind kind;
    char *path;  /* absolute; for a revision, the repository's top; for a command, NULL */
    char *place; /* of a tree: the project's folder in what is copied, such as "/cpp", or empty */
    char *copy;  /* of a folder, made earlier and to be built in its place; or NULL */
    Context context;
    char *cc, *cflags;
    char **environment;

    /* Set by side_build. */
    Program program;
    char *directory; /* to run it in; NULL for the current one */
    CacheEntry *tree, *scratch;
} Side;

/* `own` holds the options for this side alone, which go after or in place of the `shared` ones. */
Side *side_resolve(const char *name, const Settings *settings, const SideOptions *shared, const SideOptions *own,
                   GError **error);
Side *side_of_command(const char *text, const Settings *settings, const SideOptions *shared, const SideOptions *own,
                      GError **error);
void side_free(Side *side);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Side, side_free)

const char *side_label(const Side *side);
bool side_is_tree(const Side *side);

/* Whether `name` is no path and no revision, but a command with arguments. */
bool side_name_is_command(const char *name, const Settings *settings);

/* A warning when the sides are probably not what the user meant, or NULL. */
char *sides_find_slip(Side *const *sides, size_t count, const Settings *settings);

#endif
