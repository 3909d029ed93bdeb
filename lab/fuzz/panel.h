/* The builds that are compared, and the features that all of them and the machine have. */
#ifndef LAB_FUZZ_PANEL_H
#define LAB_FUZZ_PANEL_H

#include "fuzz/build.h"

#include <stdatomic.h>

typedef struct {
    char *name;           /* the compiler and its flags, without those of the features */
    const char *compiler; /* the same less the optimisation level; interned */
    char *version;
    FuzzBuild *build;
    atomic_bool *is_risky; /* by operation: its family was in a test that this build did not compile */
} Contestant;

typedef struct {
    GPtrArray *contestants; /* Contestant */
    GPtrArray *referees;    /* Contestant: this machine's other compilers, asked only when the contestants are split */
    FuzzFeatures features;
    GHashTable *lacking; /* FuzzOperation that some compiler does not have */
    bool is_control;     /* one build against itself */
} Panel;

typedef struct {
    char *const *compilers; /* as typed after --cc; NULL for gcc and clang, of those that are installed */
    FuzzFeatures features;  /* 0: all that can be had */
    guint jobs;
} PanelRequest;

/* Probes and prepares every build. Fails if one of them makes no program that runs. */
Panel *panel_new(const FuzzWorkshop *workshop, const PanelRequest *request, GError **error);
void panel_free(Panel *panel);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Panel, panel_free)

static inline const Contestant *panel_at(const Panel *panel, guint index) { return panel->contestants->pdata[index]; }

/* A command as typed, in words. A path to its program is made absolute, so that it works from any folder. */
char **fuzz_command_parse(const char *text, const char *option, GError **error);

#endif
