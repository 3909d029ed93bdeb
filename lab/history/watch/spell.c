#include "history/watch/spell.h"

#include <math.h>

enum { LONGEST_LEVEL = 100, END_OF_DRIFT = 8 };

static guint position_at(const Finding *finding, guint index) {
    return g_array_index(finding->series->points, Point, index).position;
}

/* Of up to `reach` points each. */
static Spell levels_of(const Finding *finding, guint reach) {
    const Step *step = &finding->step;
    guint begin = MAX(MIN(step->begin, step->earliest - 1), step->earliest - MIN(step->earliest, reach));
    guint last = MIN(MAX(step->end - 1, step->latest), step->latest + reach - 1);
    return (Spell){position_at(finding, begin), position_at(finding, step->earliest),
                   position_at(finding, step->latest), position_at(finding, last) + 1};
}

Spell spell_of(const Finding *finding) { return levels_of(finding, LONGEST_LEVEL); }

/* A drift runs from the middle of one stretch of points to the middle of another. */
Spell spell_of_drift(const Finding *finding) {
    Step step = finding->step;
    guint half = MIN((step.latest - step.earliest) / 2, END_OF_DRIFT / 2);
    step.earliest += half;
    step.latest -= half;
    return levels_of(&(Finding){.series = finding->series, .step = step}, END_OF_DRIFT);
}

double spell_ratio(Spell spell, const Series *series) {
    guint begin = series_index_at(series, spell.begin), earliest = series_index_at(series, spell.earliest);
    guint latest = series_index_at(series, spell.latest), end = series_index_at(series, spell.end);
    if (begin == earliest || latest == end) return NAN;
    return series_median(series, latest, end) / series_median(series, begin, earliest);
}
