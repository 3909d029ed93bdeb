/* What the commands that give verdicts share: their options, and the way from a comparison to an exit status. */
#ifndef LAB_JUDGING_H
#define LAB_JUDGING_H

#include "cli/destination.h"
#include "compare/comparison.h"

typedef struct {
    char *threshold, **by;
    gboolean strict, every_row;
} Judging;

void judging_accept_options(Judging *judging, Invocation *invocation);
/* All but --threshold, for verdicts that are already given. */
void judging_accept_report_options(Judging *judging, Invocation *invocation);
void judging_clear(Judging *judging);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Judging, judging_clear)

/* Writes the report, which ends with `ending` unless that is NULL. */
Outcome judging_conclude(const Judging *judging, const Comparison *comparison, Report *ending,
                         const Destination *destination, Progress *progress, GError **error);

#endif
