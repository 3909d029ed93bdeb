/* Callgrind ends a part of its output whenever the benchmark's clock starts or stops, so the timed parts can be told
 * from set-up and from pauses. */
#include "profile/callgrind.h"

#include "base/files.h"
#include "disassembly/names.h"
#include "measure/google.h"
#include "measure/worker.h"

#include <math.h>
#include <signal.h>
#include <string.h>

enum { VALGRIND_SLOWDOWN = 20, SLOW_TURNS = 4, MOST_TRIES = 4 };

typedef enum { MARK_NONE, MARK_BATCH, MARK_START, MARK_STOP } Mark;

static const struct {
    const char *option;
    Mark mark;
} triggers[] = {{"--dump-before=harness_stopwatch_open", MARK_BATCH},
                {"--dump-after=harness_stopwatch_start", MARK_START},
                {"--dump-before=harness_stopwatch_stop", MARK_STOP},
                {"--dump-after=benchmark::State::StartKeepRunning()", MARK_BATCH},
                {"--dump-after=benchmark::State::ResumeTiming()", MARK_START},
                {"--dump-before=benchmark::State::PauseTiming()", MARK_STOP},
                {"--dump-before=benchmark::State::FinishKeepRunning()", MARK_STOP}};

void count_clear(Count *count) {
    g_clear_pointer(&count->functions, g_hash_table_unref);
    *count = (Count){0};
}

static Count count_new(void) {
    return (Count){.functions = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
}

static void count_add(Count *count, const char *function, double instructions) {
    double *own = g_hash_table_lookup(count->functions, function);
    if (!own) g_hash_table_insert(count->functions, g_strdup(function), own = g_new0(double, 1));
    *own += instructions;
    count->total += instructions;
}

static Mark mark_of(const char *trigger) {
    for (size_t i = 0; i < G_N_ELEMENTS(triggers); i++)
        if (g_str_equal(trigger, triggers[i].option)) return triggers[i].mark;
    return MARK_NONE;
}

/* A part's heading says what ended it. A cost is "line count"; the one after "calls=" is a callee's. */
static Count read_output(char *text) {
    g_auto(Count) timed = count_new();
    g_auto(Count) whole = count_new();
    g_autofree char *function = g_strdup("");
    bool running = false, counts = false, of_callee = false;
    for (char *line; (line = strsep(&text, "\n"));) {
        if (g_str_has_prefix(line, "desc: Trigger: ")) {
            Mark mark = mark_of(line + strlen("desc: Trigger: "));
            if (mark == MARK_BATCH) count_clear(&timed), timed = count_new();
            timed.stretches += counts = running && mark == MARK_STOP;
            running = mark == MARK_BATCH || mark == MARK_START;
        } else if (g_str_has_prefix(line, "fn=")) {
            g_free(function);
            function = symbol_base_name(line + strlen("fn="));
        } else if (g_ascii_isdigit(*line) && !of_callee) {
            double cost = (double)g_ascii_strtoull(line + strcspn(line, " "), NULL, 10);
            count_add(&whole, function, cost);
            if (counts) count_add(&timed, function, cost);
        }
        of_callee = g_str_has_prefix(line, "calls=");
    }
    Count *chosen = timed.stretches ? &timed : &whole, count = *chosen;
    count.whole_run = whole.total;
    chosen->functions = NULL;
    return count;
}

/* Each process leaves a file. The one to read is the busiest of those with a clock, or else of all. */
static bool read_outputs(const char *folder, Count *count, GError **error) {
    g_autoptr(GPtrArray) names = files_list(folder, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL), *text = NULL;
        if (!g_str_has_prefix(names->pdata[i], "callgrind.")) continue;
        if (!g_file_get_contents(path, &text, NULL, error)) return false;
        g_auto(Count) found = read_output(text);
        if (!found.stretches == !count->stretches ? found.total <= count->total : !found.stretches) continue;
        found.turns = count->turns;
        found.threaded = count->threaded;
        count_clear(count);
        *count = found;
        found.functions = NULL;
    }
    return names && (count->functions || lab_fail(error, "callgrind counted nothing"));
}

static char **under_valgrind(const char *folder, const char *executable, char **arguments) {
    g_autoptr(GString) output = g_string_new(folder);
    g_string_replace(output, "%", "%%", 0);
    g_string_append(g_string_prepend(output, "--callgrind-out-file="), "/callgrind.%p");
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    /* With --command-line-only, no .valgrindrc changes what is counted. */
    g_strv_builder_add_many(builder, "valgrind", "--command-line-only=yes", "--tool=callgrind", "--quiet", "--vgdb=no",
                            "--trace-children=yes", "--combine-dumps=yes", "--compress-strings=no", "--compress-pos=no",
                            "--separate-recs=1", output->str, NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(triggers); i++) g_strv_builder_add(builder, triggers[i].option);
    g_strv_builder_add(builder, executable);
    g_strv_builder_addv(builder, (const char **)arguments);
    return g_strv_builder_end(builder);
}

