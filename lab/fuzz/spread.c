#include "fuzz/spread.h"

#include "base/signals.h"
#include "measure/slurm.h"

/* More than a node tries in a year. */
static const guint64 tests_of_a_task = G_GUINT64_CONSTANT(1) << 40;

static char *task_folder(const SlurmArray *array, guint number) {
    return g_strdup_printf("%s/out-%u", slurm_array_folder(array), number);
}

/* A task starts with the known causes, so that it steers away from them, and with no hits, so that it counts its own.
 */
static bool brief(const char *folder, const Casebook *book, GError **error) {
    g_autoptr(Casebook) copy = casebook_open(folder, error);
    for (guint i = 0; copy && i < book->causes->len; i++) {
        FuzzCause *cause = casebook_import(copy, book->causes->pdata[i], error);
        if (!cause) return false;
        cause->finding->hits = 0;
    }
    return copy && casebook_save(copy, error);
}

static bool add_tasks(SlurmArray *array, const CampaignPlan *plan, const SpreadRequest *request, Casebook *book,
                      GError **error) {
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    for (guint number = 1; program && number <= request->count; number++) {
        g_autofree char *folder = task_folder(array, number);
        if (!brief(folder, book, error)) return false;
        gint64 share = plan->most_tests / request->count + (number <= plan->most_tests % request->count);
        g_autofree char *seed = g_strdup_printf("%" G_GUINT64_FORMAT, casebook_draw(book, plan->seed, tests_of_a_task));
        g_autofree char *tests = g_strdup_printf("%" G_GINT64_FORMAT, MAX(share, 1));
        g_auto(GStrv) argv = fuzz_words_join((const char *[]){program, request->typed[0], "--slurm-order", seed,
                                                              "--slurm-order", tests, "--slurm-order", folder, NULL},
                                             (const char *const *)request->typed + 1);
        slurm_array_add(array, (const char *const *)argv);
    }
    return program;
}

static void merge_tally(Casebook *book, FuzzTally *more, bool is_first) {
    FuzzTally *tally = &book->tally;
    if (is_first) {
        casebook_begin(book);
        for (guint i = 0; i < book->causes->len; i++) ((FuzzCause *)book->causes->pdata[i])->is_live = false;
        g_array_set_size(book->pending, 0);
        tally->builds = g_steal_pointer(&more->builds);
        tally->versions = g_steal_pointer(&more->versions);
    }
    FuzzFeatures ours = 0, theirs = 0; /* nodes may differ */
    fuzz_features_parse(tally->features ?: "", &ours, NULL);
    fuzz_features_parse(more->features ?: "", &theirs, NULL);
    g_free(tally->features);
    tally->features = fuzz_features_text(ours | theirs);
    tally->tests += more->tests;
    tally->set_aside += more->set_aside;
    tally->unconfirmed += more->unconfirmed;
    tally->cpu_seconds += more->cpu_seconds;
}

static bool merge_cause(Casebook *book, const FuzzCause *cause, GError **error) {
    for (guint i = 0; i < book->causes->len; i++) {
        FuzzCause *earlier = book->causes->pdata[i];
        earlier->is_live |= g_str_equal(earlier->finding->id, cause->finding->id) &&
                            g_strcmp0(earlier->finding->seed, cause->finding->seed) == 0;
    }
    FuzzCause *known = casebook_find(book, cause);
    if (known) fuzz_cause_absorb(known, cause);
    FuzzCause *added = known ? NULL : casebook_import(book, cause, error);
    if (added) added->is_new = true;
    return known || added;
}

/* A task that was cut off has still saved what it had. */
static bool merge(const SlurmArray *array, guint number, Casebook *book, guint *merged, GError **error) {
    g_autofree char *folder = task_folder(array, number);
    g_autoptr(Casebook) theirs = casebook_read(folder, error);
    if (!theirs || !theirs->tally.builds) return theirs;
    merge_tally(book, &theirs->tally, (*merged)++ == 0);
    for (guint i = 0; i < theirs->causes->len; i++) {
        const FuzzCause *cause = theirs->causes->pdata[i];
        if (cause->is_live && !merge_cause(book, cause, error)) return false;
    }
    return casebook_save(book, error);
}

/* A compiler that builds nothing would fail every task in turn, so a fault before any success ends all. */
static bool wait_for_tasks(SlurmArray *array, guint count, Progress *progress, guint *lost, GError **error) {
    for (guint ended = 0; ended < count; ended++) {
        g_autoptr(TaskEnd) end = slurm_array_wait(array, error);
        g_autoptr(GError) fault = NULL;
        if (!end) return false;
        if (!end->loss && end->status <= 1 && end->output->len) continue;
        if (!end->loss) task_end_fail(end, &fault);
        if (fault && *lost == ended) return lab_fail(error, "%s", fault->message);
        g_autofree char *warning =
            g_strdup_printf("shard %u/%u: %s", end->number, count, fault ? fault->message : end->loss);
        progress_warn(progress, warning);
        ++*lost;
    }
    return true;
}

bool campaign_spread(const CampaignPlan *plan, const SpreadRequest *request, Casebook *book, guint *lost,
                     GError **error) {
    g_autoptr(SlurmArray) array = slurm_array_new(request->options, request->folder, "shard", plan->progress, error);
    if (!array || !add_tasks(array, plan, request, book, error) || !casebook_save(book, error)) return false;
    g_autoptr(GError) cause = NULL;
    wait_for_tasks(array, request->count, plan->progress, lost, &cause);
    guint merged = 0;
    for (guint number = 1; number <= request->count; number++)
        if (!merge(array, number, book, &merged, error)) return false;
    if (cause && (signals_carry_on(NULL) || !merged)) return lab_fail(error, "%s", cause->message);
    return merged || lab_fail(error, "every shard was lost");
}
