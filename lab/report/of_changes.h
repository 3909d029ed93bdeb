/* The table of a comparison's benchmarks. */
#ifndef LAB_OF_CHANGES_H
#define LAB_OF_CHANGES_H

#include "compare/comparison.h"
#include "report/report.h"

/* A long table keeps to the most urgent rows, unless `every_row`. A page has the rest too, folded. */
void report_add_changes(Report *report, const Comparison *comparison, bool every_row);

/* The same changes with a row for each side: its mean, and the error of that. */
void report_add_changes_by_side(Report *report, const Comparison *comparison);

#endif
