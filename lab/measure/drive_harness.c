/* Programs on <lanelab/bench.h>, which stay alive and take turns by the batch. */
#include "measure/driver.h"

#include <string.h>

static bool list_program(const Plan *plan, size_t side, const char *executable, Listing *listing, GError **error) {
    Plan at_home = plan_at(plan, (Home){{result_intern(executable), result_intern(executable)}, NULL});
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(Worker) worker = worker_start(&at_home, side, error);
    if (!worker || !worker_list(worker, names, listing->objects, &listing->context, error)) return false;
    for (guint i = 0; i < names->len; i++) g_ptr_array_add(listing->subjects, subject_in(executable, names->pdata[i]));
    return true;
}

/* A program knows its benchmarks by their own names, so it is also asked for what a filter for "program:name" takes. */
static char **widened_filters(char *const *filters, char *const *executables) {
    g_autoptr(GStrvBuilder) widened = g_strv_builder_new();
    for (; filters && *filters; filters++) {
        const char *glob = *filters;
        size_t plain = strcspn(glob, "*?[\\");
        g_strv_builder_add(widened, glob);
        for (char *const *executable = executables; *executable; executable++) {
            g_autofree char *prefix = g_strconcat(strrchr(*executable, '/') + 1, ":", NULL);
            if (g_str_has_prefix(glob, prefix))
                g_strv_builder_add(widened, glob + strlen(prefix));
            else if (glob[plain] && strncmp(glob, prefix, plain) == 0)
                g_strv_builder_add(widened, "*");
        }
    }
    return g_strv_builder_end(widened);
}

static gboolean has_axis(gconstpointer subject, gconstpointer setting) {
    return name_has_axis(((const Subject *)subject)->name, setting);
}

/* Those of the plan's axes that the program has, which are also added to `found`. */
static char **axes_of(const Plan *plan, size_t side, const char *executable, GHashTable *found, GError **error) {
    g_autoptr(GStrvBuilder) axes = g_strv_builder_new();
    g_autoptr(GPtrArray) subjects = g_ptr_array_new_with_free_func(subject_free);
    g_autoptr(GPtrArray) objects = g_ptr_array_new_with_free_func(g_free);
    Listing listing = {.subjects = subjects, .objects = objects};
    Plan plain = *plan;
    plain.axes = NULL;
    plain.filters = (char *[]){(char *)"*", NULL};
    bool listed = !plan->axes || list_program(&plain, side, executable, &listing, error);
    context_clear(&listing.context);
    for (char **axis = plan->axes; axis && *axis; axis++) {
        if (!g_ptr_array_find_with_equal_func(subjects, *axis, has_axis, NULL)) continue;
        g_strv_builder_add(axes, *axis);
        g_hash_table_add(found, *axis);
    }
    return listed ? g_strv_builder_end(axes) : NULL;
}

static bool list(const Plan *plan, size_t side, Listing *listing, GError **error) {
    char *const *executables = plan->sides[side]->program.executables;
    if (!executables[1]) return list_program(plan, side, executables[0], listing, error);
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_auto(GStrv) filters = widened_filters(plan->filters, executables);
    for (char *const *executable = executables; *executable; executable++) {
        g_auto(GStrv) axes = axes_of(plan, side, *executable, found, error);
        Plan own = *plan;
        own.filters = filters;
        own.axes = axes;
        if (axes && list_program(&own, side, *executable, listing, error)) continue;
        g_prefix_error(error, "%s: ", strrchr(*executable, '/') + 1);
        return false;
    }
    for (char **axis = plan->axes; axis && *axis; axis++)
        if (!g_hash_table_contains(found, *axis)) {
            lab_fail(error, "--axis %s: no benchmark has an axis of that name", *axis);
            return plan_blame(plan, side, error);
        }
    subjects_qualify_shared_names(listing->subjects);
    return true;
}

/* Exactly one turn in a fresh process, so that the output does not depend on how fast a side is. */
static Output *run_one_turn(Subject *subject, const Plan *plan, size_t side, bool *own_clock, GError **error) {
    bool paired = plan->side_count > 1;
    g_autoptr(Output) output = output_new();
    g_autoptr(Worker) worker = worker_start(plan, side, error);
    protocol_start start = {.send_output = paired, .measure_copy = !paired};
    protocol_batch batch;
    if (!worker || !worker_set_up(worker, subject->home.name, start, output, error) ||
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
    Plan at_home = plan_at(plan, subject->home);
    Trial trial;
    if (!check_outputs(subject, &at_home, error) ||
        !trial_run(&at_home, subject->home.name, subject->pace.habits, &trial, error))
        return false;
    subject->pace = pace_choose(&trial);
    return true;
}

static bool sample(const Plan *plan, Group group, GError **error) {
    Subject *subject = group.members[0];
    Plan at_home = plan_at(plan, subject->home);
    Restart restart;
    if (!restart_run(&at_home, subject->home.name, &subject->pace, &restart, error)) return false;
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
