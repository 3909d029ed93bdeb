#ifndef LAB_OF_COMPARISON_H
#define LAB_OF_COMPARISON_H

#include "compare/overview.h"
#include "report/report.h"

/* Without `every_row`, long tables and lists keep to what matters most. */
Report *report_comparison(const Comparison *comparison, const Overview *overview, bool every_row);

/* Parts of it, for a report with a table of its own: the headline's counts; and differing outputs, lone benchmarks,
 * failures and skips. */
void headline_count_verdicts(Block *headline, const Comparison *comparison);
void report_add_exceptions(Report *report, const Comparison *comparison);

#endif
