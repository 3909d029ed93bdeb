#include "cli/cluster.h"
#include "cli/values.h"
#include "fuzz/language/generate.h"
#include "fuzz/spread.h"
#include "report/of_campaign.h"

#include <math.h>

enum { USUAL_SECONDS = 60 };

static const char description[] =
    "Builds random programs of vector intrinsics with each build, runs them, and reduces those on which the builds\n"
    "differ or a compiler crashes or hangs. One compiler is tried at four optimisation levels. Of several, each is\n"
    "tried as given, or at -O0 and -O2 if it has no -O. Run it again with the same --out to carry on with new tests.\n"
    "Exits 0 with no findings, 1 with findings, 2 on trouble.\n\n"
    "  lanelab fuzz                                        gcc and clang, for a minute\n"
    "  lanelab fuzz --cc clang-16 --seconds 3600\n"
    "  lanelab fuzz --cc 'gcc -O1' --cc 'gcc -O3 -march=haswell'\n"
    "  lanelab fuzz --cc aarch64-linux-gnu-gcc --runner qemu-aarch64\n"
    "  lanelab fuzz --seed 7 --features scalar,sse2 --print   one test's program\n";

typedef struct {
    char **compilers;
    char *seconds, *tests, *seed, *out, *features, *runner, *jobs, *timeout;
    gboolean print;
    Destination destination;
    Cluster cluster;
    char **runner_words;
} FuzzOptions;

