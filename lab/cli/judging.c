#include "cli/judging.h"

#include "report/of_comparison.h"

#include <math.h>

void judging_accept_options(Judging *judging, Invocation *invocation) {
    const GOptionEntry entries[] = {
        TEXT_OPTION("threshold", &judging->threshold, "The smallest change that matters (1)", "PERCENT"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    judging_accept_report_options(judging, invocation);
}

void judging_accept_report_options(Judging *judging, Invocation *invocation) {
    const GOptionEntry entries[] = {
        FLAG_OPTION("strict", &judging->strict, "Exit 1 on an inconclusive benchmark too"),
        LIST_OPTION("by", &judging->by, "Sum up by an axis's values, or by family; may be repeated", "AXIS"),
        FLAG_OPTION("all", &judging->every_row, "List every benchmark, however many there are"), G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
}

void judging_clear(Judging *judging) {
    g_free(judging->threshold);
    g_strfreev(judging->by);
}

Outcome judging_conclude(const Judging *judging, const Comparison *comparison, Report *ending,
                         const Destination *destination, Progress *progress, GError **error) {
    g_autoptr(Overview) overview = overview_of(comparison, judging->by, error);
    bool sound = overview != NULL, took_time = isfinite(comparison->notes.seconds);
    if (!sound && !took_time) return OUTCOME_TROUBLE;
    if (!sound) overview = overview_of(comparison, NULL, NULL); /* a mistyped axis must not lose a measurement */

    g_autoptr(Report) report = report_comparison(comparison, overview, judging->every_row);
    if (ending) report_append(report, ending);
    bool written = destination_write(destination, report, comparison->notes.warnings, progress, sound ? error : NULL);
    if (!written || !sound || comparison_is_incomplete(comparison)) return OUTCOME_TROUBLE;
    return comparison_has_finding(comparison, judging->strict) ? OUTCOME_FOUND : OUTCOME_CLEAN;
}
