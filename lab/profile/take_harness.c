/* Programs on <lanelab/bench.h>. They stay alive and take short turns, so that both sides see the same machine. */
#include "profile/take.h"

#include "results/results.h"

#include <math.h>
#include <string.h>

static const double visit_ns = 5e6, quick_start_ns = 0.1e9;

/* Where a process's memory lies makes some of its functions slower for all its life. */
enum { CREWS = 4 };

typedef struct {
    Take *take;
    protocol_request requests[MOST_SIDES];
    double least_turn_ns[MOST_SIDES]; /* pauses included */
    GArray *trace;
    bool has_own_clock;
} Session;

static Cost cost_of(const protocol_batch *batch) { return (Cost){(double)batch->turns, batch->cpu_ns, batch->wall_ns}; }

static void read_code(Recording *recording, const uint64_t *words, uint64_t count) {
    g_autofree char *path = g_strndup((const char *)(words + 3), (count - 3) * sizeof *words);
    Mapping mapping = {words[0], words[1], {result_intern(path), words[2]}, 0};
    Place known = recording_locate(recording, NULL, mapping.start);
    if (known.object != mapping.place.object || known.offset != mapping.place.offset)
        g_array_append_val(recording->mappings, mapping);
}

/* A return address lies past its call, perhaps in the next function. */
static void read_sample(Recording *recording, const uint64_t *words, uint64_t count) {
    g_autofree Place *places = g_new(Place, count - 1);
    for (uint64_t i = 1; i < count; i++) places[i - 1] = recording_locate(recording, NULL, words[i] - (i > 1));
    recording_add_sample(recording, 0, (guint)MIN(words[0], G_MAXUINT16), places, (guint)count - 1);
}

/* The records of loaded code come last, and are needed first. */
static void read_trace(const GArray *trace, bool code, SideTake *side) {
    const uint64_t *words = (const uint64_t *)(gpointer)trace->data;
    for (uint64_t at = 0; at + 2 <= trace->len && words[at + 1] <= trace->len - at - 2; at += 2 + words[at + 1]) {
        uint64_t kind = words[at], count = words[at + 1];
        const uint64_t *record = words + at + 2;
        if (code && kind == RECORD_CODE && count > 3) read_code(side->recording, record, count);
        if (!code && kind == RECORD_SAMPLE && count > 1) read_sample(side->recording, record, count);
        if (!code && kind == RECORD_SPAN && count == 2)
            g_array_append_vals(side->windows, &(Window){(int64_t)record[0], (int64_t)record[1], 0}, 1);
    }
}

/* By the quickest batch so far, since other load only ever adds time. */
static void size_visits(Session *session, size_t side, const protocol_batch *batch) {
    double *least_ns = &session->least_turn_ns[side], turn_ns = fmax(batch->elapsed_ns, 1) / (double)batch->turns;
    if (*least_ns == 0 || turn_ns < *least_ns) *least_ns = turn_ns;
    uint64_t turns = (uint64_t)ceil(visit_ns / *least_ns);
    session->requests[side] = (protocol_request){.warm_turns = turns / 32, .turns = turns};
}

static bool visit_plainly(Session *session, Crew *crew, size_t side, protocol_batch *batch, GError **error) {
    Take *take = session->take;
    SideTake *own = &take->sides[side];
    counters_mark(take->counters);
    if (!crew_run(crew, side, (protocol_request){.turns = session->requests[side].turns}, batch, error)) return false;
    counters_add(take->counters, own->counts);
    own->counted_ns += batch->cpu_ns + fmax(batch->elapsed_ns - batch->wall_ns, 0);
    cost_add(&own->plain, cost_of(batch));
    habits_note(&take->habits, batch);
    size_visits(session, side, batch);
    session->has_own_clock |= batch->caller_ns >= 0;
    return true;
}

static bool visit_sampled(Session *session, Crew *crew, size_t side, protocol_batch *batch, GError **error) {
    SideTake *own = &session->take->sides[side];
    if (!crew_run(crew, side, session->requests[side], batch, error)) return false;
    cost_add(&own->sampled, cost_of(batch));
    read_trace(session->trace, true, own);
    read_trace(session->trace, false, own);
    return true;
}

typedef bool Visit(Session *session, Crew *crew, size_t side, protocol_batch *batch, GError **error);

