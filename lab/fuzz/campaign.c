#include "fuzz/campaign.h"

#include "base/parallel.h"
#include "base/signals.h"
#include "fuzz/inquest.h"
#include "fuzz/language/generate.h"
#include "fuzz/reduce/case.h"
#include "fuzz/reduce/culprit.h"

#include <math.h>
#include <stdatomic.h>
#include <sys/resource.h>

/* The first batch is small, to learn the pace and to meet a common fault early. */
enum { FIRST_BATCH = 64, LEAST_BATCH = 16, MOST_BATCH = 800, DRAWS_FOR_A_TEST = 200 };

/* In seconds. The grace is how long past the end a reduction may still begin. */
enum { GRACE = 3, LEAST_NARROWING = 10, LEAST_REDUCTION = 10, SAVE_EVERY = 5, SAY_EVERY = 60 };

/* A run that has found nothing goes on past its end for its suspects, until these many came to nothing. */
enum { MOST_FALSE_ALARMS = 8 };

typedef struct {
    const CampaignPlan *plan;
    const Panel *panel;
    const FuzzGenerator *generator;
    double start, cpu_at_start;

    GMutex lock; /* over the rest, and the progress line */
    GCond worker_ended;
    Casebook *book;
    GQueue suspects; /* RoundEntry */
    gint64 dealt;
    guint workers, reducing;
    double tests_a_second; /* of one worker; 0 before the first batch */
    char *excuse;          /* of the first test that was set aside */
    bool is_cornered;
    atomic_bool failed;
} Campaign;

static double now(void) { return (double)g_get_monotonic_time() / G_USEC_PER_SEC; }

static double seconds_left(const Campaign *campaign) { return campaign->start + campaign->plan->seconds - now(); }

static double cpu_seconds(void) {
    double sum = 0;
    for (int i = 0; i < 2; i++) {
        struct rusage used;
        getrusage(i ? RUSAGE_CHILDREN : RUSAGE_SELF, &used);
        sum += (double)(used.ru_utime.tv_sec + used.ru_stime.tv_sec) +
               (double)(used.ru_utime.tv_usec + used.ru_stime.tv_usec) / G_USEC_PER_SEC;
    }
    return sum;
}

static bool save(Campaign *campaign, GError **error) {
    campaign->book->tally.cpu_seconds = cpu_seconds() - campaign->cpu_at_start;
    return casebook_save(campaign->book, error);
}

static void put_off(Campaign *campaign, const RoundEntry *entry) {
    g_array_append_val(campaign->book->pending, entry->test->seed);
}

static bool is_worth_trying(const Campaign *campaign, const FuzzTest *test) {
    for (guint i = 0; i < campaign->book->causes->len; i++) {
        const FuzzCause *cause = campaign->book->causes->pdata[i];
        if (cause->is_live && fuzz_cause_repels(cause, test)) return false;
    }
    return !fuzz_test_uses(test, campaign->panel->lacking);
}

static guint64 next_seed(Campaign *campaign) {
    GArray *pending = campaign->book->pending;
    if (!pending->len) return casebook_draw(campaign->book, campaign->plan->seed, 1);
    guint64 seed = g_array_index(pending, guint64, pending->len - 1);
    g_array_set_size(pending, pending->len - 1);
    return seed;
}

static guint batch_size(const Campaign *campaign) {
    double fitting = campaign->tests_a_second ? campaign->tests_a_second * seconds_left(campaign) : 0;
    guint size = (guint)CLAMP(fitting, 0, MOST_BATCH);
    if (!campaign->tests_a_second && (!campaign->dealt || seconds_left(campaign) > 0)) size = FIRST_BATCH;
    if (size < LEAST_BATCH || campaign->is_cornered) return 0;
    return (guint)MIN(size, campaign->plan->most_tests - campaign->dealt);
}

