/* Tickets for what a history's watcher found: one for each commit range, track and direction. */
#ifndef LAB_FINDING_TICKETS_H
#define LAB_FINDING_TICKETS_H

#include "forge/ticket.h"
#include "results/finding.h"

/* An array of Ticket, the most urgent first; `findings` must outlast it. What changed more than `days` before the
 * history's latest commit gets no new issue. */
GPtrArray *tickets_of_findings(const Findings *findings, const Settings *settings, double days);

const FindingGroup *ticket_findings(const Ticket *ticket);

#endif
