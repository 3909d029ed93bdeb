#include "report/of_history.h"

#include "base/order.h"
#include "base/text.h"
#include "history/commits.h"
#include "results/records.h"

enum { MOST_RUNS_SHOWN = 20, SHORT_HASH = 7, LONGEST_SUBJECT = 50, DAY_LENGTH = 10 };

static const char *const row_keys[] = {"name",    "commit",        "date",     "subject", "baseline",
                                       "machine", "configuration", "branch",   "cpu",     "compiler",
                                       "points",  "excluded",      "recorded", NULL};

typedef struct {
    const Run *run;
    const RunGroup *group;
    guint position; /* of its commit */
    guint track;    /* among those shown, from 1 */
} Entry;

static int newest_first(gconstpointer left, gconstpointer right) {
    const Entry *a = left, *b = right;
    return (int)b->position - (int)a->position ?: ORDER(b->run->recorded, a->run->recorded);
}

/* The runs that are in `names`, or with NULL all of them. `groups` gets their tracks. */
static GArray *list_entries(const Inventory *inventory, GHashTable *names, GPtrArray *groups) {
    GArray *entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    for (guint g = 0; g < inventory->groups->len; g++) {
        RunGroup *group = inventory->groups->pdata[g];
        guint before = entries->len;
        for (guint i = 0; i < group->runs->len; i++) {
            const Run *run = group->runs->pdata[i];
            Entry entry = {run, group, inventory_position(inventory, run->labels[LABEL_COMMIT]), groups->len + 1};
            if (!names || g_hash_table_contains(names, run->labels[LABEL_NAME])) g_array_append_val(entries, entry);
        }
        if (entries->len > before) g_ptr_array_add(groups, group);
    }
    g_array_sort(entries, newest_first);
    return entries;
}

static guint count_commits(const RunGroup *group) {
    g_autoptr(GHashTable) commits = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < group->runs->len; i++) {
        const Run *run = group->runs->pdata[i];
        if (!run->excluded) g_hash_table_add(commits, (char *)run->labels[LABEL_COMMIT]);
    }
    return g_hash_table_size(commits);
}

static void add_tracks(Report *report, const GPtrArray *groups) {
    static const Column columns[] = {{"track", true},   {"machine", false}, {"config", false}, {"branch", false},
                                     {"commits", true}, {"runs", true},     {"holds", false}};
    json_object *list = record_list(report->data, "tracks");
    Block *table = groups->len ? report_add_table(report, columns, G_N_ELEMENTS(columns)) : NULL;
    for (guint i = 0; i < groups->len; i++) {
        const RunGroup *group = groups->pdata[i];
        bool paired = run_is_paired(group->runs->pdata[0]);
        guint commits = count_commits(group), holes = MAX(group_count_pieces(group), 1) - 1;
        json_object *record = list_add_record(list);
        block_say(table, TONE_QUIET, "%.0u", groups->len > 1 ? i + 1 : 0);
        for (Label label = LABEL_MACHINE; label <= LABEL_BRANCH; label++) {
            const char *text = label == LABEL_MACHINE ? group->machine : group->labels[label];
            block_quote(table, text);
            record_text(record, label_name(label), text);
        }
        block_say(table, TONE_PLAIN, "%u", commits);
        block_say(table, TONE_PLAIN, "%u", group->runs->len);
        if (holes)
            block_say(table, TONE_DOUBT, "ratios, with %u hole%s", holes, text_plural(holes));
        else
            block_say(table, TONE_PLAIN, "%s", paired ? "ratios" : "");
        record_flag(record, "paired", paired);
        record_whole(record, "commits", commits);
        record_whole(record, "runs", group->runs->len);
        record_whole(record, "holes", holes);
    }
}

/* A copy, since a report outlasts its inventory. */
typedef struct {
    Run run; /* with its track's name for a machine */
    Commit commit;
} Listed;

static json_object *run_record(void *all, size_t index) {
    const Run *run = &((const Listed *)all)[index].run;
    const Commit *commit = &((const Listed *)all)[index].commit;
    json_object *record = json_of_text("name", run->labels[LABEL_NAME]);
    for (Label label = LABEL_COMMIT; label < LABEL_COUNT; label++) {
        const char *text = run->labels[label];
        record_text(record, label_name(label), text && *text ? text : NULL);
    }
    g_autofree char *date = date_text(commit->date), *recorded = date_text(run->recorded / G_USEC_PER_SEC);
    record_text(record, "subject", commit->subject);
    record_text(record, "date", date);
    record_text(record, "recorded", recorded);
    record_whole(record, "points", run->size);
    record_flag(record, "excluded", run->excluded);
    return record;
}

