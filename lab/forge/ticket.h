/* Something that deserves an issue. The filer knows no more of it than this. */
#ifndef LAB_TICKET_H
#define LAB_TICKET_H

#include "base/settings.h"
#include "forge/client.h"
#include "report/report.h"

/* Of a ticket and an issue of one topic. The issue is the ticket's if their places are the same; or if they overlap,
 * and share an item; or if they are close, and share an item that no better placed ticket has. */
typedef enum { PLACE_SAME, PLACE_OVERLAPS, PLACE_CLOSE, PLACE_FAR } Nearness;

typedef struct Ticket Ticket;

struct Ticket {
    char *topic;
    Json *place;                                             /* small; may be NULL */
    Nearness (*nearness)(const Ticket *ticket, Json *place); /* NULL: the topic says it all */
    GPtrArray *items;                                        /* the names of what it reports */

    char *title;
    Report *body;     /* NULL for a ticket that is there only to be recognised */
    Report *evidence; /* or NULL; the issue keeps it until a later ticket brings its own */
    GPtrArray *labels, *owners;
    bool is_final; /* its issue is never rewritten, since another ticket could only say the same in other words */

    GPtrArray *ended; /* the items that are over */
    Report *ending;   /* the comment that says so, or NULL */

    const char *dismissal; /* not its own: why it needs no issue, or NULL */
    char *obstacle;        /* why its issue must wait, or NULL */

    void *source; /* its maker's */
    GDestroyNotify free_source;
};

/* Its arrays are empty, and free their texts. */
Ticket *ticket_new(const char *topic);
void ticket_free(gpointer data);

/* Adds the labels and owners that the settings give a benchmark. */
void ticket_assign(Ticket *ticket, const Settings *settings, const char *benchmark);

Nearness ticket_nearness(const Ticket *ticket, Json *place);

/* Adds a copy, unless it is there in any letter case. */
void names_add(GPtrArray *names, const char *name);

#endif
