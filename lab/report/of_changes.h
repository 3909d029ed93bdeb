/* The table of a comparison's benchmarks. */
#ifndef LAB_OF_CHANGES_H
#define LAB_OF_CHANGES_H

#include "compare/comparison.h"
#include "report/report.h"

/* A long table keeps to the most urgent rows, unless `every_row`. A page has the rest too, folded. */
void report_add_changes(Report *report, const Comparison *comparison, bool every_row);

/* Each adds one span. The metric's is empty unless `wanted`. */
void say_value(Block *table, const Change *change, double value);
void say_metric(Block *table, const Change *change, bool wanted);

#endif
