#include "report/ratios.h"

#include "results/records.h"

#include <harness/units.h>

/* From this factor on, a change reads better as so many times than as a percentage. */
static const double large_factor = 1.5;

Tone verdict_tone(Verdict verdict) {
    static const Tone tones[VERDICT_COUNT] = {
        [VERDICT_SLOWER] = TONE_BAD, [VERDICT_FASTER] = TONE_GOOD, [VERDICT_INCONCLUSIVE] = TONE_DOUBT};
    return tones[verdict];
}

double ratio_factor(Ratio ratio) {
    if (isnan(ratio.estimate)) return 1;
    return ratio.estimate > 0 ? fmax(ratio.estimate, 1 / ratio.estimate) : INFINITY;
}

void say_change(Block *block, Ratio ratio, Verdict verdict) {
    Tone tone = verdict_tone(verdict);
    if (!isfinite(ratio.estimate))
        block_say(block, tone, "%s", isnan(ratio.estimate) ? "unavailable" : "from 0");
    else if (fabs(ratio.estimate) >= 1000 || (ratio.estimate > 0 && ratio.estimate < 0.001))
        block_say(block, tone, "%.3gx", ratio.estimate);
    else
        block_say(block, tone, "%+.*f%%", ratio.estimate < 2,
                  fabs(ratio.estimate - 1) < 0.0005 ? 0 : 100 * (ratio.estimate - 1));
}

/* A wide interval is lopsided, unless whole percents cannot show that, as after a gain of 97%. */
void say_interval(Block *block, Ratio ratio) {
    if (isnan(ratio.low) || isnan(ratio.high) || !isfinite(ratio.estimate))
        block_say(block, TONE_QUIET, "%s", "");
    else if (ratio.high > 100 * fmax(ratio.estimate, 1))
        block_say(block, TONE_QUIET, "unbounded");
    else if (ratio.high - ratio.low > 0.02 && ratio.high > 1.2 * ratio.low && ratio.high < 1000)
        block_say(block, TONE_QUIET, "%+.0f%% to %+.0f%%", 100 * (ratio.low - 1), 100 * (ratio.high - 1));
    else if (ratio.high >= 1000)
        block_say(block, TONE_QUIET, "%.3gx to %.3gx", ratio.low, ratio.high);
    else
        block_say(block, TONE_QUIET, "%s", units_margin((ratio.high - ratio.low) / 2).text);
}

void say_verdict(Block *block, Ratio ratio, Verdict verdict) {
    double factor = ratio_factor(ratio);
    if (factor >= large_factor && factor < 1e6 && verdict_is_change(verdict))
        block_say(block, verdict_tone(verdict), "%.*fx %s", units_decimals(factor), factor, verdict_name(verdict));
    else
        block_say(block, verdict_tone(verdict), "%s", isnan(ratio.low) ? "cannot judge" : verdict_name(verdict));
}

void say_size_and_verdict(Block *line, Ratio ratio, Verdict verdict) {
    if (ratio_factor(ratio) < large_factor)
        block_say(line, verdict_tone(verdict), "%.1f%% ", 100 * fabs(ratio.estimate - 1));
    say_verdict(line, ratio, verdict);
}

Scale scale_new(double threshold) { return (Scale){log1p(threshold), fmax(2.2 * log1p(threshold), 0.022)}; }

/* One very wide interval runs off the edge, and does not shrink the rest. */
void scale_include(Scale *scale, Ratio ratio) {
    double centre = fabs(log(ratio.estimate)), end = fmax(fabs(log(ratio.low)), fabs(log(ratio.high)));
    if (isfinite(centre)) scale->extent = fmax(scale->extent, fmax(centre, fmin(isnan(end) ? 0 : end, centre + 0.1)));
}

static double log_or_edge(double ratio) { return ratio < 0 ? -INFINITY : log(ratio); }

void draw_interval(Block *table, Scale scale, Ratio ratio, Verdict verdict) {
    Plot plot = {PLOT_INTERVAL, .interval = {log_or_edge(ratio.low), log_or_edge(ratio.estimate),
                                             log_or_edge(ratio.high), scale.threshold, scale.extent}};
    block_say(table, verdict_tone(verdict), "%s", "");
    if (!isnan(ratio.estimate)) block_draw(table, plot);
}

void record_ratio(json_object *record, Ratio ratio, Verdict verdict) {
    record_figure(record, "ratio", ratio.estimate);
    record_figure(record, "ratio_low", ratio.low);
    record_figure(record, "ratio_high", ratio.high);
    record_text(record, "verdict", verdict_name(verdict));
}
