#include "cli/profiling.h"

#include "base/files.h"
#include "cli/values.h"
#include "report/of_calls.h"

#include <unistd.h>

void profile_request_accept_options(ProfileRequest *request, Invocation *invocation) {
    const GOptionEntry entries[] = {
        TEXT_OPTION("profile-limit", &request->limit, "Profile at most this many benchmarks (3)", "N"),
        TEXT_OPTION("profile-time", &request->time, "Time to sample one benchmark for (3.2)", "SECONDS"),
        TEXT_OPTION("sampler", &request->sampler, "perf, or the harness's timer; by default perf where it works",
                    "perf|timer"),
        TEXT_OPTION("artifacts", &request->artifacts, "Keep raw samples, folded stacks and flame graphs here", "DIR"),
        LIST_OPTION("disasm", &request->assembly.globs, "Show these functions' assembly whole, hot or not", "GLOB"),
        TEXT_OPTION("syntax", &request->syntax, "Of x86 assembly (intel)", "intel|att"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
}

void profile_request_clear(ProfileRequest *request) {
    char *texts[] = {request->sampler, request->time, request->limit, request->artifacts, request->syntax};
    g_strfreev(request->assembly.globs);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
}

bool profile_request_is_made(const ProfileRequest *request) {
    return request->sampler || request->time || request->limit || request->artifacts || request->syntax ||
           request->assembly.globs;
}

static bool option_sampler(const char *text, Sampler *sampler, GError **error) {
    if (!text) return true;
    *sampler = g_str_equal(text, "perf") ? SAMPLER_PERF : SAMPLER_TIMER;
    return *sampler == SAMPLER_PERF || g_str_equal(text, "timer") ||
           lab_fail(error, "--sampler: \"%s\" is not perf or timer", text);
}

static bool option_limit(const char *text, guint *limit, GError **error) {
    guint64 value = *limit;
    if (!option_whole(text, "--profile-limit", 1, G_MAXINT, &value, error)) return false;
    *limit = (guint)value;
    return true;
}

static bool option_folder(const char *path, GError **error) {
    return !path || (files_make_directory(path, error) && (access(path, W_OK) == 0 || lab_fail_errno(error, path)));
}

bool profile_request_check(ProfileRequest *request, GError **error) {
    static const double longest_s = 3600;
    ProfileOptions *options = &request->options;
    *options = PROFILE_DEFAULTS;
    options->artifacts = request->artifacts;
    options->takes_unchanged = request->assembly.globs != NULL; /* code can change where time does not */
    if (!option_seconds(request->time, "--profile-time", &options->seconds, error)) return false;
    if (options->seconds > longest_s) return lab_fail(error, "--profile-time must be at most %g", longest_s);
    if (!syntax_parse(request->syntax, &request->assembly.syntax, error)) return false;
    return option_sampler(request->sampler, &options->sampler, error) &&
           option_limit(request->limit, &options->limit, error) && option_folder(request->artifacts, error);
}

Profiling *profile_request_run(const ProfileRequest *request, const Plan *plan, const Comparison *comparison,
                               Counting *counting, GError **error) {
    Profiling *profiling = profile_plan(plan, comparison, &request->options, error);
    g_autoptr(GError) unsaved = NULL;
    if (profiling && !profiling_save_artifacts(profiling, &unsaved)) progress_warn(plan->progress, unsaved->message);
    for (guint i = 0; profiling && i < profiling->benchmarks->len; i++) {
        Profiled *profiled = profiling->benchmarks->pdata[i];
        const InstructionCounts *counts = counting_take(counting, profiled->sides[0]->benchmark);
        profiled->assembly = assembly_study(profiled->sides, plan->side_count, counts, &request->assembly);
    }
    return profiling;
}
