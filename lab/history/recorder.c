#include "history/recorder.h"

#include "base/git.h"
#include "base/machine.h"
#include "base/text.h"
#include "history/ancestry.h"
#include "history/branch.h"
#include "history/commits.h"
#include "history/sql.h"
#include "measure/plan.h"

enum { LONGEST_LABEL = 200, COMMITS_ASKED_SINGLY = 4 };

static const char dirty_suffix[] = "-dirty", paired_machine[] = "paired";

typedef struct {
    Run run;
    Commit commit;
} Pending;

struct Recorder {
    const Settings *settings;
    const Labelling *labelling;
    gint64 date;
    const char *cpu, *system, *architecture, *trunk, *past_repository;
    GHashTable *revisions, *branches; /* git's answers so far, by label and by hash */
    GHashTable *of_trunk;             /* its commits, once many are asked about */
    GArray *pending;                  /* Pending */
    Receipt receipt;
};

static const char *intern_taken(char *text) {
    g_autofree char *taken = text;
    return result_intern(taken);
}

static bool check_label(const char *what, const char *label, GError **error) {
    if (!label) return true;
    g_autofree char *printable = text_printable(label, false);
    if (!*label) return lab_fail(error, "%s is empty", what);
    return (g_str_equal(printable, label) && *label != '-' && g_utf8_strlen(label, -1) <= LONGEST_LABEL) ||
           lab_fail(error, "%s \"%.80s\": a name is up to %d printable characters, and does not start with a dash",
                    what, printable, LONGEST_LABEL);
}

static void pending_clear(gpointer data) { g_array_unref(((Pending *)data)->run.measurements); }

Recorder *recorder_new(const Settings *settings, const Labelling *labelling, GError **error) {
    const char *const labels[][2] = {{"--commit", labelling->commit},
                                     {"--baseline", labelling->baseline},
                                     {"--machine", labelling->machine},
                                     {"--config", labelling->configuration},
                                     {"--branch", labelling->branch}};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        if (!check_label(labels[i][0], labels[i][1], error)) return NULL;
    gint64 date = labelling->date ? date_parse(labelling->date) : NO_DATE;
    if (labelling->date && date == NO_DATE) {
        lab_fail(error, "--date %s: write a date with its year first, such as 2025-03-31 or 2025-03-31T14:05:00+02:00",
                 labelling->date);
        return NULL;
    }
    Recorder *recorder = g_new(Recorder, 1);
    *recorder = (Recorder){settings,
                           labelling,
                           date,
                           intern_taken(machine_cpu()),
                           intern_taken(machine_system()),
                           intern_taken(machine_architecture()),
                           .trunk = result_intern(labelling->branch) ?: branch_of_project(settings),
                           .revisions = g_hash_table_new(NULL, NULL),
                           .branches = g_hash_table_new(NULL, NULL),
                           .pending = g_array_new(FALSE, FALSE, sizeof(Pending)),
                           .receipt = {g_hash_table_new(NULL, NULL), 0, notes_new()}};
    g_array_set_clear_func(recorder->pending, pending_clear);
    return recorder;
}

void recorder_free(Recorder *recorder) {
    g_hash_table_unref(recorder->revisions);
    g_hash_table_unref(recorder->branches);
    g_clear_pointer(&recorder->of_trunk, g_hash_table_unref);
    g_array_unref(recorder->pending);
    g_hash_table_unref(recorder->receipt.added);
    notes_clear(&recorder->receipt.notes);
    g_free(recorder);
}

Receipt *recorder_receipt(Recorder *recorder) { return &recorder->receipt; }

/* False if that is not known. To tell whether a branch has an old commit, git walks all the way down to it. */
static bool is_listed_in_trunk(Recorder *recorder, const char *hash) {
    if (!recorder->of_trunk && g_hash_table_size(recorder->revisions) > COMMITS_ASKED_SINGLY)
        recorder->of_trunk = branch_commits(recorder->settings, recorder->trunk);
    return recorder->of_trunk && g_hash_table_contains(recorder->of_trunk, hash);
}

/* The whole hash, or NULL if git does not know the label. */
static const char *ask_git(Recorder *recorder, const char *label) {
    char *key = (char *)result_intern(label);
    if (is_listed_in_trunk(recorder, key)) return key;
    if (!g_hash_table_contains(recorder->revisions, key))
        g_hash_table_insert(recorder->revisions, key,
                            (char *)intern_taken(git_commit(recorder->settings->root, label)));
    return g_hash_table_lookup(recorder->revisions, key);
}

static const char *spelled_alike(const char *label) {
    g_autofree char *lower = g_ascii_strdown(label, -1);
    return result_intern(commit_is_hash(lower) ? lower : label);
}

