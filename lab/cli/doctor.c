#include "base/files.h"
#include "base/process.h"
#include "base/signals.h"
#include "base/text.h"
#include "cli/measuring.h"
#include "measure/build.h"
#include "measure/measure.h"
#include "results/records.h"

#include <harness/units.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>

static const char description[] = "Builds and times a small benchmark. Exits 2 if that cannot be done.\n\n"
                                  "  lanelab doctor\n"
                                  "  CC=clang lanelab doctor --format json\n";

static const char probe_source[] = {
#include "probe.c.inc"
};

typedef enum { HEALTH_OK, HEALTH_WARNING, HEALTH_PROBLEM, HEALTH_COUNT } Health;

typedef struct {
    Report *report;
    Block *table;
    bool has_problem;
} Checkup;

G_GNUC_PRINTF(4, 5) static void note(Checkup *checkup, const char *name, Health health, const char *format, ...) {
    static const char *const names[HEALTH_COUNT] = {"ok", "warning", "problem"};
    static const Tone tones[HEALTH_COUNT] = {TONE_GOOD, TONE_DOUBT, TONE_BAD};
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *detail = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    json_object *row = list_add_named(checkup->report->rows, name);
    record_text(row, "status", names[health]);
    record_text(row, "detail", detail);
    block_say(checkup->table, TONE_PLAIN, "%s", name);
    block_say(checkup->table, tones[health], "%s", names[health]);
    block_quote(checkup->table, g_strdelimit(detail, "\n", ' '));
    checkup->has_problem |= health == HEALTH_PROBLEM;
}

static void check_git(Checkup *checkup) {
    Command command = {.argv = (const char *[]){"git", "--version", NULL}, .stdout_use = STDOUT_CAPTURED};
    g_autoptr(GString) version = process_run(&command, NULL);
    if (version)
        note(checkup, "git", HEALTH_OK, "%s", g_strchomp(version->str));
    else
        note(checkup, "git", HEALTH_WARNING, "missing, so revisions cannot be sides; install the package git");
}

static void check_settings(Checkup *checkup, const Settings *settings) {
    if (settings->program || settings->command || settings->bench)
        note(checkup, "settings", HEALTH_OK, "%s", settings->path);
    else
        note(checkup, "settings", HEALTH_OK, "none for folders and revisions; `lanelab init` writes them");
}

static void check_processor(Checkup *checkup, const Context *context) {
    cpu_set_t allowed;
    int cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : (int)g_get_num_processors();
    double load = 0;
    getloadavg(&load, 1);
    note(checkup, "processor", HEALTH_OK, "%s, %s, %d usable core%s", context->facts[FACT_CPU],
         context->facts[FACT_ISA] ? context->facts[FACT_ISA] : "no known vectors", cores, text_plural(cores));
    note(checkup, "load", load > cores ? HEALTH_WARNING : HEALTH_OK, "%.2f%s", load,
         load > cores ? "; benchmarks that sleep or use threads will be noisy" : "");

    g_autofree char *governor = NULL;
    if (!g_file_get_contents("/sys/devices/system/cpu/cpu0/cpufreq/scaling_governor", &governor, NULL, NULL)) return;
    bool steady = g_str_equal(g_strchomp(governor), "performance");
    note(checkup, "frequency", steady ? HEALTH_OK : HEALTH_WARNING, "governor %s%s", governor,
         steady ? "" : "; `ab` copes, but times from `run` will drift");
}

/* One program against itself: what is left is the machine. */
static void check_resolution(Checkup *checkup, const Comparison *comparison) {
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = comparison->changes->pdata[i];
        g_autofree char *name = g_strconcat("noise in ", change->name, NULL);
        double error = fmax(change->ratio.high - 1, 1 - change->ratio.low);
        note(checkup, name, change->verdict == VERDICT_SAME ? HEALTH_OK : HEALTH_WARNING,
             "equal sides agree within %.2f%% by %s time%s", 100 * error, clock_name(change->clock),
             change->verdict == VERDICT_SAME ? "" : "; smaller changes need more --time");
    }
}

