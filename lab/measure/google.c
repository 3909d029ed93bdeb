#include "measure/google.h"

#include "base/files.h"
#include "results/members.h"
#include "results/results.h"

#include <json.h>
#include <string.h>
#include <unistd.h>

/* Results come on a descriptor of their own, since benchmarks print to stdout. */
enum { RESULTS_FD = 3 };

/* Benchmarks share launches, one for each this much of start-up, so that it is paid for once. */
static const double start_ns_per_member = 5e6;
enum { MOST_MEMBERS = 32 };

GoogleCase *google_case(const Subject *subject, size_t side) { return subject->details[side]; }

/* Our flags come after the user's, and so win. */
static bool launch_with(const Plan *plan, size_t side, const char *executable, const char *const *flags, int kept_fd,
                        Launch *launch, GError **error) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add(builder, executable);
    g_strv_builder_addv(builder, (const char **)plan->sides[side]->program.argv + 1);
    g_strv_builder_addv(builder, (const char **)flags);
    g_auto(GStrv) argv = g_strv_builder_end(builder);
    return launch_run(plan, side, (LaunchRequest){argv, kept_fd, .moves_stack = true}, launch, error);
}

static bool launch_listing(const Plan *plan, size_t side, const char *executable, const char *flag, Launch *launch,
                           GError **error) {
    const char *flags[] = {"--benchmark_list_tests=true", "--benchmark_format=console", flag, NULL};
    return launch_with(plan, side, executable, flags, STDOUT_FILENO, launch, error);
}

/* So that lines that differ only in a date, a seed or an address are equal. */
static char *without_numbers(const char *line) {
    static GRegex *number;
    if (!number) number = g_regex_new("0x[[:xdigit:]]+|\\d+", G_REGEX_RAW, 0, NULL);
    return g_regex_replace_literal(number, line, -1, 0, "", 0, NULL);
}

/* `chatter` is what the program prints when it lists nothing. If its end has no newline, it runs into a name. */
static GPtrArray *names_in(const char *listed, const char *chatter) {
    g_auto(GStrv) lines = g_strsplit(listed, "\n", -1);
    g_autofree char *plain_chatter = without_numbers(chatter);
    g_auto(GStrv) others = g_strsplit(plain_chatter, "\n", -1);
    const char *unfinished = strrchr(chatter, '\n') ? strrchr(chatter, '\n') + 1 : chatter;
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    for (char **line = lines; *line; line++) {
        g_autofree char *plain = without_numbers(*line);
        if (!**line || (*plain && g_strv_contains((const char *const *)others, plain))) continue;
        bool run_into = names->len == 0 && g_str_has_prefix(*line, unfinished);
        g_ptr_array_add(names, g_strdup(*line + (run_into ? strlen(unfinished) : 0)));
    }
    return names;
}

static GPtrArray *list_executable(const Plan *plan, size_t side, const char *executable, GoogleCase *shared,
                                  GError **error) {
    g_auto(Launch) all = {0};
    g_auto(Launch) none = {0};
    g_auto(Launch) counted = {0};
    if (!launch_listing(plan, side, executable, NULL, &all, error)) return NULL;
    if (g_regex_match_simple("Benchmark +Time +CPU +Iterations", all.output->str, G_REGEX_RAW, 0)) {
        lab_fail(error, "ran the benchmarks; its main() must give its own argc and argv to benchmark::Initialize");
        return NULL;
    }
    /* Some programs exit with 1 when nothing matches. */
    bool ran_idle = launch_listing(plan, side, executable, "--benchmark_filter=^$", &none, NULL);
    /* An older library complains of the value, but not every main() then gives up. */
    shared->takes_counts = launch_listing(plan, side, executable, "--benchmark_min_time=1x", &counted, NULL) &&
                           !strstr(counted.log->str, "\"1x\"");
    shared->start_ns = MIN(all.wall_ns, none.wall_ns);
    shared->start_usage = ran_idle && none.usage.waits < all.usage.waits ? none.usage : all.usage;
    return names_in(all.output->str, none.output->str);
}

static void form_groups(const Plan *plan, const GPtrArray *subjects) {
    guint taken = 0;
    for (guint i = 0; i < subjects->len; i++) {
        Subject *subject = subjects->pdata[i];
        const GoogleCase *found = google_case(subject, 0);
        guint members = (guint)MIN(found->start_ns / start_ns_per_member, MOST_MEMBERS);
        if (members < 2 || !plan_takes(plan, subject->name)) continue;
        subject->group = subject->home.executables[0];
        subject_regroup(subject, taken++ / (members * plan->shard_count));
    }
}

/* A tree's libraries lie in it. Those of a program that came built could be anywhere. */
static void list_objects(const Plan *plan, const Side *side, GPtrArray *objects) {
    if (side->kind == SIDE_PROGRAM && !g_str_equal(plan->sides[0]->path, plan->sides[plan->side_count - 1]->path))
        return;
    for (char **path = side->program.executables; *path; path++) g_ptr_array_add(objects, g_strdup(*path));
    if (side->tree) g_ptr_array_extend_and_steal(objects, files_find(side->directory, files_is_shared_library));
}