static bool run_harness(const Plan *plan, size_t side, const Subject *subject, Count *count, GError **error) {
    g_autoptr(Worker) worker = worker_start(plan, side, error);
    protocol_batch batch = {0};
    protocol_finished finished;
    bool ran = worker && worker_set_up(worker, subject->home.name, (protocol_start){0}, NULL, error) &&
               worker_run(worker, (protocol_request){.turns = (uint64_t)count->turns}, &batch, error) &&
               worker_finish(worker, &finished, error);
    count->threaded = batch.threaded != THREADS_NONE;
    return ran;
}

/* The second repetition is the one that counts: the first has paid for whatever happens once. */
static bool run_google(const Plan *plan, size_t side, const Subject *subject, Count *count, GError **error) {
    static const double one_turn_ns = 1e3, many_turns_ns = 20e6;
    const GoogleCase *known = google_case(subject, side);
    Subject *member = (Subject *)subject;
    bool wants_many = count->turns > 1, may_grow = wants_many && !strstr(known->name, "/iterations:");
    GoogleRequest request = {known->takes_counts ? (uint64_t)count->turns : 0, wants_many ? many_turns_ns : one_turn_ns,
                             2};
    /* Valgrind's own work in the first turn can pass for a long enough batch. */
    for (int tries = 1;; tries++) {
        g_auto(Launch) launch = {0};
        g_autoptr(Readout) readout = google_run(plan, side, (Group){&member, 1}, request, &launch, error);
        const Result *time = readout ? readout_find(readout, subject->home.name, METRIC_TIME, error) : NULL;
        if (!time) return plan_blame(plan, side, error);
        count->turns = google_iterations(&launch, subject);
        if (count->turns != 1 || !may_grow || tries == MOST_TRIES) break;
        request.batch_ns = SLOW_TURNS * fmax(result_value(time), request.batch_ns);
    }
    return count->turns > 0 || lab_fail(error, "it reports only aggregates, so its number of turns is unknown");
}

static bool count_executable(const Plan *plan, size_t side, const Subject *subject, const char *executable,
                             const char *folder, Count *count, GError **error) {
    Side wrapped = *plan->sides[side];
    g_auto(GStrv) argv = under_valgrind(folder, executable, wrapped.program.argv + 1);
    /* Binding at the first call would put the loader's work in one turn. */
    g_auto(GStrv) environment = g_environ_setenv(g_strdupv(wrapped.environment), "LD_BIND_NOW", "1", TRUE);
    wrapped.program.argv = argv;
    wrapped.environment = environment;
    Subject stand_in = *subject;
    stand_in.home.executables[side] = argv[0];
    Plan slow = plan_at(plan, stand_in.home);
    slow.sides[side] = &wrapped;
    slow.timeout *= VALGRIND_SLOWDOWN;
    slow.cold = false;
    return (wrapped.program.kind == PROGRAM_GOOGLE ? run_google : run_harness)(&slow, side, &stand_in, count, error) &&
           read_outputs(folder, count, error);
}

bool callgrind_count(const Plan *plan, size_t side, const Subject *subject, uint64_t turns, Count *count,
                     GError **error) {
    const char *executable = subject->home.executables[side];
    g_autoptr(CacheEntry) scratch = cache_open_scratch(error);
    if (!scratch) return false;
    count_clear(count);
    count->turns = (double)turns;
    g_autoptr(GError) trouble = NULL;
    if (count_executable(plan, side, subject, executable, scratch->path, count, &trouble)) return true;
    if (!strstr(trouble->message, "debuginfo")) {
        g_propagate_error(error, g_steal_pointer(&trouble));
        return false;
    }
    /* Valgrind before 3.20 gives up on clang's DWARF 5, of which we need none. */
    g_autofree char *bare = g_build_filename(scratch->path, "program", NULL);
    const char *argv[] = {"objcopy", "--strip-debug", executable, bare, NULL};
    g_autoptr(GString) output = process_run(&(Command){.argv = argv}, error);
    return output && count_executable(plan, side, subject, bare, scratch->path, count, error);
}

bool callgrind_met_unknown_instruction(const GError *error) {
    g_autofree char *signal = g_strdup_printf("(signal %d)", SIGILL);
    return strstr(error->message, signal) != NULL;
}
