#include "report/finding_records.h"

#include "base/dates.h"
#include "report/finding_parts.h"
#include "report/repro.h"
#include "results/records.h"

static const char *const bare_keys[] = {"series", "index", "earliest", "latest", "kind",  "status",
                                        "before", "after", "ratio",    "noise",  "sharp", NULL};

static const char *const history_keys[] = {"id",
                                           "name",
                                           "metric",
                                           "machine",
                                           "configuration",
                                           "branch",
                                           "kind",
                                           "status",
                                           "base",
                                           "first",
                                           "commit",
                                           "date",
                                           "before",
                                           "after",
                                           "unit",
                                           "ratio",
                                           "noise",
                                           "sharp",
                                           "instructions_before",
                                           "instructions_after",
                                           "recovered_by",
                                           "note",
                                           "command",
                                           NULL};

typedef struct {
    Page page;
    const GPtrArray *chosen;
} Source;

char *commit_date(const Commit *commit) { return commit->hash && commit->date ? date_text(commit->date) : NULL; }

static void record_owned(json_object *record, const char *key, char *text) {
    record_text(record, key, text);
    g_free(text);
}

void record_track(json_object *record, const Track *track) {
    record_text(record, "machine", track->machine);
    record_text(record, "configuration", track->configuration);
    record_text(record, "branch", track->branch);
    record_flag(record, "paired", track->paired);
}

static void record_place(json_object *record, const Finding *finding) {
    const Series *series = finding->series;
    const Commit *likeliest = series_commit(series, finding->step.index);
    if (!finding->id) {
        record_text(record, "series", series->name);
        record_whole(record, "index", likeliest->date);
        record_whole(record, "earliest", series_commit(series, finding->step.earliest)->date);
        record_whole(record, "latest", finding->first->date);
        return;
    }
    record_text(record, "id", finding->id);
    record_text(record, "name", series->name);
    record_text(record, "family", series->family);
    record_text(record, "metric", series->metric);
    record_text(record, "unit", *series->unit ? series->unit : NULL);
    record_track(record, series->track);
    record_text(record, "base", finding->base->hash);
    record_text(record, "first", finding->first->hash);
    record_text(record, "commit", likeliest->hash);
    record_text(record, "subject", likeliest->subject);
    record_owned(record, "date", commit_date(likeliest));
}

static void record_standing(json_object *record, const Page *page, const Finding *finding) {
    record_text(record, "note", finding->note);
    record_figure(record, "instructions_before", finding->instructions[0]);
    record_figure(record, "instructions_after", finding->instructions[1]);
    record_text(record, "recovered_by", finding->recovery ? finding->recovery->id : NULL);
    record_text(record, "undoes", finding->undoes ? finding->undoes->id : NULL);
    record_text(record, "shift", finding->shift ? finding->shift->first->hash : NULL);
    record_owned(record, "command", finding_command(finding));
    if (page->view.writer != write_json) return;
    record_texts(record, "echoes", finding->echoes);
    record_owned(record, "diff", link_to_diff(page->links, finding->base, finding->first));
    record_owned(record, "source", link_to_source(page->links, finding->series));
    record_owned(record, "dashboard", link_to_finding(page->links, finding->id));
}

void record_checks(json_object *record, const Finding *finding, const StepOptions *options) {
    g_autoptr(GArray) checks = finding_checks(finding, options);
    json_object *list = record_list(record, "checks");
    for (guint i = 0; i < checks->len; i++) {
        const Check *check = &g_array_index(checks, Check, i);
        json_object *item = list_add_named(list, check->name);
        record_flag(item, "passed", check->passed);
        record_text(item, "words", check->words);
    }
}

static json_object *make_record(void *data, size_t index) {
    const Source *source = data;
    const Finding *finding = source->chosen->pdata[index];
    const Step *step = &finding->step;
    json_object *record = json_object_new_object();
    record_place(record, finding);
    record_text(record, "kind", finding_kind_name(finding->kind));
    record_text(record, "status", status_name(finding->status));
    record_flag(record, "open", finding_is_open(finding));
    record_figure(record, "before", step->before);
    record_figure(record, "after", step->after);
    record_figure(record, "ratio", finding_ratio(finding));
    record_figure(record, "noise", step->noise);
    record_flag(record, "sharp", step->sharp);
    record_whole(record, "points_before", step->index - step->begin);
    record_whole(record, "points_after", step->end - step->index);
    if (finding->id) record_standing(record, &source->page, finding);
    if (source->page.view.writer == write_json) record_checks(record, finding, &source->page.findings->options);
    return record;
}

static void record_shifts(json_object *list, const GPtrArray *shifts) {
    for (guint i = 0; i < shifts->len; i++) {
        const Shift *shift = shifts->pdata[i];
        json_object *record = list_add_record(list);
        record_track(record, shift->track);
        record_text(record, "base", shift->base->hash);
        record_text(record, "first", shift->first->hash);
        record_whole(record, "families_moved", shift->moved);
        record_whole(record, "families", shift->measured);
        record_figure(record, "ratio", shift->ratio);
        record_text(record, "cause", cause_name(shift->cause));
        record_text(record, "evidence", shift->evidence);
        record_owned(record, "command", shift_command(shift));
    }
}

static void record_tracks(json_object *list, const GPtrArray *tracks) {
    for (guint i = 0; i < tracks->len; i++) {
        const Track *track = tracks->pdata[i];
        json_object *record = list_add_record(list);
        record_track(record, track);
        record_text(record, "system", track->system);
        record_text(record, "architecture", track->architecture);
        record_context(record_object(record, "context"), &track->context);
        record_whole(record, "series", track->series->len);
        record_whole(record, "commits", track->commits->len);
    }
}

void page_add_records(const Page *page, const GPtrArray *chosen) {
    const Findings *findings = page->findings;
    json_object *data = page->report->data;
    bool bare = findings_are_bare(findings);
    guint open = findings_count_open(findings->findings);
    page->report->row_keys = bare ? bare_keys : history_keys;
    record_figure(data, "lanelab", RESULTS_VERSION);
    record_whole(data, "open", open);
    record_text(data, "rule", step_rule_name(findings->options.rule));
    Source source = {*page, chosen};
    report_stream(page->report, "findings",
                  (RecordSource){make_record, g_memdup2(&source, sizeof source), chosen->len, g_free});
    if (!bare) record_shifts(record_list(data, "shifts"), findings->shifts);
    if (!bare) record_tracks(record_list(data, "tracks"), findings->timeline->tracks);
    record_texts(data, "warnings", findings->warnings);
}
