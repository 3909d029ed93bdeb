#ifndef LAB_FIT_H
#define LAB_FIT_H

#include "report/report.h"

/* The report as Markdown of at most `most` characters. To fit, it loses its spare blocks, last first; then the ends of
 * its longest tables and listings; then its last blocks. It says what it lost, if `most` leaves room for a line. */
char *markdown_fitted(const Report *report, size_t most);

#endif