static void quote_commit(Block *table, const char *label) {
    g_autofree char *brief = commit_is_whole_hash(label) ? g_strndup(label, SHORT_HASH) : g_strdup(label);
    block_quote(table, brief);
}

static void show_run(Block *table, const Entry *entry, const Commit *commit, bool names_track) {
    g_autofree char *date = date_text(commit->date), *subject = text_brief(commit->subject ?: "", LONGEST_SUBJECT);
    block_quote(table, entry->run->labels[LABEL_NAME]);
    block_say(table, TONE_QUIET, "%.0u", names_track ? entry->track : 0);
    quote_commit(table, commit->hash);
    quote_commit(table, entry->run->labels[LABEL_BASELINE]);
    block_say(table, TONE_PLAIN, "%.*s", DAY_LENGTH, date ?: "");
    block_say(table, TONE_PLAIN, "%u", entry->run->size);
    block_say(table, TONE_DOUBT, "%s", entry->run->excluded ? "excluded" : "");
    block_quote(table, subject);
}

static void add_runs(Report *report, const Inventory *inventory, const GArray *entries, const GPtrArray *groups,
                     guint most) {
    static const Column columns[] = {{"run", false},  {"track", true},  {"commit", false}, {"against", false},
                                     {"date", false}, {"points", true}, {"state", false},  {"subject", false}};
    add_tracks(report, groups);
    Listed *listed = g_new(Listed, entries->len);
    report_stream(report, "runs", (RecordSource){run_record, listed, entries->len, g_free});
    Block *table = entries->len ? report_add_table(report, columns, G_N_ELEMENTS(columns)) : NULL;
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);
        const Commit *commit = inventory_commit(inventory, entry->run->labels[LABEL_COMMIT]);
        listed[i] = (Listed){*entry->run, *commit};
        listed[i].run.labels[LABEL_MACHINE] = entry->group->machine;
        if (i < most) show_run(table, entry, commit, groups->len > 1);
    }
    if (entries->len <= most) return;
    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, TONE_QUIET, "And %u older. To list them: ", entries->len - most);
    block_quote(line, "lanelab history --all");
}

Report *report_history(const Inventory *inventory, bool every_row) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GArray) entries = list_entries(inventory, NULL, groups);
    Report *report = report_new(row_keys);
    block_say(report_add(report, BLOCK_HEADLINE), TONE_PLAIN, "%u run%s in %u track%s", entries->len,
              text_plural(entries->len), groups->len, text_plural(groups->len));
    block_quote(report_continue(report, BLOCK_LINE), inventory->path);
    record_figure(report->data, "lanelab", RESULTS_VERSION);
    record_text(report->data, "repository", inventory->repository);
    add_runs(report, inventory, entries, groups, every_row ? G_MAXUINT : MOST_RUNS_SHOWN);
    return report;
}

Report *report_receipt(const Receipt *receipt, const Inventory *inventory) {
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    g_autoptr(GArray) entries = list_entries(inventory, receipt->added, groups);
    Report *report = report_new(row_keys);
    Block *headline = report_add(report, BLOCK_HEADLINE);
    if (entries->len)
        block_say(headline, TONE_GOOD, "Recorded %u run%s", entries->len, text_plural(entries->len));
    else
        block_say(headline, TONE_PLAIN, "Nothing new");
    if (receipt->repeated)
        block_say(headline, TONE_PLAIN, "; %u %s already recorded", receipt->repeated,
                  receipt->repeated == 1 ? "run was" : "runs were");
    block_quote(report_continue(report, BLOCK_LINE), inventory->path);
    record_figure(report->data, "lanelab", RESULTS_VERSION);
    record_whole(report->data, "added", entries->len);
    record_whole(report->data, "repeated", receipt->repeated);
    record_texts(report->data, "warnings", receipt->notes.warnings);
    add_runs(report, inventory, entries, groups, MOST_RUNS_SHOWN);
    return report;
}

Report *report_history_change(const char *verb, const char *ending, guint runs) {
    static const char *const keys[] = {"runs", NULL};
    Report *report = report_new(keys);
    block_say(report_add(report, BLOCK_HEADLINE), TONE_PLAIN, "%s %u run%s%s", verb, runs, text_plural(runs), ending);
    record_whole(report->data, "runs", runs);
    record_whole(list_add_record(report->rows), "runs", runs);
    return report;
}
