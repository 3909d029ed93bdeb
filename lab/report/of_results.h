#ifndef LAB_OF_RESULTS_H
#define LAB_OF_RESULTS_H

#include "report/report.h"
#include "results/results.h"

Report *report_results(const ResultSet *set);

#endif
