/* The machine code behind one benchmark's profiles: its hot functions, and how they differ between two sides. */
#ifndef LAB_ASSEMBLY_H
#define LAB_ASSEMBLY_H

#include "profile/assembly/diff.h"
#include "profile/instructions.h"
#include "profile/profile.h"

typedef struct {
    Syntax syntax; /* --syntax */
    char **globs;  /* --disasm: functions to show whole, hot or not; may be NULL */
} AssemblyOptions;

typedef enum {
    LIKENESS_ALONE, /* there is one listing */
    LIKENESS_SAME,
    LIKENESS_RENAMED,
    LIKENESS_DIFFERENT
} Likeness;

typedef struct {
    CodeListing *listings[MOST_SIDES]; /* NULL on a side that lacks the function */
    double ns[MOST_SIDES];             /* in its own instructions, a call of the benchmark */
    double shares[MOST_SIDES];         /* of the side's samples */
    bool asked_for;                    /* by a glob */
    bool in_shared_library;            /* of the system, which both sides load, so that no change can be in it */
    Likeness likeness;
    GArray *rows;     /* DiffRow; NULL when alone */
    GPtrArray *facts; /* sentences */
} AssemblyFunction;

typedef struct {
    size_t side_count;
    GPtrArray *functions; /* AssemblyFunction, by time gained or lost; with one side, by time */
    GPtrArray *caveats;   /* sentences: what could not be shown, and why */
} Assembly;

/* Reads "intel" or "att". `syntax` is left alone when `text` is NULL. */
bool syntax_parse(const char *text, Syntax *syntax, GError **error);

/* Trouble, such as a missing objdump, goes into the caveats. `counts` may be NULL. The profiles' object files must
 * still exist. */
Assembly *assembly_study(Profile *const *profiles, size_t side_count, const InstructionCounts *counts,
                         const AssemblyOptions *options);
Assembly *assembly_new(size_t side_count);
void assembly_free(Assembly *assembly);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Assembly, assembly_free)

#endif
