#ifndef BENCH_SCAN_REPORT_H
#define BENCH_SCAN_REPORT_H

#include "race.h"

/* Prints the summary, and then a line for each heat and way of running liblane, worst ratio first. */
void report(const heat *heats, size_t count, int threads);

#endif
