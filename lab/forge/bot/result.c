#include "forge/bot/result.h"

#include "compare/read.h"
#include "forge/bot/handover.h"
#include "forge/bot/sandbox.h"
#include "profile/read.h"
#include "results/records.h"

static const char kind[] = "lanelab_outcome", outcome_file[] = "outcome.json";
static const char *const ending_names[ENDING_COUNT] = {"measured", "failed", "stopped", "not begun"};

TargetResult *target_result_new(Ending ending, const char *detail) {
    TargetResult *result = g_new(TargetResult, 1);
    *result = (TargetResult){.ending = ending, .detail = g_strdup(detail)};
    return result;
}

void target_result_free(TargetResult *result) {
    g_clear_pointer(&result->comparison, comparison_free);
    g_clear_pointer(&result->profiling, profiling_free);
    g_free(result->detail);
    g_free(result);
}

TargetResult *target_result_parse(const GString *json) {
    g_autoptr(GError) fault = NULL;
    Comparison *comparison = comparison_parse(RESULT_COMPARISON_FILE, json->str, json->len, &fault);
    if (!comparison) return target_result_new(ENDING_UNREADABLE, fault->message);
    g_autoptr(Json) document = json_tokener_parse(json->str);
    Profiling *profiling = has_member(document, "profiles") ? profiling_from_json(document, &fault) : NULL;
    TargetResult *result = target_result_new(ENDING_MEASURED, fault ? fault->message : NULL);
    result->comparison = comparison;
    result->profiling = profiling;
    return result;
}

TargetResult *target_result_load(const char *folder) {
    g_autofree char *outcome_path = g_build_filename(folder, outcome_file, NULL);
    g_autofree char *comparison_path = g_build_filename(folder, RESULT_COMPARISON_FILE, NULL);
    if (g_file_test(folder, G_FILE_TEST_IS_SYMLINK))
        return target_result_new(ENDING_UNREADABLE, "its folder is a link");
    if (!g_file_test(outcome_path, G_FILE_TEST_EXISTS)) return target_result_new(ENDING_MISSING, NULL);
    g_autoptr(GError) fault = NULL;
    g_autoptr(Json) outcome = handover_load(outcome_path, kind, &fault);
    for (Ending ending = ENDING_FAILED; ending < ENDING_MISSING; ending++)
        if (member_is(outcome, "ending", ending_names[ending]))
            return target_result_new(ending, member_text(outcome, "detail"));
    if (outcome && !member_is(outcome, "ending", ending_names[ENDING_MEASURED]))
        lab_fail(&fault, "%s has no known \"ending\"", outcome_file);
    g_autoptr(GString) json = fault ? NULL : handover_read(comparison_path, SANDBOX_MOST_OUTPUT, &fault);
    return json ? target_result_parse(json) : target_result_new(ENDING_UNREADABLE, fault->message);
}

bool target_result_save(const TargetResult *result, const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, outcome_file, NULL);
    g_autoptr(Json) outcome = handover_new(kind);
    record_text(outcome, "ending", ending_names[result->ending] ?: ending_names[ENDING_FAILED]);
    record_text(outcome, "detail", result->detail);
    return handover_save(outcome, path, error);
}
