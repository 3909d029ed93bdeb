#ifndef LAB_HINT_H
#define LAB_HINT_H

#include "compare/comparison.h"
#include "report/report.h"

/* Adds the command that profiles the worst change, if there is one. It starts with `launcher`.
 * `arguments` are ab's, as typed. */
void report_add_why(Report *report, const Comparison *comparison, const char *launcher, char *const *arguments);

#endif
