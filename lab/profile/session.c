#include "profile/session.h"

#include "base/signals.h"
#include "profile/resolve.h"
#include "profile/take.h"
#include "results/results.h"

#include <math.h>

static void take_clear(Take *take) {
    for (size_t side = 0; side < MOST_SIDES; side++) {
        g_array_unref(take->sides[side].windows);
        recording_free(take->sides[side].recording);
    }
    g_clear_pointer(&take->perf, perf_free);
    g_clear_pointer(&take->counters, counters_free);
    g_ptr_array_unref(take->caveats);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Take, take_clear)

static bool choose_sampler(Take *take, Sampler wanted, const char *folder, GError **error) {
    bool is_ours = take->plan->sides[0]->program.kind == PROGRAM_HARNESS;
    if (wanted == SAMPLER_TIMER)
        return is_ours || lab_fail(error, "only a program on <lanelab/bench.h> can sample itself with a timer");
    g_autofree char *data_path = g_build_filename(folder, "perf.data", NULL);
    g_autoptr(GError) refusal = NULL;
    take->perf = perf_start(data_path, &refusal);
    if (take->perf || !signals_carry_on(error)) return take->perf != NULL;
    if (wanted == SAMPLER_PERF) return lab_fail(error, "%s", refusal->message);
    return is_ours ||
           lab_fail(error, "a program that is not on <lanelab/bench.h> cannot sample itself, and %s", refusal->message);
}

/* Time that has no samples was the kernel's, if perf may not look there. */
static void add_unseen_kernel(SideTake *side) {
    double seen = 0, spanned_ns = 0;
    for (guint i = 0; i < side->recording->samples->len; i++)
        seen += g_array_index(side->recording->samples, Sample, i).weight;
    for (guint i = 0; i < side->windows->len; i++)
        spanned_ns += (double)g_array_index(side->windows, Window, i).loop_ns;
    double expected = (side->sampled.cpu_ns * (spanned_ns > 0 ? 1 - 2 * LOOP_SLACK : 1)) / SAMPLE_PERIOD_NS;
    Place kernel = {result_intern(PLACE_KERNEL), 0};
    if (expected > seen) recording_add_sample(side->recording, 0, (guint)(expected - seen), &kernel, 1);
}

static bool share_out_samples(Take *take, GError **error) {
    PerfResult result;
    if (!perf_finish(take->perf, &result, error)) return false;
    g_autoptr(Recording) all = result.recording;
    if (result.lost > all->samples->len / 20)
        take_add_caveat(take, "perf lost many samples, so the shares are rough; the machine may be overloaded.");
    for (size_t side = 0; side < take->plan->side_count; side++) {
        recording_select(take->sides[side].recording, all, take->sides[side].windows);
        if (result.misses_kernel && !result.lost) add_unseen_kernel(&take->sides[side]);
    }
    return true;
}

static double per_call(Cost cost, bool by_wall) { return (by_wall ? cost.wall_ns : cost.cpu_ns) / cost.calls; }

/* The long sampled runs give the ratio of the sides, and the short plain ones say how much sampling slowed both. */
static double own_time(const Take *take, size_t side, bool by_wall) {
    double log_slowing = 0, count = (double)take->plan->side_count;
    for (size_t i = 0; i < take->plan->side_count; i++)
        log_slowing += log(per_call(take->sides[i].sampled, by_wall) / per_call(take->sides[i].plain, by_wall)) / count;
    return per_call(take->sides[side].sampled, by_wall) / exp(log_slowing);
}

/* A paired timing is finer than ours, and its figures are in the same report. */
static void set_times(Profile *profile, const Take *take, size_t side, const Change *known) {
    double known_ns = !known || known->clock == TIME_BY_CALLER ? NAN : side ? known->after : known->before;
    double cpu_ns = own_time(take, side, false), wall_ns = own_time(take, side, true);
    bool only_computes = !take->habits.blocks && !take->habits.uses_threads;
    bool cpu_is_known = known && isfinite(known_ns) && (known->clock == TIME_BY_CPU || only_computes);
    bool is_interleaved = only_computes && take->plan->sides[0]->program.kind == PROGRAM_HARNESS;
    profile->time_error = cpu_is_known || is_interleaved ? 0.003 : 0.02;
    profile->ns_per_call = cpu_is_known ? known_ns : cpu_ns;
    if (only_computes || cpu_is_known) return;
    profile->wall_ns_per_call = isfinite(known_ns) ? known_ns : wall_ns;
    if (fabs(cpu_ns / wall_ns - 1) < 0.1) profile->ns_per_call *= profile->wall_ns_per_call / wall_ns;
}

static void set_counters(Profile *profile, const SideTake *own) {
    double timed_share = fmin(own->plain.cpu_ns / own->counted_ns, 1);
    for (int i = 0; i < COUNTER_COUNT; i++) profile->counters[i] = own->counts[i] * timed_share / own->plain.calls;
    if (timed_share < 0.95 && isfinite(profile->counters[COUNTER_CYCLES]))
        g_ptr_array_add(profile->caveats,
                        g_strdup("The counters ran through untimed work too, and are scaled to the timed share."));
}

static Profile *profile_of(const Take *take, size_t side, const Change *known) {
    enum { FEW_SAMPLES = 100 };
    Profile *profile = profile_new(take->subject->name);
    profile->sampler = take->perf ? SAMPLER_PERF : SAMPLER_TIMER;
    for (guint i = 0; i < take->caveats->len; i++) g_ptr_array_add(profile->caveats, g_strdup(take->caveats->pdata[i]));
    set_times(profile, take, side, known);
    set_counters(profile, &take->sides[side]);
    profile_resolve(profile, take->sides[side].recording);
    if (profile->samples < FEW_SAMPLES)
        g_ptr_array_add(
            profile->caveats,
            g_strdup(
                "There are few samples, as the timed loop was seldom on the CPU. --profile-time gives it longer."));
    return profile;
}

bool session_run(const Plan *plan, const Subject *subject, const Change *known, const ProfileOptions *options,
                 const char *folder, Profile *profiles[MOST_SIDES], GError **error) {
    static TakeFunction *const takers[] = {[PROGRAM_HARNESS] = take_of_harness,
                                           [PROGRAM_GOOGLE] = take_of_google,
                                           [PROGRAM_RESULTS] = take_of_command,
                                           [PROGRAM_COMMAND] = take_of_command};
    g_auto(Take) take = {.plan = plan,
                         .subject = subject,
                         .seconds = options->seconds,
                         .caveats = g_ptr_array_new_with_free_func(g_free)};
    for (size_t side = 0; side < MOST_SIDES; side++)
        take.sides[side] =
            (SideTake){.windows = g_array_new(FALSE, FALSE, sizeof(Window)), .recording = recording_new()};
    if (!choose_sampler(&take, options->sampler, folder, error)) return false;
    take.counters = counters_open(hardware_events); /* after perf has started, so that it is not counted */
    if (!takers[plan->sides[0]->program.kind](&take, error) || (take.perf && !share_out_samples(&take, error)))
        return false;
    for (size_t side = 0; side < plan->side_count; side++) profiles[side] = profile_of(&take, side, known);
    return true;
}
