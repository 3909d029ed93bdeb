/* A turn's count is the difference between a run of one turn and a longer one, so all that happens once drops out. */
#include "profile/instructions.h"

#include "base/order.h"
#include "measure/google.h"
#include "measure/suite.h"
#include "profile/callgrind.h"

#include <math.h>
#include <string.h>

#ifdef __aarch64__
#define KNOWN_TO_VALGRIND "-march=armv8-a"
#define BEYOND_VALGRIND "SVE"
#else
#define KNOWN_TO_VALGRIND "-mno-avx512f -mno-avxvnni -mno-gfni -mno-vaes -mno-vpclmulqdq -mno-sha -mno-sse4a"
#define BEYOND_VALGRIND "AVX-512"
#endif

struct InstructionCounter {
    const Plan *timed;
    const Settings *settings;
    const char *bench;
    Plan rebuilt; /* owns its sides; there are none until they are needed */
    Suite *suites[2];
};

void instruction_counts_free(InstructionCounts *counts) {
    g_array_unref(counts->functions);
    g_free(counts->benchmark);
    g_free(counts);
}

InstructionCounter *instruction_counter_new(const Plan *plan, const Settings *settings, const char *bench,
                                            GError **error) {
    g_autofree char *valgrind = g_find_program_in_path("valgrind");
    if (!valgrind) {
        lab_fail(error, "--instructions needs valgrind, which is not installed (Debian: valgrind)");
        return NULL;
    }
    return g_memdup2(&(InstructionCounter){.timed = plan, .settings = settings, .bench = bench},
                     sizeof(InstructionCounter));
}

static void drop_rebuilt(InstructionCounter *counter) {
    for (size_t side = 0; side < MOST_SIDES; side++) g_clear_pointer(&counter->rebuilt.sides[side], side_free);
}

void instruction_counter_free(InstructionCounter *counter) {
    for (size_t i = 0; i < G_N_ELEMENTS(counter->suites); i++) g_clear_pointer(&counter->suites[i], suite_free);
    drop_rebuilt(counter);
    g_free(counter);
}

static Side *twin_for_valgrind(const Side *side) {
    Side twin = {.kind = side->kind,
                 .path = g_strdup(side->path),
                 .place = g_strdup(side->place),
                 .copy = g_strdup(side->copy),
                 .context = context_copy(&side->context),
                 .cc = g_strdup(side->cc),
                 .cflags = side->cflags ? g_strconcat(side->cflags, " " KNOWN_TO_VALGRIND, NULL) : NULL,
                 .environment = g_strdupv(side->environment)};
    return g_memdup2(&twin, sizeof twin);
}

static bool can_rebuild(const Side *side) { return side->kind == SIDE_SOURCE || side_is_tree(side); }

/* Every side that can be is built again, so that the counts compare like with like. */
static bool rebuild_sides(InstructionCounter *counter, GError **error) {
    const Plan *timed = counter->timed;
    if (counter->rebuilt.sides[0]) return true;
    progress_step(timed->progress, "valgrind cannot run " BEYOND_VALGRIND ", so building again without it");
    Recipe recipe = {counter->settings, counter->bench, false, {timed->sides[0], timed->sides[1]}};
    counter->rebuilt = *timed;
    for (size_t side = 0; side < timed->side_count; side++)
        counter->rebuilt.sides[side] = twin_for_valgrind(timed->sides[side]);
    for (size_t side = 0; side < timed->side_count; side++)
        if (!side_build(counter->rebuilt.sides[side], &recipe, timed->progress, error)) {
            drop_rebuilt(counter);
            return false;
        }
    return true;
}

static const Subject *find_subject(Suite **suite, const Plan *plan, const char *benchmark, GError **error) {
    if (!*suite && !(*suite = suite_list(plan, error))) return NULL;
    for (guint i = 0; i < (*suite)->subjects->len; i++) {
        const Subject *subject = (*suite)->subjects->pdata[i];
        if (g_str_equal(subject->name, benchmark)) return subject;
    }
    lab_fail(error, "the program has no such benchmark when it is built for valgrind");
    return NULL;
}

/* Turns may differ, so many are averaged. A power of two is the same from run to run, and suits cyclic inputs. */
static uint64_t turns_to_average(const Count *short_runs, size_t side_count) {
    static const double affordable = 3e8;
    enum { MOST_TURNS = 1024, MOST_PAUSES = 64 };
    double turns = MOST_TURNS;
    for (size_t side = 0; side < side_count; side++) {
        turns = fmin(turns, affordable / short_runs[side].whole_run);
        if (short_runs[side].stretches > 1) turns = fmin(turns, (double)MOST_PAUSES / (short_runs[side].stretches - 1));
    }
    return (uint64_t)exp2(floor(log2(fmax(turns, 1))));
}

static void function_clear(gpointer function) { g_free(((CountedFunction *)function)->name); }

static CountedFunction *function_named(GArray *functions, const char *name) {
    guint i = 0;
    while (i < functions->len && !g_str_equal(g_array_index(functions, CountedFunction, i).name, name)) i++;
    if (i == functions->len) g_array_append_vals(functions, &(CountedFunction){.name = g_strdup(name)}, 1);
    return &g_array_index(functions, CountedFunction, i);
}

