#include "cli/record_range.h"

#include "base/git.h"
#include "base/signals.h"
#include "cli/counting.h"
#include "history/intake.h"
#include "measure/bisect_line.h"
#include "measure/measure.h"
#include "report/of_comparison.h"
#include "report/of_results.h"

#include <string.h>

/* With no `from`, just `to`. */
static bool list_commits(RangeRequest *request, const char *root, const char *from, const char *to, GError **error) {
    g_autofree char *range = from ? g_strconcat(from, "..", to, NULL) : g_strconcat(to, "^!", NULL);
    g_autofree char *listing = git_output(root, error, "rev-list", "--first-parent", "--reverse", range, "--", NULL);
    if (!listing) return false;
    g_auto(GStrv) hashes = g_strsplit(listing, "\n", -1);
    request->commits = g_ptr_array_new();
    for (char **hash = hashes; *hash; hash++) g_ptr_array_add(request->commits, (char *)result_intern(*hash));
    return request->commits->len ||
           lab_fail(error, "--range %s holds no commit; the older end goes first", request->range);
}

bool range_check(RangeRequest *request, GError **error) {
    const char *root = request->measuring->settings->root;
    g_autofree char *range =
        request->is_one_commit ? g_strdup_printf("%s~..%s", request->range, request->range) : g_strdup(request->range);
    g_auto(GStrv) ends = g_strsplit(range, "..", 2);
    if (g_strv_length(ends) != 2 || !*ends[0] || *ends[1] == '.')
        return lab_fail(error, "--range %s: write OLD..NEW, such as v1.0..main or HEAD~20..", request->range);
    if (request->baseline && !request->paired) return lab_fail(error, "--baseline needs --paired");
    g_autofree char *top = git_top(root, error);
    /* A first commit, and the one commit of a shallow clone, have no parent. */
    bool needs_start = !request->is_one_commit || (request->paired && !request->baseline);
    const char *from = NULL;
    if (!top || (needs_start && !(from = line_resolve(root, ends[0], error)))) return false;
    const char *to = line_resolve(root, *ends[1] ? ends[1] : "HEAD", error);
    if (!to) return false;
    request->measuring->plan.sides_may_be_alike = true;
    if (request->paired &&
        !(request->baseline = request->baseline ? line_resolve(root, request->baseline, error) : from))
        return false;
    return list_commits(request, root, from, to, error);
}

static Report *measure_alone(const Plan *plan, Counting *counting, GError **error) {
    g_autoptr(ResultSet) set = measure_side(plan, error);
    if (!set) return NULL;
    counting_take_results(counting, set);
    return report_results(set);
}

static Report *measure_paired(const Plan *plan, Counting *counting, GError **error) {
    g_autoptr(Comparison) comparison = measure_pair(plan, error);
    if (!comparison) return NULL;
    counting_take_changes(counting, comparison);
    g_autoptr(Overview) overview = overview_of(comparison, NULL, NULL);
    return report_comparison(comparison, overview, false);
}

/* It goes through the JSON of `run` or `ab`, so that it is recorded just as their files are. */
static bool measure(const RangeRequest *request, Counting *counting, const char *commit, Recorder *recorder,
                    GError **error) {
    const Plan *plan = &request->measuring->plan;
    g_autoptr(Report) report = (request->paired ? measure_paired : measure_alone)(plan, counting, error);
    if (!report || !counting_report(counting, report, error)) return false;
    g_autoptr(GString) json = g_string_new(NULL);
    g_autofree char *source = g_strdup_printf("commit %.7s", commit);
    write_json(report, json);
    return intake_text(recorder, source, json, error) &&
           (recorder_holds_runs(recorder) || lab_fail(error, "no benchmark gave a result"));
}

/* `trouble` is this commit's alone, and `error` would be every commit's. */
static bool try_commit(const RangeRequest *request, const char *commit, Recorder *recorder, GError **trouble,
                       GError **error) {
    Measuring *measuring = request->measuring;
    g_auto(Counting) counting = {.wanted = request->counts_instructions};
    const char *names[] = {request->baseline, commit, NULL};
    Plan *plan = &measuring->plan;
    for (; plan->side_count > 0; plan->side_count--) g_clear_pointer(&plan->sides[plan->side_count - 1], side_free);
    if (!counting_check(&counting, measuring, error) ||
        !measuring_resolve(measuring, (char *const *)names + !request->paired, error))
        return false;
    if (measuring_build_resolved(measuring, trouble))
        measure(request, &counting, commit, recorder, trouble);
    else if (request->paired && !plan->sides[0]->program.argv && signals_carry_on(NULL))
        return lab_fail(error, "every commit needs the baseline, and --baseline picks another: %s",
                        (*trouble)->message);
    return signals_carry_on(error);
}

/* Commits in a row tend to break alike, so only the first brings its log. */
static void warn_of_skipping(Progress *progress, const char *commit, const char *reason, bool with_log) {
    enum { SHORT_HASH = 7 };
    bool names_it = strncmp(reason, commit, SHORT_HASH) == 0 && reason[SHORT_HASH] == ' ';
    if (names_it) reason += SHORT_HASH;
    g_autofree char *warning = g_strdup_printf("stepping over %.7s%s%.*s", commit, names_it ? ", which" : ": ",
                                               (int)strcspn(reason, with_log ? "" : "\n"), reason);
    progress_warn(progress, warning);
}

bool range_record(const RangeRequest *request, Recorder *recorder, History *history, GError **error) {
    g_autoptr(Inventory) inventory = history_inventory(history, NULL, error);
    if (!inventory) return false;
    Receipt *receipt = recorder_receipt(recorder);
    Progress *progress = request->measuring->plan.progress;
    guint count = request->commits->len, failed = 0;
    for (guint i = 0; i < count; i++) {
        const char *commit = request->commits->pdata[i];
        if (commit == request->baseline) continue;
        if (recorder_would_repeat(recorder, inventory, commit, request->baseline)) {
            receipt->repeated++;
            continue;
        }
        progress_step(progress, "commit %u of %u: %.7s", i + 1, count, commit);
        g_autoptr(GError) trouble = NULL;
        if (!try_commit(request, commit, recorder, &trouble, error)) return false;
        if (!trouble && !recorder_write(recorder, history, error)) return false;
        if (!trouble) continue;
        if (g_error_matches(trouble, LAB_ERROR, LAB_ERROR_NO_ROOM)) return lab_fail(error, "%s", trouble->message);
        warn_of_skipping(progress, commit, trouble->message, failed == 0);
        failed++;
    }
    if (failed) notes_warn(&receipt->notes, "%u of the %u commits could not be built or measured", failed, count);
    return failed < count || lab_fail(error, "no commit of %s could be built and measured", request->range);
}
