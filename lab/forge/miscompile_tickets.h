/* Tickets for what the fuzzer found: one for each cause. */
#ifndef LAB_MISCOMPILE_TICKETS_H
#define LAB_MISCOMPILE_TICKETS_H

#include "forge/ticket.h"
#include "results/miscompile.h"

/* Reads the finding's case and listings, and runs nothing. */
Ticket *ticket_of_miscompile(const Miscompile *miscompile, GError **error);

#endif