/* An array of RoundEntry, which is empty when the run is over. Only the choice holds the lock, and not the making. */
static GPtrArray *deal(Campaign *campaign) {
    GPtrArray *entries = g_ptr_array_new_with_free_func((GDestroyNotify)round_entry_free);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    guint size = batch_size(campaign);
    campaign->dealt += size;
    for (guint draws = 0; entries->len < size && draws < MAX(size, FIRST_BATCH) * DRAWS_FOR_A_TEST; draws++) {
        guint64 seed = next_seed(campaign);
        g_mutex_unlock(&campaign->lock);
        g_autoptr(FuzzTest) test = fuzz_generate(campaign->generator, seed);
        g_mutex_lock(&campaign->lock);
        if (is_worth_trying(campaign, test)) g_ptr_array_add(entries, round_entry_new(g_steal_pointer(&test)));
    }
    campaign->dealt -= size - entries->len;
    campaign->is_cornered |= size && !entries->len;
    return entries;
}

static int smaller_first(gconstpointer a, gconstpointer b, gpointer unused G_GNUC_UNUSED) {
    return fuzz_test_size(((const RoundEntry *)a)->test) - fuzz_test_size(((const RoundEntry *)b)->test);
}

static bool fail_as_unbuilt(const Campaign *campaign, GError **error) {
    return lab_fail(error, "most tests cannot be judged, such as %s", campaign->excuse);
}

static bool take_results(Campaign *campaign, GPtrArray *entries, double seconds, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    FuzzTally *tally = &campaign->book->tally;
    campaign->tests_a_second = MAX(entries->len / seconds, campaign->tests_a_second / 2);
    for (guint i = entries->len; i-- > 0;) {
        RoundEntry *entry = entries->pdata[i];
        RoundOutcome outcome = round_outcome(campaign->panel, entry);
        tally->tests += outcome == ROUND_AGREED || outcome == ROUND_SUSPECT;
        tally->set_aside += outcome == ROUND_SET_ASIDE;
        campaign->dealt -= outcome == ROUND_UNFINISHED;
        if (outcome == ROUND_UNFINISHED) put_off(campaign, entry);
        if (outcome == ROUND_SET_ASIDE && !campaign->excuse) campaign->excuse = round_excuse(campaign->panel, entry);
        if (outcome == ROUND_SUSPECT)
            g_queue_insert_sorted(&campaign->suspects, g_ptr_array_steal_index(entries, i), smaller_first, NULL);
    }
    return tally->set_aside <= MAX(tally->tests, LEAST_BATCH) || fail_as_unbuilt(campaign, error);
}

/* NULL if known causes account for all of them, or if it is too late for the rest. */
static RoundEntry *next_suspect(Campaign *campaign) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    bool may_stop = casebook_count_live(campaign->book) || campaign->reducing ||
                    campaign->book->tally.unconfirmed >= MOST_FALSE_ALARMS;
    bool is_late = campaign->failed || !signals_carry_on(NULL) || (seconds_left(campaign) < -GRACE && may_stop);
    for (RoundEntry *entry; (entry = g_queue_pop_head(&campaign->suspects)); round_entry_free(entry)) {
        FuzzCause *known = inquest_recognise(campaign->book, campaign->panel, entry->test, entry->results);
        if (known) {
            known->finding->hits++;
        } else if (is_late) {
            put_off(campaign, entry);
        } else {
            campaign->reducing++;
            return entry;
        }
    }
    return NULL;
}

static bool file_case(Campaign *campaign, Inquest *inquest, GError **error) {
    FuzzCause *cause = g_steal_pointer(&inquest->cause);
    Miscompile *finding = cause->finding;
    cause->is_new = true;
    casebook_add(campaign->book, cause);
    g_autoptr(CaseFiles) files = fuzz_case_make(inquest->reduction, finding);
    if (!case_files_write(files, finding->file, error)) return cause->is_live = false;
    progress_note(campaign->plan->progress, "%.0f s: %s in %s: %s: %s", now() - campaign->start,
                  miscompile_kind_name(finding->kind), finding->failing[0], finding->cause, finding->file);
    return save(campaign, error);
}

