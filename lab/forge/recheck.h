/* Measures claimed changes again as `ab` does, and gathers the evidence of `bisect` and `profile` for those that hold.
 */
#ifndef LAB_RECHECK_H
#define LAB_RECHECK_H

#include "measure/build.h"
#include "measure/plan.h"
#include "report/report.h"

/* How revisions are built and timed. */
typedef struct {
    const Plan *plan; /* without sides */
    bool usual_time;  /* for the kind of program, in place of the plan's */
    Recipe recipe;
    const SideOptions *options;
    const char *ab_options; /* the same, as words for a command line */
} Bench;

typedef enum { CLAIM_UNMEASURED, CLAIM_HOLDS, CLAIM_FAILS } ClaimOutcome;

typedef struct {
    const char *name, *metric;
    double ratio; /* after over before */

    ClaimOutcome outcome;
    char words[80]; /* what was measured */
} Claim;

typedef struct {
    const char *base, *first; /* revisions */
    GArray *claims;           /* Claim, the largest first */
    bool wants_evidence;

    /* For the caller to free. */
    Context context;
    Report *evidence; /* NULL unless a claim holds */
} Recheck;

/* Fails when nothing could be measured. Trouble after that is told in the evidence. */
bool recheck_run(Recheck *recheck, const Bench *bench, GError **error);

#endif
