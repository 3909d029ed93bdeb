/* One batch of tests under every build. */
#ifndef LAB_FUZZ_ROUND_H
#define LAB_FUZZ_ROUND_H

#include "fuzz/panel.h"

typedef enum {
    ROUND_AGREED,
    ROUND_SUSPECT,   /* the builds differ, or a compiler crashed or hung */
    ROUND_SET_ASIDE, /* a build refused it, or it failed alike in all */
    ROUND_UNFINISHED /* its batch was given up for other tests' faults, or for time */
} RoundOutcome;

typedef struct {
    FuzzTest *test;
    GPtrArray *results; /* a FuzzResult for each contestant, up to the first that built no program */
} RoundEntry;

/* Takes over `test`. */
RoundEntry *round_entry_new(FuzzTest *test);
void round_entry_free(RoundEntry *entry);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RoundEntry, round_entry_free)

/* Gives each RoundEntry its results. `deadline` is that of a FuzzAllowance. */
bool round_play(const Panel *panel, const GPtrArray *entries, gint64 deadline, GError **error);

RoundOutcome round_outcome(const Panel *panel, const RoundEntry *entry);

/* Why it was set aside. */
char *round_excuse(const Panel *panel, const RoundEntry *entry);

#endif