static bool take_turns(Session *session, Crew *crew, Visit *visit, double for_ns, GError **error) {
    size_t count = session->take->plan->side_count;
    int64_t began = take_now_ns(), round_began, now;
    do {
        round_began = take_now_ns();
        protocol_batch batch;
        for (size_t i = 0, first = g_random_boolean(); i < count; i++)
            if (!visit(session, crew, (first + i) % count, &batch, error)) return false;
        now = take_now_ns();
    } while ((double)(now - began) + (double)(now - round_began) / 2 < for_ns);
    return true;
}

/* The first turn pays for page faults, and the next batch grows to a visit's length. */
static bool warm_up(Session *session, Crew *crew, GError **error) {
    for (size_t side = 0; side < session->take->plan->side_count; side++) {
        protocol_batch batch;
        protocol_request grow = {.turns = 1, .least_ns = visit_ns};
        if (!crew_run(crew, side, (protocol_request){.turns = 1}, &batch, error) ||
            (batch.elapsed_ns < 10 * visit_ns && !crew_run(crew, side, grow, &batch, error)))
            return false;
        size_visits(session, side, &batch);
    }
    return true;
}

static protocol_probe probe_for(const Take *take, size_t side) {
    static const double most_samples_a_turn = 50000;
    const Cost *cost = &take->sides[side].plain;
    uint64_t period_ns = (uint64_t)fmax(SAMPLE_PERIOD_NS, cost->wall_ns / cost->calls / most_samples_a_turn);
    if (take->perf) return (protocol_probe){.kind = PROBE_SPANS};
    if (take->habits.blocks || take->habits.uses_threads) return (protocol_probe){PROBE_CPU_TIMER, STACK_PERIOD_NS, 1};
    return (protocol_probe){PROBE_WALL_TIMER, period_ns, STACK_PERIOD_NS / SAMPLE_PERIOD_NS};
}

static bool sample(Session *session, Crew *crew, double for_ns, GError **error) {
    Take *take = session->take;
    for (size_t side = 0; side < take->plan->side_count; side++)
        if (!crew_probe(crew, side, probe_for(take, side), session->trace, error)) return false;
    return take_turns(session, crew, visit_sampled, for_ns, error) && crew_finish(crew, error);
}

static bool sample_fresh_crews(Session *session, int64_t end_ns, GError **error) {
    const Take *take = session->take;
    for (int left = CREWS; left > 0; left--) {
        g_autoptr(Crew) crew = crew_start(take->plan, take->subject->home.name, take->habits, error);
        if (!crew || !warm_up(session, crew, error) ||
            !sample(session, crew, (double)(end_ns - take_now_ns()) / left, error))
            return false;
    }
    return true;
}

static void add_caveats(const Session *session) {
    const Take *take = session->take;
    if (session->has_own_clock) take_add_caveat(take, "It reports its own time, but the profile is of the CPU's.");
    if (probe_for(take, 0).kind == PROBE_CPU_TIMER)
        take_add_caveat(take,
                        "It waits or has threads, so the timer samples only at the kernel's tick; perf is far finer.");
}

/* The first crew has every core and runs one side at a time, which is safe whatever the benchmark's habits. */
bool take_of_harness(Take *take, GError **error) {
    g_autoptr(GArray) trace = g_array_new(FALSE, FALSE, sizeof(uint64_t));
    Session session = {.take = take, .trace = trace};
    double all_ns = take->seconds * 1e9;
    int64_t began = take_now_ns();
    g_autoptr(Crew) crew = crew_start(take->plan, take->subject->home.name, (Habits){true, true}, error);
    if (!crew || !warm_up(&session, crew, error)) return false;
    bool starts_quickly = (double)(take_now_ns() - began) < quick_start_ns;
    if (!take_turns(&session, crew, visit_plainly, PLAIN_SHARE * all_ns, error)) return false;
    add_caveats(&session);
    if (take->perf && !perf_switch_on(take->perf, error)) return false;

    int64_t now = take_now_ns(), end_ns = MAX(began + (int64_t)all_ns, now + (int64_t)(all_ns / 2));
    if (!starts_quickly) return sample(&session, crew, (double)(end_ns - now), error);
    if (!crew_finish(crew, error)) return false;
    g_clear_pointer(&crew, crew_free);
    return sample_fresh_crews(&session, end_ns, error);
}
