/* How a ratio and its verdict read, in any table. */
#ifndef LAB_RATIOS_H
#define LAB_RATIOS_H

#include "compare/verdict.h"
#include "report/report.h"

Tone verdict_tone(Verdict verdict);

/* How many times larger or smaller: 1 or more. */
double ratio_factor(Ratio ratio);

/* Each of these adds one span. */
void say_change(Block *block, Ratio ratio, Verdict verdict);
void say_interval(Block *block, Ratio ratio);
void say_verdict(Block *block, Ratio ratio, Verdict verdict);

/* "5.1% slower" or "2.00x slower", for a sentence. */
void say_size_and_verdict(Block *line, Ratio ratio, Verdict verdict);

/* What the interval plots of one table share. */
typedef struct {
    double threshold, extent;
} Scale;

Scale scale_new(double threshold);
void scale_include(Scale *scale, Ratio ratio);
void draw_interval(Block *table, Scale scale, Ratio ratio, Verdict verdict);

void record_ratio(json_object *record, Ratio ratio, Verdict verdict);

#endif
