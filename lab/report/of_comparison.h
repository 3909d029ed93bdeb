#ifndef LAB_OF_COMPARISON_H
#define LAB_OF_COMPARISON_H

#include "compare/comparison.h"
#include "report/report.h"

Report *report_comparison(const Comparison *comparison);

#endif
