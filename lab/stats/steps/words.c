/* The robust rule's checks, in words. */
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

static void add_size(GArray *checks, const Step *step) {
    const char *verb = step->after > step->before ? "rose" : "fell";
    double least = 100 * step->evidence.least_change;
    g_autofree char *rule = least < 1e-6 ? g_strdup("any change counts here")
                                         : g_strdup_printf("the least change that counts here is %.2g%%", least);
    if (step->before == 0)
        checks_add(checks, "size", true, "The level %s from zero; %s.", verb, rule);
    else
        checks_add(checks, "size", true, "The level %s by %.*f%%; %s.", verb,
                   (int)CLAMP(-floor(log10(fabs(step->after / step->before - 1))), 0, 12),
                   100 * fabs(step->after / step->before - 1), rule);
}

static void add_noise(GArray *checks, const Step *step) {
    const StepEvidence *evidence = &step->evidence;
    if (isinf(evidence->strength)) {
        checks_add(checks, "noise", true, "There is no noise: the points at each level are equal.");
        return;
    }
    g_autofree char *memory =
        evidence->memory < 1.5
            ? g_strdup("")
            : g_strdup_printf(", and %.1f in a row are worth one independent point", evidence->memory);
    bool strong = evidence->strength >= LEAST_STRENGTH;
    checks_add(checks, "noise", strong,
               "Points scatter by %.2g%%%s. The change is %.1f standard errors; %g are needed.", 100 * step->noise,
               memory, evidence->strength, LEAST_STRENGTH);
    if (strong) return;
    checks_add(checks, "jump", true,
               "The level wanders, but this jump is %.1f times the largest other one nearby; %g times is enough.",
               lesser(evidence->prominence, 1000), LEAST_PROMINENCE);
}

void robust_explain(const double *values, const Step *step, double least_change G_GNUC_UNUSED, GArray *checks) {
    add_size(checks, step);
    if (step->evidence.drift) {
        checks_add(checks, "noise", true,
                   "The level crept by %.1f times the scatter about its ramp (%.2g%%); %g are needed.",
                   lesser(step->evidence.strength, 1000), 100 * step->noise, LEAST_DRIFT_STRENGTH);
        checks_add_edge(checks, step);
        return;
    }
    add_noise(checks, step);
    guint agreeing = 0;
    for (guint i = step->index; i < step->end; i++)
        agreeing += fabs(values[i] - step->after) < fabs(values[i] - step->before);
    checks_add(
        checks, "lasting", true,
        "It is no spike: %u of the %u points since are nearer the new level than the old one, which held for %u.",
        agreeing, step->end - step->index, step->index - step->begin);
    checks_add(
        checks, "habit", true,
        "It is no second mode: nearby, the series made %u other such trip%s and came back; %g would make it a habit.",
        step->evidence.visits, step->evidence.visits == 1 ? "" : "s", MOST_VISITS + 1.0);
    checks_add_edge(checks, step);
}
