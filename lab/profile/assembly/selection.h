/* Which functions to list, and which of one side's goes with which of the other's. */
#ifndef LAB_SELECTION_H
#define LAB_SELECTION_H

#include "disassembly/object.h"
#include "measure/side.h"
#include "profile/profile.h"

typedef struct {
    Object *object; /* NULL when the side lacks the function */
    const char *name;
    uint64_t start, end;
    const ProfileFunction *sampled; /* or NULL */
} Place;

typedef struct {
    Place places[MOST_SIDES];
    bool asked_for;
    bool only_if_changed; /* it is cold, or its hot side is shown in another pair too */
} Choice;

typedef struct {
    GArray *choices;     /* Choice */
    GHashTable *objects; /* Object by path; NULL for one that cannot be read */
    Profile *const *profiles;
    size_t side_count;
    GPtrArray *caveats;
} Selection;

/* The hot functions, and those that `globs` name. Adds to `caveats` what it cannot find. */
Selection *selection_new(Profile *const *profiles, size_t side_count, char *const *globs, GPtrArray *caveats);
void selection_free(Selection *selection);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Selection, selection_free)

/* Adds the innermost functions of the sides' own code that lead to their hottest work. */
void selection_add_callers(Selection *selection);

#endif