/* The user's word, or else the results' own. It stays NULL if there is neither. */
static bool name_commit(Recorder *recorder, const Context *context, const char *given, const char *option,
                        const char **hash, GError **error) {
    const char *own = context->facts[FACT_COMMIT] && *context->facts[FACT_COMMIT] ? context->facts[FACT_COMMIT] : NULL,
               *label = given ?: own;
    if (!label) return true;
    if (!given && g_str_has_suffix(own, dirty_suffix))
        return lab_fail(error,
                        "measured with uncommitted changes, so no commit is what ran; %s %.7s records it all the same",
                        option, own);
    if (!check_label("the commit", label, error)) return false;
    *hash = ask_git(recorder, label) ?: spelled_alike(label);
    if (given && own && !g_str_has_prefix(own, *hash) && !g_str_has_prefix(*hash, own))
        notes_warn(&recorder->receipt.notes, "results that name the commit %.12s are recorded for %.12s, as %s says",
                   own, *hash, option);
    return true;
}

static const char *take_head(Recorder *recorder, GError **error) {
    const char *head = ask_git(recorder, "HEAD");
    if (head && git_has_changes(recorder->settings->root))
        notes_warn(&recorder->receipt.notes,
                   "the results name no commit and are recorded for HEAD, though the tree has uncommitted changes");
    if (!head && recorder->date == NO_DATE)
        lab_fail(error,
                 "the results name no commit, and no repository is at hand; give --commit HASH, or any other name");
    return head ?: intern_taken(date_text(recorder->date));
}

static const char *find_branch(Recorder *recorder, const char *hash) {
    char *key = (char *)result_intern(hash);
    if (recorder->labelling->branch || is_listed_in_trunk(recorder, key)) return recorder->trunk;
    if (!g_hash_table_contains(recorder->branches, key))
        g_hash_table_insert(recorder->branches, key,
                            (char *)(ask_git(recorder, hash)
                                         ? branch_of_commit(recorder->settings, recorder->trunk, hash)
                                         : recorder->trunk));
    return g_hash_table_lookup(recorder->branches, key);
}

static bool label_past(Recorder *recorder, const Delivery *delivery, Pending *pending, GError **error) {
    const Commit *past = delivery->past;
    if (!check_label("the commit", past->hash, error)) return false;
    pending->commit = (Commit){spelled_alike(past->hash),
                               past->subject ? intern_taken(text_printable(past->subject, false)) : NULL, past->date};
    pending->run.labels[LABEL_BRANCH] = recorder->trunk;
    if (recorder->labelling->commit || recorder->labelling->date)
        notes_warn(&recorder->receipt.notes, "a data.js has its own commits and dates, which stand");
    if (delivery->repository) recorder->past_repository = result_intern(delivery->repository);
    return true;
}

static bool label_commits(Recorder *recorder, const Delivery *delivery, Pending *pending, GError **error) {
    const Labelling *labelling = recorder->labelling;
    const char *hash = NULL, *baseline = NULL;
    if (labelling->baseline && !delivery->baseline)
        return lab_fail(error, "--baseline is for the JSON of `lanelab ab`");
    if (!name_commit(recorder, delivery->context, labelling->commit, "--commit", &hash, error)) return false;
    if (!hash && !(hash = take_head(recorder, error))) return false;
    if (delivery->baseline) {
        if (!name_commit(recorder, delivery->baseline, labelling->baseline, "--baseline", &baseline, error))
            return false;
        if (!baseline) return lab_fail(error, "side A names no commit; say which it was with --baseline HASH");
        if (baseline == hash)
            notes_warn(&recorder->receipt.notes, "both sides are commit %.12s, so the run only marks it as a baseline",
                       hash);
        pending->run.labels[LABEL_BASELINE] = baseline;
    }
    pending->commit = (Commit){hash, NULL, recorder->date};
    pending->run.labels[LABEL_BRANCH] = find_branch(recorder, hash);
    return true;
}

/* Says whether the machine is only a guess. Ratios go on across processors, and a data.js was measured elsewhere. */
static bool label_machine(const Recorder *recorder, const Delivery *delivery, Run *run) {
    const char **labels = run->labels;
    run_set_context(run, delivery->context);
    const char *whole = delivery->context->facts[FACT_CPU], *processor = context_processor(delivery->context);
    g_autofree char *host = processor && processor != whole ? g_strndup(whole, (gsize)(processor - whole)) : NULL;
    labels[LABEL_CPU] = result_intern(processor);
    labels[LABEL_HOST] = label_concealed(host);
    const char *unnamed = delivery->baseline ? paired_machine : delivery->past ? ACTION_MACHINE : labels[LABEL_CPU];
    labels[LABEL_MACHINE] = result_intern(recorder->labelling->machine ?: unnamed);
    bool guessed = !labels[LABEL_MACHINE];
    if (guessed) labels[LABEL_MACHINE] = labels[LABEL_CPU] = recorder->cpu;
    if (labels[LABEL_CPU] == recorder->cpu) {
        labels[LABEL_SYSTEM] = recorder->system;
        labels[LABEL_ARCHITECTURE] = recorder->architecture;
    }
    return guessed;
}