static bool absorb_if_known(const Campaign *campaign, const FuzzCause *cause) {
    FuzzCause *known = casebook_find(campaign->book, cause);
    if (known) fuzz_cause_absorb(known, cause);
    return known;
}

static double seconds_to_reduce(const Campaign *campaign, const RoundEntry *entry) {
    if (isinf(campaign->plan->seconds)) return G_MAXINT; /* so a run of so many tests ends alike on any machine */
    const FuzzResult *last = entry->results->pdata[entry->results->len - 1];
    if (last->fate == FUZZ_COMPILER_HUNG) return FUZZ_USUAL_REDUCE_SECONDS; /* each of its steps waits one out */
    return CLAMP(seconds_left(campaign), LEAST_REDUCTION, FUZZ_USUAL_REDUCE_SECONDS);
}

static bool investigate(Campaign *campaign, const RoundEntry *entry, GError **error) {
    g_auto(Inquest) inquest = {0};
    bool held = inquest_hold(campaign->panel, entry, seconds_to_reduce(campaign, entry), &inquest, error);

    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    bool seems_new = inquest.cause && !casebook_find(campaign->book, inquest.cause);
    if (seems_new) {
        Miscompile *finding = inquest.cause->finding;
        g_mutex_unlock(&campaign->lock);
        finding->culprit = culprit_find(finding, inquest.reduction->test, inquest.bad);
        g_mutex_lock(&campaign->lock);
    }
    campaign->reducing--;
    if (!held) put_off(campaign, entry);
    campaign->book->tally.unconfirmed += held && !inquest.cause;
    if (!inquest.cause) return held;
    return absorb_if_known(campaign, inquest.cause) || file_case(campaign, &inquest, error);
}

/* Even the shortest run has time to narrow one crash. */
static gint64 batch_deadline(const Campaign *campaign) {
    double seconds = CLAMP(seconds_left(campaign) + GRACE, LEAST_NARROWING, G_MAXINT);
    return g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC);
}

static bool work(Campaign *campaign, GError **error) {
    while (signals_carry_on(error) && !campaign->failed) {
        g_autoptr(RoundEntry) suspect = next_suspect(campaign);
        if (suspect && !investigate(campaign, suspect, error)) return false;
        if (suspect) continue;
        g_autoptr(GPtrArray) entries = deal(campaign);
        if (!entries->len) return true;
        double start = now();
        if (!round_play(campaign->panel, entries, batch_deadline(campaign), error) ||
            !take_results(campaign, entries, now() - start, error))
            return false;
    }
    return signals_carry_on(NULL);
}

static void show_progress(const Campaign *campaign, double *said_at) {
    const CampaignPlan *plan = campaign->plan;
    gint64 tests = campaign->book->tally.tests;
    g_autofree char *detail =
        g_strdup_printf("%" G_GINT64_FORMAT " tests, %u found%s", tests, casebook_count_live(campaign->book),
                        campaign->reducing ? ", reducing" : "");
    double share = MAX((now() - campaign->start) / plan->seconds, (double)tests / (double)plan->most_tests);
    if (progress_is_live(plan->progress)) {
        progress_advance(plan->progress, share, detail);
    } else if (now() - *said_at >= SAY_EVERY) {
        progress_step(plan->progress, "%.0f s: %s", now() - campaign->start, detail);
        *said_at = now();
    }
}

static bool watch(Campaign *campaign, GError **error) {
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    for (double saved_at = now(), said_at = now(); campaign->workers && !campaign->failed;) {
        g_cond_wait_until(&campaign->worker_ended, &campaign->lock, g_get_monotonic_time() + G_USEC_PER_SEC / 5);
        show_progress(campaign, &said_at);
        if (now() - saved_at < SAVE_EVERY) continue;
        if (!save(campaign, error)) return false;
        saved_at = now();
    }
    return true;
}

static bool take_part(guint index, void *data, GError **error) {
    Campaign *campaign = data;
    bool done = index ? work(campaign, error) : watch(campaign, error);
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&campaign->lock);
    if (!done) campaign->failed = true;
    campaign->workers -= index != 0;
    g_cond_signal(&campaign->worker_ended);
    return done;
}

