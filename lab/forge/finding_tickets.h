/* Tickets for what a history's watcher found: one for each commit range, track and direction. */
#ifndef LAB_FINDING_TICKETS_H
#define LAB_FINDING_TICKETS_H

#include "forge/ticket.h"
#include "report/links.h"
#include "results/finding.h"

typedef struct {
    const Findings *findings;
    const Settings *settings;
    Links *links;
    const char *branch;  /* the only one that counts, or NULL */
    double days;         /* what changed longer than this before the history's latest commit needs no issue */
    bool takes_doubtful; /* shifts of a whole suite too, which may be the machine: measuring again tells */
} TicketRequest;

/* An array of Ticket, the most urgent first. What the request points to must outlast it. */
GPtrArray *tickets_of_findings(const TicketRequest *request);

const FindingGroup *ticket_findings(const Ticket *ticket);

#endif
