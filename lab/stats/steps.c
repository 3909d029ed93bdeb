#include "stats/steps.h"

#include "stats/steps/rules.h"

static const struct {
    const char *name;
    void (*find)(const Trace *trace, double least_change, GArray *steps);
    void (*explain)(const double *values, const Step *step, double least_change, GArray *checks);
} rules[STEP_RULE_COUNT] = {
    [STEP_RULE_ROBUST] = {"robust", robust_find, robust_explain},
    [STEP_RULE_DOTNET] = {"dotnet", dotnet_find, dotnet_explain},
};

const char *step_rule_name(StepRule rule) { return rules[rule].name; }

GArray *steps_find(const double *values, guint count, const StepOptions *options) {
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(Step));
    if (count <= FEWEST_POINTS) return steps;
    g_auto(Trace) trace = trace_of(values, (int)count);
    rules[options->rule].find(&trace, options->least_change, steps);
    return steps;
}

static void clear_check(void *check) { g_free(((Check *)check)->words); }

GArray *steps_explain(const double *values, guint count, const Step *step, const StepOptions *options) {
    GArray *checks = g_array_new(FALSE, FALSE, sizeof(Check));
    g_array_set_clear_func(checks, clear_check);
    g_return_val_if_fail(step->begin < step->index && step->index < step->end && step->end <= count, checks);
    rules[options->rule].explain(values, step, options->least_change, checks);
    return checks;
}
