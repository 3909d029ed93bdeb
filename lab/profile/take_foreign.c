/* Programs that know nothing of us. Only perf can sample them, and they do not say when their clock runs. */
#include "measure/google.h"
#include "profile/take.h"

#include <math.h>
#include <string.h>

/* One launch, of about `wanted_ns` if that can be chosen. `loop_ns` is left at 0 when all of it counts. */
typedef struct {
    double wanted_ns;
    Launch launch;
    Cost cost;
    double loop_ns;
} Outing;

typedef bool Launcher(Take *take, size_t side, Outing *outing, GError **error);

static bool launch_side(Take *take, size_t side, Launcher *launcher, bool sampled, double wanted_ns, GError **error) {
    SideTake *own = &take->sides[side];
    Outing outing = {.wanted_ns = wanted_ns};
    int64_t began = take_now_ns();
    counters_mark(take->counters);
    bool ran = launcher(take, side, &outing, error);
    if (sampled) {
        g_array_append_vals(own->windows, &(Window){began, take_now_ns(), (int64_t)outing.loop_ns}, 1);
    } else {
        counters_add(take->counters, own->counts);
        own->counted_ns += outing.launch.usage.cpu_ns;
    }
    cost_add(sampled ? &own->sampled : &own->plain, outing.cost);
    launch_clear(&outing.launch);
    return ran || plan_blame(take->plan, side, error);
}

static bool launch_in_turn(Take *take, Launcher *launcher, bool sampled, double for_ns, GError **error) {
    enum { ROUNDS = 3 };
    size_t count = take->plan->side_count;
    double wanted_ns = for_ns / (double)count / (sampled ? ROUNDS : 1);
    int64_t began = take_now_ns(), round_began, now;
    do {
        round_began = take_now_ns();
        for (size_t side = 0; side < count; side++)
            if (!launch_side(take, side, launcher, sampled, wanted_ns, error)) return false;
        now = take_now_ns();
    } while ((double)(now - began) + (double)(now - round_began) / 2 < for_ns);
    return true;
}

static bool take_by(Take *take, Launcher *launcher, GError **error) {
    double all_ns = take->seconds * 1e9;
    int64_t began = take_now_ns();
    return launch_in_turn(take, launcher, false, PLAIN_SHARE * all_ns, error) && perf_switch_on(take->perf, error) &&
           launch_in_turn(take, launcher, true, all_ns - (double)(take_now_ns() - began), error);
}

static bool launch_command(Take *take, size_t side, Outing *outing, GError **error) {
    LaunchRequest request = {.argv = take->plan->sides[side]->program.argv};
    if (!launch_run(take->plan, side, request, &outing->launch, error)) return false;
    outing->cost = (Cost){1, fmax(outing->launch.usage.cpu_ns, 1), outing->launch.wall_ns};
    take->habits.uses_threads |= launch_had_helpers(&outing->launch, NULL);
    return true;
}

bool take_of_command(Take *take, GError **error) {
    take->habits.blocks = true;
    take_add_caveat(
        take,
        take->plan->sides[0]->program.kind == PROGRAM_RESULTS
            ? "A call is one launch of the whole program: its benchmarks cannot be told from each other or from their "
              "set-up, and its harness may run faster code more often."
            : "A call is one launch of the whole command: its start-up and set-up cannot be told from its work.");
    return take_by(take, launch_command, error);
}

/* The library searches for a count that lasts long enough, which takes about as long again. */
static bool launch_google(Take *take, size_t side, Outing *outing, GError **error) {
    Subject *subject = (Subject *)take->subject;
    const GoogleCase *known = google_case(subject, side);
    const Cost *before = &take->sides[side].plain;
    GoogleRequest request = {.batch_ns = outing->wanted_ns / 2, .repetitions = 1};
    bool counts = known->takes_counts && before->calls > 0 && !take->habits.uses_threads;
    if (counts) request.turns = (uint64_t)ceil(outing->wanted_ns * before->calls / before->wall_ns);
    g_autoptr(Readout) set = google_run(take->plan, side, (Group){&subject, 1}, request, &outing->launch, error);
    const Result *wall = set ? readout_find(set, subject->home.name, METRIC_TIME, error) : NULL;
    const Result *cpu = wall ? readout_find(set, subject->home.name, METRIC_CPU_TIME, error) : NULL;
    if (!cpu) return false;

    const Launch *launch = &outing->launch;
    double cpu_ns = fmax(result_value(cpu), 1e-3),
           wall_ns = strstr(known->name, "/manual_time") ? cpu_ns : fmax(result_value(wall), 1e-3);
    double calls = google_iterations(launch, subject);
    if (calls <= 0) calls = request.turns ? (double)request.turns : ceil(request.batch_ns / wall_ns);
    bool had_helpers = launch_had_helpers(launch, &known->start_usage);
    /* The library leaves out the CPU time of threads that it did not start. */
    if (had_helpers && !strstr(known->name, "/threads:"))
        cpu_ns = fmax(cpu_ns, wall_ns * launch->usage.cpu_ns / launch->wall_ns);
    take->habits.uses_threads |= had_helpers;
    take->habits.blocks |= launch->usage.waits > known->start_usage.waits + 2 && wall_ns > 1.25 * cpu_ns;
    outing->cost = (Cost){calls, calls * cpu_ns, calls * wall_ns};
    outing->loop_ns = outing->cost.wall_ns;
    return true;
}

bool take_of_google(Take *take, GError **error) {
    take_add_caveat(take,
                    "Google Benchmark does not say when its loop runs, so it is taken to be the last large job of each "
                    "launch. Work under PauseTiming, or a long tear-down, cannot be told from it.");
    return take_by(take, launch_google, error);
}
