/* Geometric means, groups and the heat map. */
#ifndef LAB_OF_OVERVIEW_H
#define LAB_OF_OVERVIEW_H

#include "compare/overview.h"
#include "report/report.h"

void report_add_overview(Report *report, const Overview *overview, double threshold, bool every_row);

#endif