static GArray *filtered(GArray *measurements, char *const *filters) {
    if (!filters) return g_array_ref(measurements);
    GArray *kept = g_array_new(FALSE, FALSE, sizeof(Measurement));
    for (guint i = 0; i < measurements->len; i++) {
        const Measurement *measurement = &g_array_index(measurements, Measurement, i);
        if (filters_take(filters, measurement->name)) g_array_append_vals(kept, measurement, 1);
    }
    return kept;
}

static const char *configuration_of(const Recorder *recorder) {
    return result_intern(recorder->labelling->configuration ?: "default");
}

bool recorder_take(Recorder *recorder, const Delivery *delivery, GError **error) {
    g_autoptr(GArray) measurements = filtered(delivery->measurements, recorder->labelling->filters);
    if (measurements->len == 0) return true;
    Pending pending = {.run.labels = {[LABEL_BASELINE] = "",
                                      [LABEL_CONFIGURATION] = configuration_of(recorder),
                                      [LABEL_OPTIONS] = label_concealed(recorder->labelling->options)}};
    if (!(delivery->past ? label_past : label_commits)(recorder, delivery, &pending, error)) return false;
    bool guessed = label_machine(recorder, delivery, &pending.run);
    pending.run.labels[LABEL_COMMIT] = pending.commit.hash;
    pending.run.measurements = g_steal_pointer(&measurements);
    run_seal(&pending.run, guessed);
    g_array_append_val(recorder->pending, pending);
    return true;
}

static void keep_address(History *history, const char *remote, bool replaces) {
    g_autofree char *address = remote ? git_web_address(remote) : NULL;
    if (!address) return;
    sql_run(history,
            "INSERT INTO project VALUES ('repository', ?1, ?2) ON CONFLICT DO UPDATE"
            " SET value = ?1, changed = max(changed + 1, ?2) WHERE ?3 AND value != ?1",
            "tii", address, g_get_real_time(), (gint64)replaces);
}

/* The remote's address is for the remote's commits, and a database may be given any project's. */
static void keep_addresses(Recorder *recorder, History *history) {
    const Settings *settings = recorder->settings;
    const Pending *last = &g_array_index(recorder->pending, Pending, recorder->pending->len - 1);
    g_autofree char *remote = ask_git(recorder, last->commit.hash) ? git_origin(settings->root, NULL) : NULL;
    keep_address(history, settings->repository, true);
    keep_address(history, recorder->past_repository, false);
    keep_address(history, remote, false);
}

bool recorder_write(Recorder *recorder, History *history, GError **error) {
    g_autoptr(GPtrArray) added = g_ptr_array_new();
    sql_begin(history, SQL_WRITE);
    gint64 recorded = MAX(g_get_real_time(), sql_integer(history, "SELECT max(recorded) + 1 FROM runs", NULL));
    for (guint i = 0; i < recorder->pending->len; i++) {
        Pending *pending = &g_array_index(recorder->pending, Pending, i);
        pending->run.recorded = recorded++;
        bool is_new = runs_add(history, &pending->run);
        if (is_new) g_ptr_array_add(added, (char *)pending->run.labels[LABEL_NAME]);
        pending->commit.hash = pending->run.labels[LABEL_COMMIT];
        commits_describe(history, &pending->commit);
    }
    if (recorder->pending->len) keep_addresses(recorder, history);
    ancestry_learn(history);
    bool written = sql_end(history, error);
    for (guint i = 0; written && i < added->len; i++) g_hash_table_add(recorder->receipt.added, added->pdata[i]);
    if (written) recorder->receipt.repeated += recorder->pending->len - added->len;
    g_array_set_size(recorder->pending, 0);
    return written;
}

bool recorder_holds_runs(const Recorder *recorder) { return recorder->pending->len > 0; }

bool recorder_would_repeat(Recorder *recorder, const Inventory *inventory, const char *hash, const char *baseline) {
    const Labelling *labelling = recorder->labelling;
    const char *machine = result_intern(labelling->machine ?: baseline ? paired_machine : recorder->cpu);
    const char *commit = result_intern(hash), *options = label_concealed(labelling->options);
    for (guint i = 0; i < inventory->runs->len; i++) {
        const Run *run = &g_array_index(inventory->runs, Run, i);
        const char *const *labels = run->labels;
        if (labels[LABEL_COMMIT] != commit || run->excluded || !g_str_equal(labels[LABEL_BASELINE], baseline ?: ""))
            continue;
        if (labels[LABEL_MACHINE] == machine && labels[LABEL_CONFIGURATION] == configuration_of(recorder) &&
            (labels[LABEL_OPTIONS] == options || (!labels[LABEL_OPTIONS] && labelling->is_usual)) &&
            labels[LABEL_BRANCH] == find_branch(recorder, hash))
            return true;
    }
    return false;
}