static void check_bandwidth(Checkup *checkup, const ResultSet *set) {
    for (guint i = 0; i < set->results->len; i++) {
        const Result *result = set->results->pdata[i];
        if (isfinite(result->bytes_per_second))
            note(checkup, result->name, HEALTH_OK, "%s, read plus written",
                 units_rate(result->bytes_per_second, "B/s").text);
    }
}

static void check_failures(Checkup *checkup, const Notes *notes) {
    for (guint i = 0; i < notes->failed->len; i++) {
        const Remark *failure = notes->failed->pdata[i];
        note(checkup, failure->name, HEALTH_PROBLEM, "%s", failure->reason);
    }
}

static Side *build_probe(const Measuring *measuring, GError **error) {
    g_autoptr(CacheEntry) scratch = cache_open_scratch(error);
    if (!scratch) return NULL;
    g_autofree char *path = g_build_filename(scratch->path, "probe.c", NULL);
    if (!files_save(path, probe_source, error)) return NULL;
    g_autoptr(Side) side = side_resolve(path, measuring->settings, &measuring->shared, measuring->own, error);
    if (!side) return NULL;
    context_set(&side->context, FACT_LABEL, "a small benchmark");
    Recipe recipe = {.settings = measuring->settings};
    return side_build(side, &recipe, measuring->plan.progress, error) ? g_steal_pointer(&side) : NULL;
}

static bool check_by_measuring(Checkup *checkup, const Measuring *measuring, GError **error) {
    g_autoptr(Side) probe = build_probe(measuring, error);
    if (!probe) return false;
    Plan paired = measuring->plan;
    paired.sides[0] = paired.sides[1] = probe;
    paired.side_count = 2;
    Plan single = paired;
    paired.filters = (char *[]){(char *)"arithmetic", (char *)"copy/KiB=2048", NULL};
    single.filters = (char *[]){(char *)"copy/*", NULL};
    single.side_count = 1;
    single.noise = 0.05;
    g_autoptr(Comparison) comparison = measure_pair(&paired, error);
    g_autoptr(ResultSet) set = comparison ? measure_side(&single, error) : NULL;
    if (!set) return false;
    note(checkup, "compiler", HEALTH_OK, "%s", set->context.facts[FACT_COMPILER]);
    check_processor(checkup, &set->context);
    check_resolution(checkup, comparison);
    check_failures(checkup, &comparison->notes);
    check_bandwidth(checkup, set);
    check_failures(checkup, &set->notes);
    return true;
}

Outcome command_doctor(Invocation *invocation, GError **error) {
    static const char *const row_keys[] = {"name", "status", "detail", NULL};
    static const Column columns[] = {{"check", false}, {"status", false}, {"detail", false}};
    g_auto(Measuring) measuring = {0};
    destination_accept_options(&measuring.destination, invocation);
    if (!invocation_parse(invocation, description, error) || !measuring_plan(&measuring, invocation->progress, error))
        return OUTCOME_TROUBLE;

    g_autoptr(Report) report = report_new(row_keys);
    Block *headline = report_add(report, BLOCK_HEADLINE);
    Checkup checkup = {.report = report, .table = report_add_table(report, columns, G_N_ELEMENTS(columns))};
    json_object_object_add(report->data, "checks", json_object_get(report->rows));
    check_git(&checkup);
    check_settings(&checkup, measuring.settings);
    g_autoptr(GError) cause = NULL;
    if (!check_by_measuring(&checkup, &measuring, &cause))
        note(&checkup, "measuring", HEALTH_PROBLEM, "%s", cause->message);
    if (!signals_carry_on(error)) return OUTCOME_TROUBLE;

    bool able = !checkup.has_problem;
    block_say(headline, able ? TONE_GOOD : TONE_BAD, "%s", able ? "Ready to measure" : "Not ready to measure");
    bool written = destination_write(&measuring.destination, report, NULL, invocation->progress, error);
    return clean_if(able && written);
}
