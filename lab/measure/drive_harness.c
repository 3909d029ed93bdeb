/* Programs on <lanelab/bench.h>, which stay alive and take turns by the batch. */
#include "measure/driver.h"

static bool list(const Plan *plan, size_t side, Listing *listing, GError **error) {
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Worker) worker = worker_start(plan, side, error);
    if (!worker || !worker_list(worker, names, listing->objects, &listing->context, error)) return false;
    for (guint i = 0; i < names->len; i++) g_ptr_array_add(listing->subjects, subject_new(names->pdata[i]));
    return true;
}

/* Exactly one turn in a fresh process, so that the output does not depend on how fast a side is. */
static Output *run_one_turn(Subject *subject, const Plan *plan, size_t side, bool *own_clock, GError **error) {
    bool paired = plan->side_count > 1;
    g_autoptr(Output) output = output_new();
    g_autoptr(Worker) worker = worker_start(plan, side, error);
    protocol_start start = {.send_output = paired, .measure_copy = !paired};
    protocol_batch batch;
    if (!worker || !worker_set_up(worker, subject->name, start, output, error) ||
        !worker_run(worker, (protocol_request){.turns = 1}, &batch, error) ||
        !worker_finish(worker, &subject->work, error))
        return NULL;
    habits_note(&subject->pace.habits, &batch);
    if (own_clock) *own_clock = batch.caller_ns >= 0;
    return g_steal_pointer(&output);
}

/* A difference that a side also has with itself is the benchmark's doing, and the reader should know. */
static bool note_if_unrepeatable(Subject *subject, const Plan *plan, size_t side, const Output *first, GError **error) {
    g_autoptr(Output) second = run_one_turn(subject, plan, side, NULL, error);
    g_autofree char *difference = NULL;
    if (second && output_compare(first, second, &difference) == OUTPUT_DIFFERENT) {
        g_autofree char *detail = subject->output_detail;
        subject->output_detail = g_strdup_printf("%s; %c also differs from run to run", detail, "AB"[side]);
    }
    return second != NULL;
}

static bool check_outputs(Subject *subject, const Plan *plan, GError **error) {
    bool own_clock[MOST_SIDES];
    g_autoptr(Output) a = run_one_turn(subject, plan, 0, &own_clock[0], error);
    if (!a || plan->side_count == 1) return a != NULL;
    g_autoptr(Output) b = run_one_turn(subject, plan, 1, &own_clock[1], error);
    if (!b) return false;
    if (own_clock[0] != own_clock[1])
        return lab_fail(error, "only %c calls lane_bench_time, so the sides' times cannot be compared",
                        "AB"[own_clock[1]]);
    subject->output = output_compare(a, b, &subject->output_detail);
    return subject->output != OUTPUT_DIFFERENT ||
           (note_if_unrepeatable(subject, plan, 0, a, error) && note_if_unrepeatable(subject, plan, 1, b, error));
}

static bool prepare(const Plan *plan, Group group, GError **error) {
    Subject *subject = group.members[0];
    Trial trial;
    if (!check_outputs(subject, plan, error) || !trial_run(plan, subject->name, subject->pace.habits, &trial, error))
        return false;
    subject->pace = pace_choose(&trial);
    return true;
}

static bool sample(const Plan *plan, Group group, GError **error) {
    Subject *subject = group.members[0];
    Restart restart;
    if (!restart_run(plan, subject->name, &subject->pace, &restart, error)) return false;
    g_array_append_val(subject->restarts, restart);
    return true;
}

const Driver harness_driver = {.title = "a program on <lanelab/bench.h>",
                               .usual_seconds = 0.9,
                               .how_to_define = "LANE_BENCH",
                               .how_to_keep = "lane_keep and lane_hide",
                               .list = list,
                               .prepare = prepare,
                               .sample = sample};