static void take_difference(InstructionCounts *counts, size_t side, const Count *shorter, const Count *longer) {
    bool differ = longer->turns > shorter->turns;
    double turns = differ ? longer->turns - shorter->turns : longer->turns;
    counts->per_call[side] = (longer->total - (differ ? shorter->total : 0)) / turns;
    GHashTableIter each;
    gpointer name, instructions;
    for (g_hash_table_iter_init(&each, longer->functions); g_hash_table_iter_next(&each, &name, &instructions);) {
        const double *before = differ ? g_hash_table_lookup(shorter->functions, name) : NULL;
        double gained = *(double *)instructions - (before ? *before : 0);
        if (gained != 0) function_named(counts->functions, name)->per_call[side] = gained / turns;
    }
    if (!differ) counts->doubt = "It sets its own number of turns, so entering its loop is counted too.";
    if (!longer->stretches) counts->doubt = "It is stripped, so work in its pauses is counted too.";
    if (longer->threaded) counts->doubt = "It has threads, which valgrind runs in turn, so any spinning is miscounted.";
}

static int by_difference(gconstpointer left, gconstpointer right) {
    const CountedFunction *a = left, *b = right;
    double order = fabs(b->per_call[1] - b->per_call[0]) - fabs(a->per_call[1] - a->per_call[0]);
    if (order == 0) order = b->per_call[0] - a->per_call[0];
    return order != 0 ? ORDER(order, 0) : strcmp(a->name, b->name);
}

static const char *path_counted(bool rebuilt) {
    if (rebuilt) return "not the timed build, but one without " BEYOND_VALGRIND ", which valgrind cannot run";
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx512f"))
        return "the timed build; where it picks its code at run time, the AVX2 path and not the AVX-512 one";
#endif
    return "the timed build";
}

typedef struct {
    Count shorter[MOST_SIDES], longer;
} Runs;

static void runs_clear(Runs *runs) {
    for (size_t side = 0; side < MOST_SIDES; side++) count_clear(&runs->shorter[side]);
    count_clear(&runs->longer);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Runs, runs_clear)

static InstructionCounts *count_in(InstructionCounter *counter, bool rebuilt, const char *benchmark, GError **error) {
    const Plan *plan = rebuilt ? &counter->rebuilt : counter->timed;
    const Subject *subject = find_subject(&counter->suites[rebuilt], plan, benchmark, error);
    if (!subject) return NULL;
    progress_step(plan->progress, "counting the instructions of %s", benchmark);
    g_auto(Runs) runs = {0};
    for (size_t side = 0; side < plan->side_count; side++)
        if (!callgrind_count(plan, side, subject, 1, &runs.shorter[side], error)) return NULL;

    g_autoptr(InstructionCounts) counts = g_new(InstructionCounts, 1);
    *counts = (InstructionCounts){.benchmark = g_strdup(benchmark),
                                  .side_count = plan->side_count,
                                  .functions = g_array_new(FALSE, FALSE, sizeof(CountedFunction))};
    g_array_set_clear_func(counts->functions, function_clear);
    uint64_t turns = 1 + turns_to_average(runs.shorter, plan->side_count);
    for (size_t side = 0; side < plan->side_count; side++) {
        if (!runs.shorter[side].stretches && plan->sides[side]->program.kind == PROGRAM_GOOGLE) {
            lab_fail(error, "it is stripped of the symbols by which its timed loop is found");
            return NULL;
        }
        if (!callgrind_count(plan, side, subject, turns, &runs.longer, error)) return NULL;
        take_difference(counts, side, &runs.shorter[side], &runs.longer);
        counts->rebuilt[side] = rebuilt && can_rebuild(plan->sides[side]);
        counts->paths[side] = path_counted(counts->rebuilt[side]);
    }
    g_array_sort(counts->functions, by_difference);
    return g_steal_pointer(&counts);
}

static bool is_countable(const Plan *plan, const char *benchmark, GError **error) {
    ProgramKind kind = plan->sides[0]->program.kind;
    if (kind != PROGRAM_HARNESS && kind != PROGRAM_GOOGLE)
        return lab_fail(error, "only the timed loops of <lanelab/bench.h> and Google Benchmark can be counted");
    return kind == PROGRAM_HARNESS || !google_name_asks_for_threads(benchmark) ||
           lab_fail(error, "its threads each have a timed loop, and their turns cannot be told apart");
}

InstructionCounts *instructions_count(InstructionCounter *counter, const char *benchmark, GError **error) {
    const Plan *plan = counter->timed;
    if (!is_countable(plan, benchmark, error)) return NULL;
    g_autoptr(GError) trouble = NULL;
    InstructionCounts *counts = count_in(counter, false, benchmark, &trouble);
    if (!counts && callgrind_met_unknown_instruction(trouble) &&
        (can_rebuild(plan->sides[0]) || can_rebuild(plan->sides[plan->side_count - 1]))) {
        g_clear_error(&trouble);
        if (rebuild_sides(counter, &trouble)) counts = count_in(counter, true, benchmark, &trouble);
    }
    if (counts) return counts;
    if (callgrind_met_unknown_instruction(trouble))
        lab_fail(error, "valgrind cannot run one of its instructions, probably " BEYOND_VALGRIND
                        ". Build it with " KNOWN_TO_VALGRIND " after any -march, or let it pick its path at run time");
    else
        g_propagate_error(error, g_steal_pointer(&trouble));
    return NULL;
}
