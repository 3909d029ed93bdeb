/* Any command that prints results in a format that we read. One launch gives every benchmark a figure. */
#include "base/text.h"
#include "measure/launch.h"

#include <math.h>
#include <unistd.h>

static void explain_unread(const Launch *launch, const GError *cause, GError **error) {
    g_autofree char *excerpt = text_log_excerpt(launch->output->str, launch->output->len);
    lab_fail(error,
             "the program is built on neither <lanelab/bench.h> nor Google Benchmark, and printed no results. "
             "To time it whole, pass --command CMD, or --commands for built programs.\n%s%s%s",
             cause->message, *excerpt ? "\n" : "", excerpt);
}

static Readout *launch_and_read(const Plan *plan, size_t side, Habits *habits, GError **error) {
    g_auto(Launch) launch = {0};
    g_autoptr(GError) ending = NULL;
    g_autoptr(GError) unread = NULL;
    LaunchRequest request = {.argv = plan->sides[side]->program.argv, .kept_fd = STDOUT_FILENO};
    launch_run(plan, side, request, &launch, &ending);
    g_autoptr(Readout) readout = readout_parse("its stdout", launch.output, &unread);
    /* Many harnesses exit with 1 when one benchmark fails. The others still count. */
    if (ending && !(readout && readout->set->notes.failed->len)) {
        g_propagate_error(error, g_steal_pointer(&ending));
        return NULL;
    }
    if (!readout) explain_unread(&launch, unread, error);
    habits->uses_threads |= ending || launch_had_helpers(&launch, NULL);
    return g_steal_pointer(&readout);
}

static Subject *add_subject(Listing *listing, const char *name, Habits habits) {
    Subject *subject = subject_new(name);
    subject->group = result_intern("all");
    subject->details[0] = g_rc_box_dup(sizeof habits, &habits);
    g_ptr_array_add(listing->subjects, subject);
    return subject;
}

/* CPU time would repeat what time says, and a counter that is better neither way cannot be judged. */
static bool is_telling(const Result *result) {
    return result->direction != BETTER_UNKNOWN && !g_str_equal(result->metric, METRIC_CPU_TIME);
}

static bool list(const Plan *plan, size_t side, Listing *listing, GError **error) {
    Habits habits = {0};
    g_autoptr(Readout) readout = launch_and_read(plan, side, &habits, error);
    if (!readout) return plan_blame(plan, side, error);
    const ResultSet *set = readout->set;
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < set->results->len; i++)
        if (is_telling(set->results->pdata[i])) g_hash_table_add(told, ((Result *)set->results->pdata[i])->name);
    for (guint i = 0; i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        if (is_telling(result) || !g_hash_table_contains(told, result->name))
            subject_describe(add_subject(listing, result->name, habits), result);
    }
    const GPtrArray *remarks[] = {set->notes.failed, set->notes.skipped};
    for (size_t kind = 0; kind < G_N_ELEMENTS(remarks); kind++)
        for (guint i = 0; i < remarks[kind]->len; i++)
            add_subject(listing, ((const Remark *)remarks[kind]->pdata[i])->name, habits);
    return true;
}

typedef struct {
    Readout *readouts[MOST_SIDES];
    Habits habits;
} Round;

static bool read_side(const Plan *plan, size_t side, gpointer data, GError **error) {
    Round *round = data;
    return (round->readouts[side] = launch_and_read(plan, side, &round->habits, error)) != NULL;
}

static bool note_side(Subject *subject, const Readout *readout, size_t side, Restart *restart, GError **error) {
    const Result *result = readout_find(readout, subject->name, subject->metric, error);
    if (!result) return false;
    if (g_strcmp0(result->unit, subject->unit) != 0)
        return lab_fail(error, "its %s changed from %s to %s", subject->metric, subject->unit, result->unit);
    bool is_time = g_str_equal(subject->metric, METRIC_TIME);
    const Result *cpu = is_time ? readout_find(readout, subject->name, METRIC_CPU_TIME, NULL) : NULL;
    double figure = result_value(result), cpu_ns = cpu ? result_value(cpu) : NAN;
    restart_note(restart, side, TIME_BY_CALLER, figure, figure);
    restart_note(restart, side, TIME_BY_CPU, cpu_ns, cpu_ns);
    return true;
}

static void note_round(const Plan *plan, const Round *round, Subject *subject) {
    Restart restart = {.callers_clock = true};
    for (size_t side = 0; side < plan->side_count; side++) {
        if (note_side(subject, round->readouts[side], side, &restart, &subject->error)) continue;
        plan_blame(plan, side, &subject->error);
        return;
    }
    g_array_append_val(subject->restarts, restart);
}

static bool sample(const Plan *plan, Group group, GError **error) {
    const Habits *a = group.members[0]->details[0], *b = group.members[0]->details[plan->side_count - 1];
    Round round = {0};
    bool ran = launch_each_side(plan, !a->uses_threads && !b->uses_threads, read_side, &round, error);
    for (size_t i = 0; ran && i < group.count; i++) note_round(plan, &round, group.members[i]);
    for (size_t side = 0; side < MOST_SIDES; side++) g_clear_pointer(&round.readouts[side], readout_free);
    return ran;
}

const Driver results_driver = {
    .title = "a program that prints results", .usual_seconds = LAUNCHES_USUAL_SECONDS, .list = list, .sample = sample};
