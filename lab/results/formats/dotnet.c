#include "results/formats/dotnet.h"

#include <string.h>

/* In any case, and whatever spaces a spreadsheet's user put in the word. */
static bool is_listed(const char *list, const char *word) {
    char spaced[40] = " ";
    size_t size = 1;
    for (; *word && size < sizeof spaced - 2; word++)
        if (*word != ' ') spaced[size++] = *word;
    spaced[size] = ' ';
    return strcasestr(list, spaced);
}

bool dotnet_is_job_setting(const char *name) {
    return is_listed(
        " Affinity AllowVeryLargeObjects AnalyzeLaunchVariance Arguments BuildConfiguration Clock Concurrent CpuGroups "
        "EngineFactory EnvironmentVariables EvaluateOverhead Force HeapAffinitizeMask HeapCount InvocationCount "
        "IsBaseline IsMutator IterationCount IterationTime Jit LargeAddressAware LaunchCount MaxAbsoluteError "
        "MaxIterationCount MaxRelativeError MaxStdErrRelative MaxTargetIterationCount MaxWarmupIterationCount "
        "MemoryRandomization MinInvokeCount MinIterationCount MinIterationTime MinTargetIterationCount "
        "MinWarmupIterationCount NoAffinitize NuGetReferences OutlierMode Platform PowerPlanMode RemoveOutliers "
        "RetainVm RunStrategy Runtime Server TargetCount Toolchain UnrollFactor WarmupCount ",
        name);
}

/* A job without a name gets one like Job-UPKRSS, which the next run need not repeat. */
static bool is_unnamed(const char *job) {
    bool generated = job && g_str_has_prefix(job, "Job-") && strlen(job) == 10 && strspn(job + 4, G_CSET_A_2_Z) == 6;
    return !job || !*job || generated || is_listed(" Default DefaultJob ", job);
}

static bool is_users_own(const char *job) {
    return !is_unnamed(job) && !is_listed(" Dry ShortRun MediumRun LongRun VeryLongRun ", job);
}

void dotnet_job(Reading *reading, const char *job) {
    reading_axis(reading, "Job", is_unnamed(job) ? "Default" : job, is_users_own(job) ? AXIS_NAMED : AXIS_IF_VARIED);
}

/* These tune the measurement, and can differ between methods of one job. */
static bool follows_method(const char *name) { return is_listed(" InvocationCount UnrollFactor ", name); }

void dotnet_job_setting(Reading *reading, const char *job, const char *name, const char *value) {
    if (is_users_own(job) ? g_str_equal(name, "Runtime") : !follows_method(name))
        reading_axis(reading, name, value, is_users_own(job) ? AXIS_IMPLIED : AXIS_IF_VARIED);
}
