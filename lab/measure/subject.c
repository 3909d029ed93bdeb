#include "measure/subject.h"

Subject *subject_new(const char *name) {
    Subject *subject = g_new0(Subject, 1);
    subject->name = g_strdup(name);
    subject->output = OUTPUT_UNCHECKED;
    subject->restarts = g_array_new(FALSE, FALSE, sizeof(Restart));
    return subject;
}

void subject_free(gpointer data) {
    Subject *subject = data;
    g_free(subject->name);
    g_free(subject->output_detail);
    g_clear_error(&subject->error);
    g_array_unref(subject->restarts);
    g_free(subject);
}

/* Exactly one turn in a fresh process, so that the output does not depend on how fast a side is. */
static Output *run_one_turn(Subject *subject, const Plan *plan, size_t side, GError **error) {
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
    subject->has_own_clock[side] = batch.caller_ns >= 0;
    return g_steal_pointer(&output);
}

/* A difference that a side also has with itself is the benchmark's doing, and the reader should know. */
static bool note_if_unrepeatable(Subject *subject, const Plan *plan, size_t side, const Output *first, GError **error) {
    g_autoptr(Output) second = run_one_turn(subject, plan, side, error);
    g_autofree char *difference = NULL;
    if (second && output_compare(first, second, &difference) == OUTPUT_DIFFERENT) {
        g_autofree char *detail = subject->output_detail;
        subject->output_detail = g_strdup_printf("%s; %c also differs from run to run", detail, "AB"[side]);
    }
    return second != NULL;
}

static bool check_outputs(Subject *subject, const Plan *plan, GError **error) {
    g_autoptr(Output) a = run_one_turn(subject, plan, 0, error);
    if (!a || plan->side_count == 1) return a != NULL;
    g_autoptr(Output) b = run_one_turn(subject, plan, 1, error);
    if (!b) return false;
    if (subject->has_own_clock[0] != subject->has_own_clock[1])
        return lab_fail(error, "only %c calls lane_bench_time, so the sides' times cannot be compared",
                        "AB"[subject->has_own_clock[1]]);
    subject->output = output_compare(a, b, &subject->output_detail);
    return subject->output != OUTPUT_DIFFERENT ||
           (note_if_unrepeatable(subject, plan, 0, a, error) && note_if_unrepeatable(subject, plan, 1, b, error));
}

void subject_advance(Subject *subject, const Plan *plan) {
    gint64 began = g_get_monotonic_time();
    Restart restart;
    if (subject->pace.visits == 0) {
        Trial trial;
        if (check_outputs(subject, plan, &subject->error) &&
            trial_run(plan, subject->name, subject->pace.habits, &trial, &subject->error))
            subject->pace = pace_choose(&trial);
    } else if (restart_run(plan, subject->name, &subject->pace, &restart, &subject->error)) {
        g_array_append_val(subject->restarts, restart);
    }
    subject->seconds += (double)(g_get_monotonic_time() - began) / G_USEC_PER_SEC;
}
