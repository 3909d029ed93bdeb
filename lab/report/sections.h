/* The parts that reports of results and of comparisons share. */
#ifndef LAB_SECTIONS_H
#define LAB_SECTIONS_H

#include "report/report.h"
#include "results/results.h"

/* Past this many, a list for people gives a count. */
enum { MOST_LISTED_NAMES = 50 };

/* Adds "3 slower" to a headline's list, unless the count is 0. */
void headline_count(Block *headline, size_t count, Tone tone, const char *what);
void headline_count_notes(Block *headline, const Notes *notes);

/* Ends the line under a headline with the machine and the time taken. */
void line_add_machine(Block *line, const Context *context, const Notes *notes);

/* The row of a benchmark that has no figures, so that CSV does not hide it. */
void report_add_status_row(Report *report, const char *name, const char *status, const char *detail);

/* Failures, skips and warnings, in every form. */
void report_add_notes(Report *report, const Notes *notes);

/* Remarks on what went wrong beside the timing, each after `prose`, and in the JSON under `key`. */
void report_add_mishaps(Report *report, const GPtrArray *remarks, const char *key, const char *prose);

#endif
