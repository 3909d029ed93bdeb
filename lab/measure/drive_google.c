/* Google Benchmark programs. A launch runs a few short repetitions of a benchmark, and a pair of launches is the
 * sample. Times are in ns. */
#include "base/signals.h"
#include "measure/google.h"
#include "measure/tally.h"
#include "stats/summary.h"

#include <math.h>
#include <string.h>

/* Short repetitions dodge interrupts, and keep the two sides close in time. But each starts from the benchmark's
 * set-up, so a short one may show cold caches, or miss a cost that builds up. A ladder of lengths is tried, and the
 * shortest that agrees with the longest is kept. */
enum { RUNGS = 3, MOST_REPETITIONS = 30 };
static const double shortest_batch_ns = 0.2e6, shortest_threads_batch_ns = 3e6, least_span_ns = 2.5e6;
static const double agreement = 0.1;

/* One launch of each side. */
typedef struct {
    Group group;
    double batch_ns;
    guint repetitions;
    Restart *restarts; /* one for each member */
    double busy_ns;    /* the longer launch, less its start-up */
} Round;

static bool name_has(const Subject *subject, const char *part) { return strstr(google_case(subject, 0)->name, part); }

static bool asks_for_threads(const Subject *subject) {
    return google_name_asks_for_threads(google_case(subject, 0)->name);
}

/* A count spares the library's search for one, with a set-up at each step, and gives both sides the same work. */
static bool runs_by_count(const Plan *plan, Group group) {
    const Subject *subject = group.members[0];
    return group.count == 1 && !subject->pace.habits.uses_threads && google_case(subject, 0)->takes_counts &&
           google_case(subject, plan->side_count - 1)->takes_counts;
}

static uint64_t turns_for(const Plan *plan, const Subject *subject, size_t side, double batch_ns) {
    static const double most_imbalance = 4, most_turns = 1e9;
    double fastest_ns = fmin(google_case(subject, 0)->turn_ns, google_case(subject, plan->side_count - 1)->turn_ns);
    double turn_ns = fmax(fastest_ns, google_case(subject, side)->turn_ns / most_imbalance);
    return turn_ns > 0 ? (uint64_t)fmin(ceil(batch_ns / turn_ns), most_turns) : 1;
}

/* The first repetition pays for page faults. With ReportAggregatesOnly there are no samples at all. */
static void note_figures(Restart *restart, size_t side, Clock clock, const Result *result) {
    guint left_out = result->samples->len > 3, count = result->samples->len - left_out;
    const double *samples = count ? &g_array_index(result->samples, double, left_out) : NULL;
    restart_note(restart, side, clock, count ? stats_median(samples, count) : result_value(result),
                 count ? stats_mean(samples, count) : result->mean);
}

/* Wall time also passes while another process has the core, but then the program does not give it up. */
static bool has_waited(const Restart *restart, size_t side, const Launch *launch, const GoogleCase *known) {
    const Timing *wall = &restart->by_clock[TIME_BY_WALL], *cpu = &restart->by_clock[TIME_BY_CPU];
    long waits = launch->usage.waits - known->start_usage.waits;
    return (waits > 0 && wall->typical[side] > 1.25 * cpu->typical[side]) ||
           (waits > 2 && wall->mean[side] > 1.02 * cpu->mean[side]);
}

static bool note_member(Subject *subject, size_t side, const Readout *readout, const Launch *launch, Restart *restart,
                        GError **error) {
    const GoogleCase *known = google_case(subject, side);
    const Result *time = readout_find(readout, subject->home.name, METRIC_TIME, error);
    const Result *cpu_time = time ? readout_find(readout, subject->home.name, METRIC_CPU_TIME, error) : NULL;
    if (!cpu_time) return false;
    note_figures(restart, side, TIME_BY_WALL, time);
    note_figures(restart, side, TIME_BY_CALLER, time);
    note_figures(restart, side, TIME_BY_CPU, cpu_time);
    restart->callers_clock = name_has(subject, "/manual_time");
    restart->habits.blocks |= has_waited(restart, side, launch, known);
    restart->habits.uses_threads |= asks_for_threads(subject) || launch_had_helpers(launch, &known->start_usage);
    if (subject->prepared) return true;
    subject_describe(subject, time);
    if (!g_str_equal(subject->name, subject->home.name)) {
        int executable_length = (int)(strlen(subject->name) - strlen(subject->home.name));
        g_autofree char *family = g_strdup_printf("%.*s%s", executable_length, subject->name, time->family);
        subject->family = result_intern(family);
    }
    subject->work.items = time->items_per_second;
    subject->work.bytes = time->bytes_per_second;
    /* Rates are by CPU time unless the benchmark asks for another clock. */
    bool by_cpu = !restart->callers_clock && !name_has(subject, "/real_time");
    double seconds = result_value(by_cpu ? cpu_time : time) / 1e9;
    subject->work.items *= seconds;
    subject->work.bytes *= seconds;
    return true;
}

