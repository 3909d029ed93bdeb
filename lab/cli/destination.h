/* Where a report goes: --format and --output. */
#ifndef LAB_DESTINATION_H
#define LAB_DESTINATION_H

#include "cli/command.h"
#include "report/writers.h"

typedef struct {
    char *format, *path;
    ReportWriter *writer;
} Destination;

void destination_accept_options(Destination *destination, Invocation *invocation);
void destination_clear(Destination *destination);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Destination, destination_clear)

/* Finds a mistake before the wait and not after it. */
bool destination_check(Destination *destination, GError **error);

/* `warnings` go to stderr first, and may be NULL. */
bool destination_write(const Destination *destination, const Report *report, const GPtrArray *warnings,
                       Progress *progress, GError **error);

/* The same for a report that is made anew for each format. */
typedef Report *ReportMaker(ReportWriter *writer, void *data);
bool destination_write_made(const Destination *destination, ReportMaker *make, void *data, Progress *progress,
                            GError **error);

/* To stdout, whatever the options say. */
bool print_text(const char *text, GError **error);

#endif
