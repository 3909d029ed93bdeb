#include "measure/driver.h"

#include "base/signals.h"

static const Driver *const drivers[] = {[PROGRAM_HARNESS] = &harness_driver,
                                        [PROGRAM_GOOGLE] = &google_driver,
                                        [PROGRAM_RESULTS] = &results_driver,
                                        [PROGRAM_COMMAND] = &command_driver};

const Driver *driver_of(const Plan *plan) { return drivers[plan->sides[0]->program.kind]; }

bool driver_check(const Plan *plan, GError **error) {
    const Side *a = plan->sides[0], *b = plan->sides[plan->side_count - 1];
    const char *title = driver_of(plan)->title;
    if (a->program.kind != b->program.kind)
        return lab_fail(error, "%s is %s and %s is %s, so their times cannot be compared", side_label(a), title,
                        side_label(b), drivers[b->program.kind]->title);
    if (a->program.kind != PROGRAM_HARNESS && (plan->axes || plan->cold))
        return lab_fail(error, "%s needs <lanelab/bench.h>, and %s is %s", plan->axes ? "--axis" : "--cold",
                        side_label(a), title);
    return true;
}

static GPtrArray *fellows_of(Subject *subject, const GPtrArray *all) {
    GPtrArray *fellows = g_ptr_array_new();
    if (!subject->group) g_ptr_array_add(fellows, subject);
    for (guint i = 0; subject->group && i < all->len; i++) {
        Subject *other = all->pdata[i];
        if (other->group == subject->group && subject_is_open(other)) g_ptr_array_add(fellows, other);
    }
    return fellows;
}

static void halve(Group group) {
    for (size_t i = 0; i < group.count; i++) subject_regroup(group.members[i], 2 * i >= group.count);
}

/* A sample that Ctrl-Z cut through has the pause in its wall times, and cold caches after it. */
static bool sample_unbroken(const Plan *plan, Group group, GError **error) {
    g_autofree guint *counts = g_new(guint, group.count);
    for (size_t i = 0; i < group.count; i++) counts[i] = group.members[i]->restarts->len;
    gint64 stopped = signals_time_stopped();
    bool done = driver_of(plan)->sample(plan, group, error);
    for (size_t i = 0; signals_time_stopped() != stopped && i < group.count; i++)
        g_array_set_size(group.members[i]->restarts, counts[i]);
    return done;
}

void driver_advance(const Plan *plan, Subject *subject, const GPtrArray *all) {
    const Driver *driver = driver_of(plan);
    gint64 began = signals_time_running();
    g_autoptr(GPtrArray) fellows = fellows_of(subject, all);
    Group group = {(Subject *const *)fellows->pdata, fellows->len};
    g_autoptr(GError) trouble = NULL;
    bool has_run = subject->prepared;
    bool done = (has_run || !driver->prepare ? sample_unbroken : driver->prepare)(plan, group, &trouble);
    bool tries_again = !done && driver->runs_parts && group.count > 1;
    if (tries_again) halve(group);

    double seconds = (double)(signals_time_running() - began) / G_USEC_PER_SEC;
    for (size_t i = 0; i < group.count; i++) {
        Subject *member = group.members[i];
        member->seconds += seconds / (double)group.count;
        member->prepared |= done;
        if (!done && !tries_again && !member->error) member->error = g_error_copy(trouble);
        /* To run at one time and skip at another is a failure. */
        if (has_run && member->error) member->error->code = LAB_ERROR_TROUBLE;
    }
}
