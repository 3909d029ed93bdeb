/* Tickets for what the fuzzer found: one for each cause. */
#ifndef LAB_MISCOMPILE_TICKETS_H
#define LAB_MISCOMPILE_TICKETS_H

#include "base/progress.h"
#include "forge/ticket.h"

/* An array of Ticket for the folders of `lanelab fuzz`, with wrong code first. It only reads them, and runs nothing. */
GPtrArray *tickets_of_fuzz_folders(char *const *folders, Progress *progress, GError **error);

#endif