bool google_list(const Plan *plan, size_t side, Listing *listing, GError **error) {
    const Program *program = &plan->sides[side]->program;
    if (program->left_out && side + 1 == plan->side_count)
        progress_warn(plan->progress, "the programs on <lanelab/bench.h> are left out, since there are also some on "
                                      "Google Benchmark; --program picks a program or a folder");
    for (char **executable = program->executables; *executable; executable++) {
        GoogleCase found = {0};
        g_autoptr(GPtrArray) names = list_executable(plan, side, *executable, &found, error);
        if (!names) {
            g_prefix_error(error, "%s --benchmark_list_tests ", strrchr(*executable, '/') + 1);
            return plan_blame(plan, side, error);
        }
        g_autoptr(GHashTable) counts = g_hash_table_new(g_str_hash, g_str_equal);
        for (guint i = 0; i < names->len; i++) {
            guint number = GPOINTER_TO_UINT(g_hash_table_lookup(counts, names->pdata[i])) + 1;
            g_hash_table_insert(counts, names->pdata[i], GUINT_TO_POINTER(number));
            found.name = result_intern(names->pdata[i]);
            g_autofree char *numbered = g_strdup_printf("%s #%u", found.name, number);
            Subject *subject = subject_in(*executable, number > 1 ? numbered : found.name);
            subject->details[0] = g_rc_box_dup(sizeof found, &found);
            g_ptr_array_add(listing->subjects, subject);
        }
    }
    subjects_qualify_shared_names(listing->subjects);
    form_groups(plan, listing->subjects);
    list_objects(plan, plan->sides[side], listing->objects);
    context_set(&listing->context, FACT_COMPILER, plan->sides[side]->cc);
    return true;
}

/* The filter is a POSIX extended expression, in which to escape any other character is an error. */
static char *filter_for(Group group, size_t side) {
    GString *filter = g_string_new("--benchmark_filter=^(");
    for (size_t i = 0; i < group.count; i++) {
        if (i) g_string_append_c(filter, '|');
        for (const char *at = google_case(group.members[i], side)->name; *at; at++) {
            if (strchr(".[\\()*+?{|^$", *at)) g_string_append_c(filter, '\\');
            g_string_append_c(filter, *at);
        }
    }
    return g_string_free(g_string_append(filter, ")$"), FALSE);
}

static char *min_time_for(GoogleRequest request, bool takes_counts) {
    char seconds[G_ASCII_DTOSTR_BUF_SIZE];
    if (request.turns) return g_strdup_printf("--benchmark_min_time=%" G_GUINT64_FORMAT "x", request.turns);
    g_ascii_formatd(seconds, sizeof seconds, "%.6f", request.batch_ns / 1e9);
    return g_strconcat("--benchmark_min_time=", seconds, takes_counts ? "s" : "", NULL);
}

Readout *google_run(const Plan *plan, size_t side, Group group, GoogleRequest request, Launch *launch, GError **error) {
    const GoogleCase *first = google_case(group.members[0], side);
    g_autofree char *filter = filter_for(group, side);
    g_autofree char *min_time = min_time_for(request, first->takes_counts);
    g_autofree char *repetitions = g_strdup_printf("--benchmark_repetitions=%u", request.repetitions);
    g_autofree char *out = g_strdup_printf("--benchmark_out=/proc/self/fd/%d", RESULTS_FD);
    const char *flags[] = {filter,
                           min_time,
                           repetitions,
                           out,
                           "--benchmark_out_format=json",
                           "--benchmark_format=json", /* the console's heading would go to stderr, and wake us */
                           "--benchmark_report_aggregates_only=false",
                           NULL};
    if (!launch_with(plan, side, group.members[0]->home.executables[side], flags, RESULTS_FD, launch, error))
        return NULL;
    Readout *readout = readout_parse("--benchmark_out", launch->output, error);
    if (!readout) g_prefix_error(error, "exited without its results: ");
    return readout;
}

GHashTable *google_iterations_by_name(const Launch *launch) {
    g_autoptr(Json) root = json_tokener_parse(launch->output->str);
    GHashTable *iterations = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    FOR_EACH_ITEM(run, member(root, "benchmarks")) {
        const char *name = member_text(run, "name");
        if (!name || has_member(run, "aggregate_name") || member_number(run, "repetition_index") > 0) continue;
        char *key = g_strdup(name);
        for (guint number = 2; g_hash_table_contains(iterations, key); number++) {
            g_free(key);
            key = g_strdup_printf("%s #%u", name, number);
        }
        g_hash_table_insert(iterations, key, g_memdup2(&(double){member_number(run, "iterations")}, sizeof(double)));
    }
    return iterations;
}

double google_iterations(const Launch *launch, const Subject *subject) {
    g_autoptr(GHashTable) iterations = google_iterations_by_name(launch);
    const double *turns = g_hash_table_lookup(iterations, subject->home.name);
    return turns && *turns > 0 ? *turns : 0;
}

bool google_name_asks_for_threads(const char *name) {
    return g_regex_match_simple("/threads:(?!1$)\\d+$", name, G_REGEX_RAW, 0);
}
