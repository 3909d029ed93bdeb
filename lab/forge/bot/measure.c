#include "forge/bot/measure.h"

#include "base/files.h"
#include "base/process.h"
#include "base/signals.h"
#include "base/text.h"
#include "forge/bot/sources.h"
#include "measure/cache.h"
#include "report/of_calls.h"
#include "report/of_profile.h"
#include "report/writers.h"

#include <string.h>
#include <unistd.h>

enum { LONGEST_DETAIL = 8000 };

static const char log_file[] = "log.txt", page_file[] = "profile.html";

static const char *benchmark_file(const Order *order) {
    return order->benchmark_is_cxx ? "lanelab-comment.cpp" : "lanelab-comment.c";
}

static void add_options(GStrvBuilder *words, const char *option, const GPtrArray *values) {
    for (guint i = 0; i < values->len; i++) g_strv_builder_add_many(words, option, values->pdata[i], NULL);
}

static char **arguments_for(const Request *request) {
    const Order *order = request->order;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "ab", request->before.commit, request->after.commit, "--format=json", NULL);
    add_options(words, "--env", order->variables);
    add_options(words, "--filter", order->filters);
    add_options(words, "--disasm", order->functions);
    if (order->profiles) g_strv_builder_add(words, "--profile");
    if (order->benchmark) g_strv_builder_add_many(words, "--bench", benchmark_file(order), NULL);
    return g_strv_builder_end(words);
}

static SandboxRun *run_sandboxed(const Request *request, const Settings *settings, const Policy *policy,
                                 Progress *progress, GError **error) {
    g_autoptr(CacheEntry) scratch = cache_open_scratch(error);
    if (!scratch) return NULL;
    g_autofree char *copy = g_build_filename(scratch->path, "project", NULL);
    const char *commits[] = {request->before.commit, request->after.commit, NULL};
    g_autofree char *place = sources_copy(settings, commits, copy, error);
    if (!place) return NULL;
    g_autofree char *inside = g_canonicalize_filename(place, SANDBOX_PROJECT);
    g_autofree char *benchmark = g_build_filename(copy, place, benchmark_file(request->order), NULL);
    if (request->order->benchmark && !g_file_set_contents(benchmark, request->order->benchmark, -1, error)) return NULL;
    g_auto(GStrv) arguments = arguments_for(request);
    progress_step(progress, "building and measuring %.7s and %.7s in a sandbox", commits[0], commits[1]);
    return sandbox_run_lanelab(&(Sandbox){copy, inside, policy->shared, policy->variables, policy->limits},
                               (const char *const *)arguments, error);
}

/* A runner obeys a line that starts with ::, and ##[ anywhere in one. */
static void show_log(const char *log, Progress *progress) {
    g_autofree char *excerpt = text_log_excerpt(log, strlen(log));
    g_auto(GStrv) lines = g_strsplit(excerpt, "\n", -1);
    g_autoptr(GString) shown = g_string_new("the sandbox said:");
    for (char **line = lines; *line; line++) g_string_append_printf(shown, "\n| %s", *line);
    g_string_replace(shown, "##[", "## [", 0);
    progress_step(progress, "%s", shown->str);
}

static TargetResult *result_of(const SandboxRun *run) {
    if (run->overrun) return target_result_new(ENDING_STOPPED, run->overrun);
    if (run->output->len) return target_result_parse(run->output);
    const char *last_words = g_strrstr(run->log, "\nlanelab: ");
    g_autofree char *printable = g_strstrip(text_printable(last_words ?: run->log, true));
    g_autofree char *detail = text_shortened(printable, LONGEST_DETAIL);
    return target_result_new(ENDING_FAILED, *detail ? detail : "lanelab ended without a word");
}

static bool save(const char *folder, const char *name, const char *text, gssize size, GError **error) {
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_set_contents(path, text, size, error);
}

/* People open these, so they are drawn here from the figures, and no markup or script comes from the sandbox. */
static bool draw_profiles(const TargetResult *result, const Request *request, const char *folder, GError **error) {
    Profiling *profiling = result->profiling;
    profiling->contexts[0] = context_copy(&result->comparison->before);
    profiling->contexts[1] = context_copy(&result->comparison->after);
    context_set(&profiling->contexts[0], FACT_LABEL, request->before.label);
    context_set(&profiling->contexts[1], FACT_LABEL, request->after.label);
    for (guint i = 0; i < profiling->benchmarks->len; i++) {
        Profiled *profiled = profiling->benchmarks->pdata[i];
        profiled->folder = g_strdup_printf("%s/profile-%u", folder, i + 1);
        if (!files_make_directory(profiled->folder, error)) return false;
    }
    g_autoptr(Report) report = report_profiling(profiling);
    g_autoptr(GString) page = g_string_new(NULL);
    write_html(report, page);
    return save(folder, page_file, page->str, (gssize)page->len, error) && profiling_save_artifacts(profiling, error);
}

/* Only what an earlier run made, since the user may have named any folder. */
static void clear_earlier(const char *folder) {
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (!g_regex_match_simple("^(outcome\\.json|ab\\.json|log\\.txt|profile\\.html|profile-\\d+)$", names->pdata[i],
                                  G_REGEX_RAW, 0) ||
            unlink(path) == 0)
            continue;
        files_empty_directory(path);
        rmdir(path);
    }
}

static bool save_run(const SandboxRun *run, const TargetResult *result, const char *folder, GError **error) {
    g_autofree char *log = text_printable(run->log, true);
    return save(folder, log_file, log, -1, error) &&
           (!result->comparison ||
            save(folder, RESULT_COMPARISON_FILE, run->output->str, (gssize)run->output->len, error));
}

TargetResult *request_measure(const Request *request, const Settings *settings, const Policy *policy,
                              const char *folder, Progress *progress, GError **error) {
    if (!files_make_directory(folder, error)) return NULL;
    clear_earlier(folder);
    g_autoptr(GError) fault = NULL;
    g_autoptr(SandboxRun) run = run_sandboxed(request, settings, policy, progress, &fault);
    if (!signals_carry_on(error)) return NULL;
    g_autoptr(TargetResult) result = run ? result_of(run) : target_result_new(ENDING_NOT_BEGUN, fault->message);
    if (run) show_log(run->log, progress);
    if (!run || run->overrun) progress_warn(progress, result->detail);
    if ((run && !save_run(run, result, folder, error)) || !target_result_save(result, folder, error)) return NULL;
    if (result->profiling && !draw_profiles(result, request, folder, error)) return NULL;
    return g_steal_pointer(&result);
}

bool policy_set_up(const Policy *policy, const Settings *settings, Progress *progress, GError **error) {
    if (!policy->setup) return true;
    progress_step(progress, "running %s", policy->setup);
    Command command = {
        .argv = (const char *[]){"sh", "-ec", policy->setup, NULL}, .directory = settings->root, .progress = progress};
    g_autoptr(GString) output = process_run(&command, error);
    if (!output) g_prefix_error(error, "%s: setup ", settings->path);
    return output != NULL;
}
