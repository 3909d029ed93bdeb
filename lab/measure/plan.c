#include "measure/plan.h"

Plan plan_at(const Plan *plan, Home home) {
    Plan narrowed = *plan;
    narrowed.home = home;
    return narrowed;
}

bool plan_takes(const Plan *plan, const char *name) { return filters_take(plan->filters, name); }

gint64 plan_deadline(const Plan *plan) {
    return g_get_monotonic_time() + (gint64)(MIN(plan->timeout, 1e9) * G_USEC_PER_SEC);
}

bool plan_blame(const Plan *plan, size_t side, GError **error) {
    /* A is always heard first. What B alone skips would otherwise pass a gate unmeasured. */
    if (side == 1 && error && g_error_matches(*error, LAB_ERROR, LAB_ERROR_SKIPPED)) {
        (*error)->code = LAB_ERROR_TROUBLE;
        g_prefix_error(error, "skips what A runs: ");
    }
    if (plan->side_count > 1) g_prefix_error(error, "%c, %s: ", "AB"[side], side_label(plan->sides[side]));
    return false;
}
