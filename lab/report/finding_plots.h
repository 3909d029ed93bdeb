/* Pictures of a finding. Those that are given a block add one span to it. */
#ifndef LAB_FINDING_PLOTS_H
#define LAB_FINDING_PLOTS_H

#include "report/report.h"
#include "results/finding.h"

Tone finding_tone(const Finding *finding);

/* The history around the step: a line on a page, and a sparkline elsewhere. */
void draw_history(Block *table, const Finding *finding);

/* The points before and after, on a page alone. */
void draw_histograms(Block *table, const Finding *finding);

/* The same as two lines of text. */
char *histograms_text(const Finding *finding);

/* Both at full size, with axes. */
void report_add_history_plot(Report *report, const Finding *finding);

/* What a page needs for these. */
extern const char finding_plots_style[];

#endif
