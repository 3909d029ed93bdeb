#include "measure/launch.h"

#include "base/signals.h"
#include "measure/estimate.h"
#include "measure/pin.h"

#include <math.h>

enum { PAGE_BYTES = 4096 };

/* A program that turns address randomisation off has its stack where the size of its environment puts it. That would
 * differ between the sides, and in the same way at every launch. */
static char **with_random_padding(char **environment) {
    g_autofree char *padding = g_strnfill(g_random_int() % PAGE_BYTES, 'x');
    return g_environ_setenv(g_strdupv(environment), "LANELAB_PADDING", padding, TRUE);
}

static bool await_end(const Plan *plan, Process *process, GError **error) {
    WaitResult wait = process_wait(process, -1, plan_deadline(plan));
    if (!signals_carry_on(error)) return false;
    if (wait == WAIT_EXITED) return process_succeeded(process) || process_fail(process, NULL, error);
    g_autofree char *what = g_strdup_printf("timed out: not done in %g s (--timeout sets the limit)", plan->timeout);
    return process_fail(process, what, error);
}

bool launch_run(const Plan *plan, size_t side, LaunchRequest request, Launch *launch, GError **error) {
    char **environment = plan->sides[side]->environment;
    g_auto(GStrv) padded = request.moves_stack ? with_random_padding(environment) : NULL;
    Command command = {.argv = (const char *const *)request.argv,
                       .directory = plan->sides[side]->directory,
                       .environment = padded ? padded : environment,
                       .stdout_use = STDOUT_DISCARDED,
                       .captured_as = request.kept_fd};
    gint64 began = signals_time_running();
    g_autoptr(Process) process = process_start(&command, error);
    bool succeeded = process && await_end(plan, process, error);
    *launch = (Launch){.wall_ns = 1e3 * (double)(signals_time_running() - began)};
    launch->output = process ? process_output(process) : g_string_new(NULL);
    launch->log = g_string_new(process ? process_log(process) : NULL);
    if (succeeded) launch->usage = process_usage(process);
    return succeeded;
}

void launch_clear(Launch *launch) {
    if (launch->output) g_string_free(launch->output, TRUE);
    if (launch->log) g_string_free(launch->log, TRUE);
}

bool launch_had_helpers(const Launch *launch, const Usage *baseline) {
    static const double rounding_ns = 0.3e6;
    const Usage *usage = &launch->usage;
    if (isnan(usage->helpers_ns)) return usage->cpu_ns > launch->wall_ns + rounding_ns;
    return usage->helpers_ns > (baseline ? 2 * baseline->helpers_ns : 0) + rounding_ns;
}

bool launch_each_side(const Plan *plan, bool on_one_core, LaunchStep *step, gpointer data, GError **error) {
    G_GNUC_UNUSED g_auto(Pin) pin = pin_if(on_one_core);
    size_t first = g_random_int() % plan->side_count;
    for (size_t i = 0; i < plan->side_count; i++) {
        size_t side = (first + i) % plan->side_count;
        if (!step(plan, side, data, error)) return plan_blame(plan, side, error);
    }
    return true;
}

void restart_note(Restart *restart, size_t side, Clock clock, double typical, double mean) {
    Timing *timing = &restart->by_clock[clock];
    timing->typical[side] = typical;
    timing->mean[side] = mean;
    timing->typical_log_ratio = estimate_log(timing->typical[1]) - estimate_log(timing->typical[0]);
}
