/* Which issue each ticket belongs to, and what that issue needs. Nothing here touches the network. */
#ifndef LAB_DOCKET_H
#define LAB_DOCKET_H

#include "forge/issues.h"
#include "forge/ticket.h"

/* In the order of a summary. */
typedef enum {
    ACTION_FAILED,
    ACTION_OPEN,
    ACTION_UPDATE,
    ACTION_WAIT,     /* for an obstacle to go */
    ACTION_OVER_CAP, /* for a later run */
    ACTION_UNCHANGED,
    ACTION_CLOSED,
    ACTION_DISMISSED,
    ACTION_COUNT
} Action;

/* One issue, filed or not. */
typedef struct {
    GPtrArray *tickets; /* not its own; those with a body come first */
    const Issue *issue; /* that it had already, or NULL */
    gint64 number;      /* of its issue, or 0 */
    bool filtered;      /* its issue reports more than we were shown, and so is left alone */
    Action action;
    char *reason;   /* for a failure, a wait or a dismissal */
    bool commented; /* by this run */
} Filing;

typedef struct {
    guint cap;    /* on new issues */
    bool partial; /* the tickets were filtered, so an issue may rightly hold more than they do */
} DocketOptions;

/* An array of Filing. `tickets` has the most urgent first. */
GPtrArray *docket_new(const GPtrArray *tickets, const Issues *issues, DocketOptions options);

void filing_decide(Filing *filing, Action action, const char *reason);

/* The oldest issue numbered above `after` that is the filing's, or NULL. */
const Issue *filing_find_issue(const Filing *filing, const Issues *issues, gint64 after);

/* An older issue that says just what this one does, or NULL. */
const Issue *issue_find_original(const Issue *issue, const Issues *issues);

/* These are of its tickets together. */
char *filing_title(const Filing *filing);
GPtrArray *filing_labels(const Filing *filing);
GPtrArray *filing_owners(const Filing *filing);
Json *filing_fingerprint(const Filing *filing);

#endif
