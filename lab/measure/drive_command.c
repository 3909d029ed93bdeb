/* Any command, timed from its start to its end by the wall clock. */
#include "measure/launch.h"

#include <string.h>
#include <unistd.h>

static bool list(const Plan *plan, size_t side, Listing *listing, GError **error) {
    (void)side, (void)error;
    const char *a = plan->sides[0]->program.text, *b = plan->sides[plan->side_count - 1]->program.text;
    Subject *subject = subject_new(g_str_equal(a, b) ? a : "command");
    subject->family = result_intern(subject->name);
    subject->axes = g_array_new(FALSE, FALSE, sizeof(Axis));
    g_ptr_array_add(listing->subjects, subject);
    return true;
}

/* Gives what it printed, if that is to be checked. */
static Output *run_untimed(const Plan *plan, size_t side, Subject *subject, GError **error) {
    g_auto(Launch) launch = {0};
    LaunchRequest request = {.argv = plan->sides[side]->program.argv,
                             .kept_fd = plan->checks_stdout ? STDOUT_FILENO : 0};
    if (!launch_run(plan, side, request, &launch, error)) {
        plan_blame(plan, side, error);
        return NULL;
    }
    subject->pace.habits.uses_threads |= launch_had_helpers(&launch, NULL);
    Output *output = output_new();
    size_t size = launch.output->len;
    if (size) memcpy(output_extend(output, VALUES_BYTES, 0, size), launch.output->str, size);
    return output;
}

/* What differs from run to run, such as a date, says nothing of the other side. */
static bool discount_if_unrepeatable(const Plan *plan, Subject *subject, const Output *first, GError **error) {
    g_autoptr(Output) second = run_untimed(plan, 0, subject, error);
    g_autofree char *difference = NULL;
    if (second && output_compare(first, second, &difference) == OUTPUT_DIFFERENT) {
        subject->output = OUTPUT_UNCHECKED;
        g_free(subject->output_detail);
        subject->output_detail = g_strdup("A's differs from run to run");
    }
    return second != NULL;
}

/* The first launch also fills the file cache. */
static bool prepare(const Plan *plan, Group group, GError **error) {
    Subject *subject = group.members[0];
    g_autoptr(Output) a = run_untimed(plan, 0, subject, error);
    if (!a || plan->side_count == 1) return a != NULL;
    g_autoptr(Output) b = run_untimed(plan, 1, subject, error);
    if (!b || !plan->checks_stdout) return b != NULL;
    if (output_size(a) == 0 && output_size(b) == 0) {
        subject->output_detail = g_strdup("neither side prints anything");
    } else if (output_size(a) == 0 || output_size(b) == 0) {
        subject->output = OUTPUT_DIFFERENT;
        subject->output_detail = g_strdup_printf("only %c prints anything", "AB"[output_size(a) == 0]);
    } else {
        subject->output = output_compare(a, b, &subject->output_detail);
    }
    /* If A is steady and B is not, B has changed. */
    return subject->output != OUTPUT_DIFFERENT || discount_if_unrepeatable(plan, subject, a, error);
}

static bool time_side(const Plan *plan, size_t side, gpointer restart, GError **error) {
    g_auto(Launch) launch = {0};
    if (!launch_run(plan, side, (LaunchRequest){.argv = plan->sides[side]->program.argv}, &launch, error)) return false;
    restart_note(restart, side, TIME_BY_WALL, launch.wall_ns, launch.wall_ns);
    restart_note(restart, side, TIME_BY_CPU, launch.usage.cpu_ns, launch.usage.cpu_ns);
    return true;
}

static bool sample(const Plan *plan, Group group, GError **error) {
    Subject *subject = group.members[0];
    Restart restart = {.habits.blocks = true}; /* as any process may, while it loads */
    if (!launch_each_side(plan, !subject->pace.habits.uses_threads, time_side, &restart, error)) return false;
    g_array_append_val(subject->restarts, restart);
    return true;
}

const Driver command_driver = {.title = "a command timed whole",
                               .usual_seconds = LAUNCHES_USUAL_SECONDS,
                               .list = list,
                               .prepare = prepare,
                               .sample = sample};