static void fuzz_options_clear(FuzzOptions *options) {
    char *texts[] = {options->seconds,  options->tests,  options->seed, options->out,
                     options->features, options->runner, options->jobs, options->timeout};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_strfreev(options->compilers);
    g_strfreev(options->runner_words);
    destination_clear(&options->destination);
    cluster_clear(&options->cluster);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(FuzzOptions, fuzz_options_clear)

static void offer_features(Invocation *invocation) {
    g_autofree char *all = fuzz_features_text(fuzz_features_all(FUZZ_X86) | fuzz_features_all(FUZZ_ARM));
    g_auto(GStrv) names = g_strsplit(all, ",", -1);
    for (char **name = names; *name; name++) invocation_offer(invocation, "LIST", *name, NULL);
}

static bool parse_options(FuzzOptions *options, Invocation *invocation, GError **error) {
    const GOptionEntry entries[] = {
        LIST_OPTION("cc", &options->compilers, "A compiler, with any flags; repeat it for more (gcc and clang)",
                    "COMMAND"),
        TEXT_OPTION("seconds", &options->seconds, "How long to run (60, or no limit with --tests)", "N"),
        TEXT_OPTION("tests", &options->tests, "Stop after this many tests", "N"),
        TEXT_OPTION("seed", &options->seed, "The seed of the first test (a random one)", "N"),
        TEXT_OPTION("out", &options->out, "The folder for the cases and the state (lanelab-fuzz)", "DIR"),
        TEXT_OPTION("features", &options->features, "Only these, as scalar,sse2,avx2 (all that can be built and run)",
                    "LIST"),
        TEXT_OPTION("runner", &options->runner, "What runs the programs, such as qemu-aarch64", "COMMAND"),
        TEXT_OPTION("jobs", &options->jobs, "How many compilers run at once (one for each core)", "N"),
        TEXT_OPTION("timeout", &options->timeout, "When a compiler is taken to hang on one test (10)", "SECONDS"),
        FLAG_OPTION("print", &options->print, "Only print the program of --seed and --features"),
        G_OPTION_ENTRY_NULL};
    invocation_accept(invocation, entries);
    offer_features(invocation);
    destination_accept_options(&options->destination, invocation);
    cluster_accept_options(&options->cluster, invocation);
    if (!invocation_parse(invocation, description, error)) return false;
    char **order = options->cluster.order;
    if (!order) return cluster_count_shards(&options->cluster, error);
    if (g_strv_length(order) != ORDER_LENGTH) return lab_fail(error, "--slurm-order is for lanelab's own use");
    char **replaced[] = {[ORDER_SEED] = &options->seed, [ORDER_TESTS] = &options->tests, [ORDER_OUT] = &options->out};
    if (!options->tests && !options->seconds) options->seconds = g_strdup_printf("%d", USUAL_SECONDS);
    for (size_t i = 0; i < ORDER_LENGTH; i++) {
        g_free(*replaced[i]);
        *replaced[i] = g_strdup(order[i]);
    }
    options->cluster.wanted = FALSE;
    return cluster_prepare_job(&options->destination, error);
}

static bool make_plan(FuzzOptions *options, CampaignPlan *plan, GError **error) {
    guint64 jobs = MIN(g_get_num_processors(), MOST_FUZZ_JOBS), tests = G_MAXINT64;
    plan->seed = g_random_int();
    plan->seconds = options->tests ? INFINITY : USUAL_SECONDS;
    plan->timeout = FUZZ_USUAL_TIMEOUT;
    if (!option_whole(options->seed, "--seed", 0, G_MAXUINT64, &plan->seed, error) ||
        !option_whole(options->jobs, "--jobs", 1, MOST_FUZZ_JOBS, &jobs, error) ||
        !option_whole(options->tests, "--tests", 1, G_MAXINT64, &tests, error) ||
        !option_seconds(options->seconds, "--seconds", &plan->seconds, error) ||
        !option_seconds(options->timeout, "--timeout", &plan->timeout, error) ||
        (options->features && !fuzz_features_parse(options->features, &plan->panel.features, error)))
        return false;
    if (options->features && !plan->panel.features) return lab_fail(error, "--features names no feature");
    if (options->out && !*options->out) return lab_fail(error, "--out names no folder");
    if (options->runner && !options->cluster.wanted && /* the nodes may have what we lack */
        !(options->runner_words = fuzz_command_parse(options->runner, "--runner", error)))
        return false;
    plan->runner = (const char *const *)options->runner_words;
    plan->panel.compilers = options->compilers;
    plan->panel.jobs = (guint)jobs;
    plan->most_tests = (gint64)tests;
    return destination_check(&options->destination, error);
}

static bool print_test(const FuzzOptions *options, const CampaignPlan *plan, GError **error) {
    if (!options->seed || !options->features)
        return lab_fail(error, "--print needs --seed and --features, which a case's header gives");
    g_autoptr(FuzzGenerator) generator = fuzz_generator_new(plan->panel.features, error);
    if (!generator) return false;
    g_autoptr(FuzzTest) test = fuzz_generate(generator, plan->seed);
    g_autofree char *source = fuzz_print_case(test, FUZZ_PLAIN);
    return print_text(source, error);
}

typedef struct {
    const Casebook *book;
    guint64 seed;
    double seconds;
} Summary;

static Report *make_report(ReportWriter *writer, void *data) {
    const Summary *summary = data;
    return report_campaign(summary->book, summary->seed, summary->seconds,
                           writer == write_markdown || writer == write_html);
}

Outcome command_fuzz(Invocation *invocation, GError **error) {
    g_auto(FuzzOptions) options = {0};
    CampaignPlan plan = {.progress = invocation->progress};
    if (!parse_options(&options, invocation, error) || !make_plan(&options, &plan, error)) return OUTCOME_TROUBLE;
    if (options.print) return clean_if(print_test(&options, &plan, error));

    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(Casebook) book = casebook_open(options.out ?: "lanelab-fuzz", error);
    const Cluster *cluster = &options.cluster;
    SpreadRequest spread = {cluster->typed, cluster->count, &cluster->options, cluster->folder};
    guint lost = 0;
    if (!book ||
        !(cluster->wanted ? campaign_spread(&plan, &spread, book, &lost, error) : campaign_run(&plan, book, error)))
        return OUTCOME_TROUBLE;
    Summary summary = {book, plan.seed, g_timer_elapsed(timer, NULL)};
    if (!destination_write_made(&options.destination, make_report, &summary, invocation->progress, error) || lost)
        return OUTCOME_TROUBLE;
    return casebook_count_live(book) ? OUTCOME_FOUND : OUTCOME_CLEAN;
}
