#include "report/caveats.h"

#include "compare/unpaired.h"
#include "results/records.h"

typedef struct {
    size_t bases[BASIS_COUNT], roles[ROLE_COUNT], noisy, neutral_moves;
} Census;

static Census take_census(const GPtrArray *changes) {
    Census census = {0};
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        census.roles[change->role]++;
        if (change->role == ROLE_ECHO) continue;
        census.bases[change->basis]++;
        census.neutral_moves += change->role == ROLE_NEUTRAL && change->moved;
        bool unpaired = change->basis != BASIS_PAIRS && change->basis != BASIS_NONE;
        census.noisy += unpaired && change->role == ROLE_JUDGED && change->verdict == VERDICT_INCONCLUSIVE;
    }
    return census;
}

G_GNUC_PRINTF(3, 4) static void add_caveat(Report *report, json_object *list, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    Block *line = report_add(report, BLOCK_LINE);
    line->continues = json_object_array_length(list) > 0;
    block_say(line, TONE_QUIET, "%s", text);
    list_add_text(list, text);
}

static void add_drift(Report *report, json_object *list, const Census *census) {
    const char *cause = census->bases[BASIS_BATCHES] || census->bases[BASIS_SUMMARY]
                            ? "Samples from one process understate run-to-run noise"
                            : "The two sides ran at different times, and machines drift";
    add_caveat(report, list, "%s, so no interval is under ±%g%%, and up to %g%% (%g%% if noisy) is put down to drift.",
               cause, 100 * LEAST_DRIFT, 100 * USUAL_DRIFT, 100 * MOST_DRIFT);
}

void report_add_caveats(Report *report, const Comparison *comparison) {
    json_object *list = record_list(report->data, "notes");
    Census census = take_census(comparison->changes);
    if (census.bases[BASIS_NONE])
        add_caveat(report, list,
                   "Cannot judge %zu, for want of samples or a stated spread. Repeat the runs, as with "
                   "--benchmark_repetitions=10 or -count=10.",
                   census.bases[BASIS_NONE]);
    if (comparison->rule == RULE_NOISE)
        add_caveat(report, list,
                   "By nvbench's rule, a change is whatever exceeds the smaller of the two sides' noise. "
                   "That is no confidence interval.");
    else if (census.bases[BASIS_RESTARTS] || census.bases[BASIS_BATCHES] || census.bases[BASIS_SUMMARY])
        add_drift(report, list, &census);
    if (census.noisy)
        add_caveat(report, list,
                   "Inconclusive means too noisy to call at a %g%% threshold. Raise --threshold, or let "
                   "lanelab ab run the two sides in turns.",
                   100 * comparison->threshold);
    if (census.neutral_moves)
        add_caveat(report, list,
                   "A counter that is not known to be better higher or lower is called changed, and fails no gate.");
    if (census.roles[ROLE_ECHO])
        add_caveat(
            report, list,
            "Rates and other clocks that only repeat a benchmark's time (%zu) are not counted; JSON and CSV have them.",
            census.roles[ROLE_ECHO]);
}
