#include "results/finding.h"

#include "stats/summary.h"

#include <math.h>

Findings *findings_new(Timeline *timeline, const StepOptions *options) {
    Findings *findings = g_new(Findings, 1);
    *findings = (Findings){.timeline = timeline,
                           .findings = g_ptr_array_new_with_free_func((GDestroyNotify)finding_free),
                           .shifts = g_ptr_array_new_with_free_func(g_free),
                           .options = *options,
                           .warnings = g_ptr_array_new_with_free_func(g_free)};
    return findings;
}

void findings_free(Findings *findings) {
    g_ptr_array_unref(findings->findings);
    g_ptr_array_unref(findings->shifts);
    g_ptr_array_unref(findings->warnings);
    timeline_free(findings->timeline);
    g_free(findings);
}

Finding *finding_new(const Series *series, Step step) {
    Finding *finding = g_new(Finding, 1);
    bool worse = (step.after > step.before) == (series->direction == BETTER_LOWER);
    *finding = (Finding){
        .series = series, .kind = worse ? FINDING_REGRESSION : FINDING_IMPROVEMENT, .instructions = {NAN, NAN}};
    if (series->direction == BETTER_UNKNOWN) finding->kind = FINDING_CHANGE;
    finding_set_step(finding, step);
    return finding;
}

void finding_free(Finding *finding) {
    if (!finding) return;
    g_clear_pointer(&finding->echoes, g_ptr_array_unref);
    g_free(finding->id);
    g_free(finding->note);
    g_free(finding);
}

void finding_set_step(Finding *finding, Step step) {
    finding->step = step;
    finding->base = series_commit(finding->series, step.earliest - 1);
    finding->first = series_commit(finding->series, step.latest);
}

void finding_take_mark(Finding *finding, Status mark, const char *note) {
    bool recovered = finding->recovery || finding->status == STATUS_RECOVERED;
    finding->status =
        mark == STATUS_NEW && finding->shift && finding->shift->cause != CAUSE_CODE ? STATUS_MACHINE : mark;
    if (recovered && finding_is_open(finding)) finding->status = STATUS_RECOVERED;
    if (!note) return;
    g_free(finding->note);
    finding->note = *note ? g_strdup(note) : NULL;
}

const char *finding_kind_name(FindingKind kind) {
    static const char *const names[FINDING_KIND_COUNT] = {"regression", "improvement", "change"};
    return names[kind];
}

const char *status_name(Status status) {
    static const char *const names[STATUS_COUNT] = {"new",   "confirmed", "expected", "noise",
                                                    "fixed", "recovered", "machine"};
    return names[status];
}

const char *cause_name(Cause cause) {
    return cause == CAUSE_MACHINE ? "machine" : cause == CAUSE_CODE ? "code" : "unknown";
}

Status mark_named(const char *name) {
    for (Status status = STATUS_NEW; status <= STATUS_FIXED; status++)
        if (!g_ascii_strcasecmp(name, status_name(status))) return status;
    return STATUS_COUNT;
}

double finding_ratio(const Finding *finding) { return finding->step.after / finding->step.before; }

double finding_size(const Finding *finding) {
    double ratio = finding_ratio(finding);
    return ratio > 0 ? fabs(log(ratio)) : INFINITY;
}

bool finding_is_vague(const Finding *finding) {
    enum { WIDEST_RANGE = 20 };
    return finding->step.latest - finding->step.earliest >= WIDEST_RANGE;
}

bool finding_suspects(const Finding *finding, const Commit *commit) {
    enum { NEAR = 4 };
    const Step *step = &finding->step;
    guint earliest = MAX(step->earliest, step->index - MIN(step->index, NEAR));
    return commit > series_commit(finding->series, earliest - 1) &&
           commit <= series_commit(finding->series, MIN(step->latest, step->index + NEAR));
}

GArray *finding_checks(const Finding *finding, const StepOptions *options) {
    guint count = finding->series->points->len;
    g_autofree double *values = series_values(finding->series, 0, count);
    return steps_explain(values, count, &finding->step, options);
}

bool finding_is_open(const Finding *finding) {
    bool unexplained = finding->status == STATUS_MACHINE && finding->shift->cause == CAUSE_UNKNOWN;
    return finding->kind == FINDING_REGRESSION &&
           (finding->status == STATUS_NEW || finding->status == STATUS_CONFIRMED || unexplained);
}

guint commit_position(const Track *track, const Commit *commit) {
    return (guint)(commit - &g_array_index(track->commits, Commit, 0));
}

guint series_index_at(const Series *series, guint position) {
    guint low = 0, high = series->points->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(series->points, Point, middle).position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

double *series_values(const Series *series, guint begin, guint end) {
    double *values = g_new(double, end - begin);
    for (guint i = begin; i < end; i++) values[i - begin] = g_array_index(series->points, Point, i).value;
    return values;
}

double series_median(const Series *series, guint begin, guint end) {
    g_autofree double *values = series_values(series, begin, end);
    return stats_median(values, end - begin);
}

guint findings_count_open(const GPtrArray *findings) {
    guint open = 0;
    for (guint i = 0; i < findings->len; i++) open += finding_is_open(findings->pdata[i]);
    return open;
}
