/* What a reader of stored results' verdicts must know of how they were reached. */
#ifndef LAB_CAVEATS_H
#define LAB_CAVEATS_H

#include "compare/comparison.h"
#include "report/report.h"

void report_add_caveats(Report *report, const Comparison *comparison);

#endif