static bool reopen_one(guint index, void *data, GError **error) {
    const Campaign *campaign = data;
    return inquest_reopen(campaign->panel, campaign->book->causes->pdata[index], error);
}

static bool begin(Campaign *campaign, GError **error) {
    Casebook *book = campaign->book;
    const Panel *panel = campaign->panel;
    Progress *progress = campaign->plan->progress;
    if (book->causes->len) progress_step(progress, "rechecking the findings in %s", book->folder);
    if (!parallel_for(book->causes->len, campaign->plan->panel.jobs, reopen_one, campaign, error)) return false;
    char *features = fuzz_features_text(panel->features);
    if (g_strcmp0(features, book->tally.features) != 0) g_array_set_size(book->pending, 0);
    casebook_begin(book);
    book->tally.features = features;
    book->tally.builds = g_new0(char *, panel->contestants->len + 1);
    book->tally.versions = g_new0(char *, panel->contestants->len + 1);
    for (guint i = 0; i < panel->contestants->len; i++) {
        book->tally.builds[i] = g_strdup(panel_at(panel, i)->name);
        book->tally.versions[i] = g_strdup(panel_at(panel, i)->version);
    }
    if (panel->is_control)
        progress_warn(progress, "the builds are all the same, so this checks only that their results repeat");
    progress_step(progress, "fuzzing %u builds", panel->contestants->len);
    return save(campaign, error);
}

static bool run_workers(Campaign *campaign, GError **error) {
    guint threads = campaign->workers + 1;
    g_autoptr(GError) cause = NULL;
    parallel_for(threads, threads, take_part, campaign, &cause);
    campaign->failed = true;
    next_suspect(campaign); /* puts off those that are left */
    if (!save(campaign, error)) return false;
    if (!signals_carry_on(NULL)) return true;
    if (cause) return lab_fail(error, "%s", cause->message);

    const FuzzTally *tally = &campaign->book->tally;
    if (tally->set_aside > tally->tests) return fail_as_unbuilt(campaign, error);
    if (campaign->excuse) {
        g_autofree char *warning = g_strconcat("some tests were set aside, such as ", campaign->excuse, NULL);
        progress_warn(campaign->plan->progress, warning);
    }
    if (campaign->is_cornered)
        progress_warn(campaign->plan->progress,
                      "stopped early: nearly every test has a known cause, or an operation that a compiler lacks");
    return tally->tests || casebook_count_live(campaign->book) || lab_fail(error, "no test could be judged");
}

/* Each job holds a few descriptors. */
static void allow_many_files(void) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
    limit.rlim_cur = MAX(limit.rlim_cur, MIN(limit.rlim_max, 16 * MOST_FUZZ_JOBS));
    setrlimit(RLIMIT_NOFILE, &limit);
}

bool campaign_run(const CampaignPlan *plan, Casebook *book, GError **error) {
    Campaign campaign = {
        .plan = plan, .start = now(), .cpu_at_start = cpu_seconds(), .book = book, .workers = plan->panel.jobs};
    allow_many_files();
    progress_step(plan->progress, "probing the compilers");
    g_autoptr(FuzzWorkshop) workshop = fuzz_workshop_new(plan->runner, plan->timeout, error);
    g_autoptr(Panel) panel = workshop ? panel_new(workshop, &plan->panel, error) : NULL;
    g_autoptr(FuzzGenerator) generator = panel ? fuzz_generator_new(panel->features, error) : NULL;
    if (!generator) return false;
    campaign.panel = panel;
    campaign.generator = generator;
    g_mutex_init(&campaign.lock);
    g_cond_init(&campaign.worker_ended);
    bool done = begin(&campaign, error) && run_workers(&campaign, error);
    g_mutex_clear(&campaign.lock);
    g_cond_clear(&campaign.worker_ended);
    g_free(campaign.excuse);
    return done;
}
