#ifndef LAB_OF_COMPARISON_H
#define LAB_OF_COMPARISON_H

#include "compare/overview.h"
#include "report/report.h"

/* Without `every_row`, long tables and lists keep to what matters most. */
Report *report_comparison(const Comparison *comparison, const Overview *overview, bool every_row);

#endif
