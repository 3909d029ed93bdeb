/* The robust rule's checks, in words. */
#include "base/text.h"
#include "stats/steps/rules.h"
#include "stats/steps/weigh.h"

#include <math.h>

void checks_add(GArray *checks, const char *name, bool passed, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Check check = {name, passed, g_strdup_vprintf(format, arguments)};
    va_end(arguments);
    g_array_append_val(checks, check);
}

void checks_add_edge(GArray *checks, const Step *step) {
    guint places = step->latest - step->earliest + 1;
    if (!step->sharp)
        checks_add(checks, "edge", false, "The change is gradual: a ramp over about %u points fits better than a jump.",
                   places);
    else if (places > 1)
        checks_add(checks, "edge", true,
                   "One jump fits as well as any ramp, but the noise allows it at any of %u points.", places);
    else
        checks_add(checks, "edge", true, "The change is one jump between two points, and no other place fits.");
}

/* Enough for two digits, without an exponent. */
static int decimals(double percent) { return (int)CLAMP(1 - floor(log10(percent)), 1, 12); }

static void add_size(GArray *checks, const Step *step) {
    const char *verb = step->after > step->before ? "rose" : "fell";
    double least = 100 * step->evidence.least_change, change = 100 * fabs(step->after / step->before - 1);
    g_autofree char *rule = least < 1e-4 ? g_strdup("any change counts here")
                                         : g_strdup_printf("the least change that counts here is %.3g%%", least);
    if (step->before == 0)
        checks_add(checks, "size", true, "The level %s from zero; %s.", verb, rule);
    else
        checks_add(checks, "size", true, "The level %s by %.*f%%; %s.", verb, decimals(change), change, rule);
}

static void add_noise(GArray *checks, const Step *step) {
    const StepEvidence *evidence = &step->evidence;
    if (isinf(evidence->strength) || step->noise == 0) {
        checks_add(checks, "noise", true, "There is no noise: spikes aside, the points at each level are equal.");
        return;
    }
    g_autofree char *memory =
        evidence->memory < 1.5
            ? g_strdup("")
            : g_strdup_printf(", and %.1f in a row are worth one independent point", evidence->memory);
    bool strong = evidence->strength >= evidence->least_strength;
    double noise = 100 * step->noise;
    checks_add(checks, "noise", strong,
               "Points scatter by %.*f%%%s. The change is %.1f standard errors, against a bar of %g.", decimals(noise),
               noise, memory, floor(10 * evidence->strength) / 10, evidence->least_strength);
    if (strong) return;
    if (evidence->prominence >= LEAST_PROMINENCE)
        checks_add(checks, "wander", true,
                   "The level wanders, but this jump is %.1f times the largest other one nearby; %d times is enough.",
                   lesser(evidence->prominence, 1000), LEAST_PROMINENCE);
    else
        checks_add(
            checks, "wander", true,
            "The level wanders, but this is a huge change of %.1f times one point's scatter; %d times is enough.",
            evidence->separation, LEAST_SEPARATION);
}

static void add_lasting(GArray *checks, const double *values, const Step *step) {
    guint agreeing = 0;
    for (guint i = step->index; i < step->end; i++)
        agreeing += fabs(values[i] - step->after) < fabs(values[i] - step->before);
    checks_add(
        checks, "lasting", true,
        "It is no spike: %u of the %u points from here on are nearer the new level than the old, which held for %u.",
        agreeing, step->end - step->index, step->index - step->begin);
}

static void add_habit(GArray *checks, const StepEvidence *evidence) {
    checks_add(checks, "habit", true,
               "It is no burst or second mode: the series made %u other such trip%s nearby; %u would be a habit.",
               evidence->visits, text_plural(evidence->visits), evidence->most_visits + 1);
}

void robust_explain(const double *values, const Step *step, double least_change G_GNUC_UNUSED, GArray *checks) {
    add_size(checks, step);
    if (step->evidence.drift) {
        checks_add(checks, "drift", true,
                   "The level crept one way: its increments have a t of %.1f, against a bar of %d, or %d for a change "
                   "of over %g%%.",
                   lesser(step->evidence.strength, 1000), LEAST_STEADINESS, LEAST_HUGE_STEADINESS, 100 * HUGE_CHANGE);
    } else {
        add_noise(checks, step);
        add_lasting(checks, values, step);
        add_habit(checks, &step->evidence);
    }
    checks_add_edge(checks, step);
}
