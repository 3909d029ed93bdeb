#include "measure/schedule.h"

#include "base/signals.h"
#include "base/text.h"

#include <math.h>

/* The last look has the hardest cases, so it gets the most. */
static const double error_shares[] = {0.1, 0.1, 0.2, 0.6};

enum {
    LOOKS = G_N_ELEMENTS(error_shares),
    FEWEST_RESTARTS = 6, /* however long they take */
    USUAL_RESTARTS = 10,
    AMPLE_RESTARTS = 24,
    MOST_BORROWED = 5 /* times its own allowance, from benchmarks that settled early */
};

/* Whether one more restart would, by the average so far, end within `seconds`. */
static bool has_time(const Subject *subject, double seconds) {
    return subject->seconds * (1 + 1.0 / (subject->restarts->len + 1)) <= seconds;
}

static bool wants_restart(const Subject *subject, size_t look, double goal) {
    guint done = subject->restarts->len;
    if (!subject_is_open(subject)) return false;
    if (look > 0) return has_time(subject, goal);
    return done < FEWEST_RESTARTS || (done < USUAL_RESTARTS && has_time(subject, goal)) ||
           (done < AMPLE_RESTARTS && has_time(subject, goal / 3));
}

/* The time that each subject should have had by this look. Looks lie evenly, on a log scale, up to its allowance. */
static double *goals_for(const GPtrArray *subjects, const Plan *plan, size_t look) {
    double unspent = plan->seconds * subjects->len, open = 0;
    for (guint i = 0; i < subjects->len; i++) {
        const Subject *subject = subjects->pdata[i];
        unspent -= subject->seconds;
        open += subject_is_open(subject);
    }
    double *goals = g_new0(double, subjects->len);
    for (guint i = 0; i < subjects->len; i++) {
        const Subject *subject = subjects->pdata[i];
        if (!subject_is_open(subject)) continue;
        double allowance = CLAMP(subject->seconds + unspent / open, plan->seconds, MOST_BORROWED * plan->seconds);
        goals[i] = look == 0 ? plan->seconds
                             : subject->seconds * pow(allowance / subject->seconds, 1.0 / (double)(LOOKS - look));
    }
    return goals;
}

static double share_of_look(const Subject *subject, size_t look, double goal) {
    if (!wants_restart(subject, look, goal)) return 1;
    return look ? subject->seconds / goal
                : (subject->prepared ? subject->restarts->len + 8.0 : 0) / (AMPLE_RESTARTS + 8);
}

/* Benchmarks take turns, so that a passing disturbance touches a few restarts of each and not all of one. */
static bool gather(const GPtrArray *subjects, const Plan *plan, size_t look, GError **error) {
    static const double bar_before[LOOKS + 1] = {0, 0.6, 0.7, 0.8, 1};
    g_autofree double *goals = goals_for(subjects, plan, look);
    for (bool wanted = true; wanted;) {
        double done = 0;
        for (guint i = 0; i < subjects->len; i++) done += share_of_look(subjects->pdata[i], look, goals[i]);
        wanted = false;
        for (guint i = 0; i < subjects->len; i++) {
            Subject *subject = subjects->pdata[i];
            if (!wants_restart(subject, look, goals[i])) continue;
            double width = bar_before[look + 1] - bar_before[look];
            progress_advance(plan->progress, bar_before[look] + width * done / subjects->len, subject->name);
            done -= share_of_look(subject, look, goals[i]);
            driver_advance(plan, subject, subjects);
            done += share_of_look(subject, look, goals[i]);
            if (!signals_carry_on(error)) return false;
            wanted = true;
        }
    }
    return true;
}

bool schedule_run(Suite *suite, const Plan *plan, IsSettled *is_settled, GError **error) {
    guint count = suite->subjects->len;
    if (count == 1)
        progress_step(plan->progress, "timing %s", ((const Subject *)suite->subjects->pdata[0])->name);
    else
        progress_step(plan->progress, "timing %u benchmarks", count);
    for (size_t look = 0; look < LOOKS; look++) {
        if (!gather(suite->subjects, plan, look, error)) return false;
        for (guint i = 0; i < count; i++) {
            Subject *subject = suite->subjects->pdata[i];
            if (!subject_is_open(subject)) continue;
            subject->error_share = error_shares[look];
            subject->settled = is_settled(subject, suite, plan);
        }
    }
    return true;
}