/* The two rates that the library works out only say again what the time says. */
static void note_counters(Group group, size_t side, const Readout *readout, const Launch *launch) {
    static const char *const usual[] = {METRIC_TIME, METRIC_CPU_TIME, METRIC_BYTE_RATE, METRIC_ITEM_RATE, NULL};
    g_autoptr(GHashTable) iterations = NULL;
    for (guint r = 0; r < readout->set->results->len; r++) {
        const Result *result = readout->set->results->pdata[r];
        if (g_strv_contains(usual, result->metric)) continue;
        if (!iterations) iterations = google_iterations_by_name(launch);
        const double *turns = g_hash_table_lookup(iterations, result->name);
        for (size_t i = 0; i < group.count; i++)
            if (g_str_equal(group.members[i]->home.name, result->name))
                tally_note(group.members[i], side, result, turns && *turns > 0 ? *turns : 0);
    }
}

static bool run_side(const Plan *plan, size_t side, gpointer data, GError **error) {
    Round *round = data;
    Group group = round->group;
    GoogleRequest request = {.batch_ns = round->batch_ns, .repetitions = round->repetitions};
    if (runs_by_count(plan, group)) request.turns = turns_for(plan, group.members[0], side, round->batch_ns);
    g_auto(Launch) launch = {0};
    g_autoptr(Readout) readout = google_run(plan, side, group, request, &launch, error);
    if (!readout) return false;
    round->busy_ns = fmax(round->busy_ns, launch.wall_ns - google_case(group.members[0], side)->start_ns);
    for (size_t i = 0; i < group.count; i++) {
        Subject *member = group.members[i];
        if (!member->error && !note_member(member, side, readout, &launch, &round->restarts[i], &member->error))
            plan_blame(plan, side, &member->error);
    }
    note_counters(group, side, readout, &launch);
    return true;
}

static void round_clear(Round *round) { g_free(round->restarts); }
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Round, round_clear)

static Round round_new(Group group, double batch_ns, guint repetitions) {
    return (Round){group, batch_ns, repetitions, g_new0(Restart, group.count), 0};
}

static bool any_is_open(Group group) {
    for (size_t i = 0; i < group.count; i++)
        if (subject_is_open(group.members[i])) return true;
    return false;
}

/* A round that teaches us the members' speed and habits. A goes first, and may use every core. */
static bool probe(const Plan *plan, Round *round, GError **error) {
    for (size_t side = 0; side < plan->side_count && any_is_open(round->group); side++)
        if (!run_side(plan, side, round, error)) return plan_blame(plan, side, error);
    for (size_t i = 0; i < round->group.count; i++) {
        Subject *member = round->group.members[i];
        const Restart *seen = &round->restarts[i];
        for (size_t side = 0; side < plan->side_count; side++)
            google_case(member, side)->turn_ns = fmax(seen->by_clock[TIME_BY_WALL].typical[side], 1e-3);
        member->pace.habits.uses_threads |= seen->habits.uses_threads;
    }
    return true;
}

typedef struct {
    double batch_ns[RUNGS];
    guint repetitions[RUNGS];
    guint lowest; /* below it, the set-up would take far longer than what is timed */
} Ladder;

static Ladder ladder_for(const Plan *plan, const Round *first) {
    enum { SET_UPS_IN_A_SEARCH = 4 };
    const Subject *subject = first->group.members[0];
    double count = (double)first->group.count;
    double span_ns = fmax(least_span_ns, google_case(subject, 0)->start_ns / count / 2);
    double set_up_ns = count > 1 ? 0 : first->busy_ns / (runs_by_count(plan, first->group) ? 1 : SET_UPS_IN_A_SEARCH);
    set_up_ns = fmax(set_up_ns - 1e6, 0); /* the library's look at the machine, which a listing leaves out */
    double shortest_ns = subject->pace.habits.uses_threads ? shortest_threads_batch_ns : shortest_batch_ns;
    double longest_ns = fmax(10e6, 1e9 * plan->seconds / 270);
    shortest_ns = fmin(fmax(shortest_ns, span_ns / MOST_REPETITIONS), longest_ns);
    Ladder ladder = {0};
    for (guint rung = 0; rung < RUNGS; rung++) {
        double batch_ns = ladder.batch_ns[rung] = shortest_ns * pow(longest_ns / shortest_ns, rung / (RUNGS - 1.0));
        double fewest = rung == RUNGS - 1 || set_up_ns > longest_ns ? 1 : 3;
        ladder.repetitions[rung] = (guint)CLAMP(span_ns / (batch_ns + set_up_ns), fewest, MOST_REPETITIONS);
        if (batch_ns < set_up_ns / 4 && rung < RUNGS - 1) ladder.lowest = rung + 1;
    }
    return ladder;
}

static bool agree(const Plan *plan, const Restart *a, const Restart *b) {
    bool only_computes = !a->habits.blocks && !b->habits.blocks && !b->habits.uses_threads;
    Clock clock = a->callers_clock || !only_computes ? TIME_BY_WALL : TIME_BY_CPU;
    for (size_t side = 0; side < plan->side_count; side++)
        if (fabs(log(a->by_clock[clock].typical[side] / b->by_clock[clock].typical[side])) > agreement) return false;
    return true;
}

/* Lowers each member's entry in `rungs` to the first that agrees with the highest reached. Untimed work in every turn
 * can make the higher ones too dear to reach. */
static bool climb(const Plan *plan, const Round *first, const Ladder *ladder, guint *rungs, GError **error) {
    Group group = first->group;
    double dear_ns = 5 * ladder->batch_ns[RUNGS - 1] * (double)group.count;
    Round rounds[RUNGS] = {0};
    guint reached = 0;
    bool ran = true;
    for (double before_ns = first->busy_ns; ran && reached < RUNGS;) {
        Round *round = &rounds[reached];
        *round = round_new(group, ladder->batch_ns[reached], ladder->repetitions[reached]);
        ran = probe(plan, round, error);
        reached++;
        double each_ns = round->busy_ns / round->repetitions;
        if (round->busy_ns > dear_ns && each_ns > 2 * before_ns) break;
        before_ns = each_ns;
    }
    for (size_t i = 0; ran && i < group.count; i++) {
        guint rung = MIN(ladder->lowest, reached - 1);
        while (rung < reached - 1 && !agree(plan, &rounds[rung].restarts[i], &rounds[reached - 1].restarts[i])) rung++;
        rungs[i] = MIN(rungs[i], rung);
    }
    for (guint rung = 0; rung < reached; rung++) round_clear(&rounds[rung]);
    return ran;
}

/* Whether a longer batch would change nothing. */
static bool sets_its_own_length(const Plan *plan, Group group, double longest_ns) {
    const Subject *subject = group.members[0];
    double turn_ns = fmin(google_case(subject, 0)->turn_ns, google_case(subject, plan->side_count - 1)->turn_ns);
    return group.count == 1 && (turn_ns > longest_ns || name_has(subject, "/iterations:") ||
                                (name_has(subject, "/min_time:") && !runs_by_count(plan, group)));
}

/* A member that is slow or has threads would spoil the launches of the others. */
static bool can_share(const Round *first) {
    Group group = first->group;
    if (first->busy_ns > google_case(group.members[0], 0)->start_ns + 2e6 * (double)group.count) return false;
    for (size_t i = 0; i < group.count; i++)
        if (group.members[i]->pace.habits.uses_threads) return false;
    return true;
}

static bool lie_in_one_executable(const Plan *plan, Group group) {
    size_t last = plan->side_count - 1;
    for (size_t i = 1; i < group.count; i++)
        if (group.members[i]->home.executables[last] != group.members[0]->home.executables[last]) return false;
    return true;
}

static bool prepare(const Plan *plan, Group group, GError **error) {
    gint64 began = signals_time_running();
    g_auto(Round) first = round_new(group, shortest_batch_ns, 1);
    if (!lie_in_one_executable(plan, group)) return lab_fail(error, "they cannot share launches");
    if (!probe(plan, &first, error)) return false;
    if (group.count > 1 && !can_share(&first)) return lab_fail(error, "they cannot share launches");

    Ladder ladder = ladder_for(plan, &first);
    bool fixed = sets_its_own_length(plan, group, ladder.batch_ns[RUNGS - 1]);
    g_autofree guint *rungs = g_new(guint, group.count);
    for (size_t i = 0; i < group.count; i++) rungs[i] = fixed ? ladder.lowest : RUNGS - 1;
    /* A change in the machine's speed also makes rungs disagree, so there is a second try if it is cheap. */
    for (guint tries = 0; !fixed && tries < 2; tries++) {
        if (!climb(plan, &first, &ladder, rungs, error)) return false;
        double seconds = (double)(signals_time_running() - began) / G_USEC_PER_SEC / (double)group.count;
        if (seconds > plan->seconds / 12 || (group.count == 1 && rungs[0] == ladder.lowest)) break;
    }
    for (size_t i = 0; i < group.count; i++) {
        GoogleCase *known = google_case(group.members[i], 0);
        known->batch_ns = ladder.batch_ns[rungs[i]];
        known->repetitions = fixed && first.busy_ns > least_span_ns ? 1 : ladder.repetitions[rungs[i]];
        subject_regroup(group.members[i], rungs[i]);
    }
    return true;
}

static bool sample(const Plan *plan, Group group, GError **error) {
    const Subject *leader = group.members[0];
    g_auto(Round) round = round_new(group, google_case(leader, 0)->batch_ns, google_case(leader, 0)->repetitions);
    if (!launch_each_side(plan, !leader->pace.habits.uses_threads, run_side, &round, error)) return false;
    for (size_t i = 0; i < group.count; i++) {
        Subject *member = group.members[i];
        round.restarts[i].habits.blocks |= name_has(member, "/real_time");
        round.restarts[i].habits.uses_threads |= member->pace.habits.uses_threads;
        if (!member->error) g_array_append_val(member->restarts, round.restarts[i]);
    }
    return true;
}

const Driver google_driver = {.title = "a Google Benchmark program",
                              .usual_seconds = LAUNCHES_USUAL_SECONDS,
                              .how_to_define = "BENCHMARK",
                              .how_to_keep = "benchmark::DoNotOptimize",
                              .list = google_list,
                              .prepare = prepare,
                              .sample = sample,
                              .runs_parts = true};
