#include "report/of_bisection.h"

#include "base/text.h"
#include "report/amounts.h"
#include "report/ratios.h"
#include "report/sections.h"
#include "results/records.h"

enum { SHORT_HASH = 7, MOST_ROWS = 30, MOST_REASONS = 3 };

/* NULL while several candidates are open. */
static const char *commit_of(const Culprit *culprit) {
    return culprit && culprit->candidates->len == 1 ? culprit_newest(culprit) : NULL;
}

static const char *subject_of(const Bisection *bisection, const char *commit) {
    return commit ? g_hash_table_lookup(bisection->subjects, commit) : NULL;
}

static const Culprit *first_culprit(const Trail *trail) {
    return trail && trail->culprits->len ? trail->culprits->pdata[0] : NULL;
}

static void record_commit(json_object *record, const Bisection *bisection, const Culprit *culprit) {
    record_text(record, "commit", commit_of(culprit));
    record_texts(record, "candidates", culprit && !commit_of(culprit) ? culprit->candidates : NULL);
    record_text(record, "subject", subject_of(bisection, commit_of(culprit)));
}

static json_object *list_add_trail(json_object *list, const Trail *trail, Ratio ratio) {
    json_object *record = list_add_named(list, trail->change->name);
    record_text(record, "kind", trait_name(trail->trait));
    if (trail->trait == TRAIT_OUTPUT) return record;
    record_text(record, "metric", trail->change->metric);
    record_text(record, "unit", trail->change->unit);
    record_ratio(record, ratio, trail_verdict(trail, ratio));
    return record;
}

static void record_step(Report *report, json_object *list, const Bisection *bisection, const Trail *trail,
                        const Culprit *culprit) {
    json_object *record = list_add_trail(list, trail, culprit->ratio);
    record_commit(record, bisection, culprit);
    record_text(record, "parent", culprit->parent);
    record_text(record, "newest", culprit_newest(culprit));
    record_text(record, "merge", culprit->merge);
    record_flag(record, "only_in_good", culprit->only_in_good);
    if (trail->trait == TRAIT_TIME) {
        record_figure(record, "before", culprit->before);
        record_figure(record, "after", culprit->after);
    }
    record_text(record, "detail", culprit->detail);
    json_object_array_add(report->rows, json_object_get(record));
}

static void record_bisection(Report *report, const Bisection *bisection, const Trail *lead) {
    json_object *data = report->data;
    record_figure(data, "lanelab", RESULTS_VERSION);
    record_commit(data, bisection, first_culprit(lead));
    record_text(data, "good", bisection->good);
    record_text(data, "bad", bisection->bad);
    record_figure(data, "threshold", bisection->ends->threshold);
    json_object *culprits = record_list(data, "steps"), *changes = record_list(data, "changes");
    for (guint i = 0; i < bisection->trails->len; i++) {
        const Trail *trail = bisection->trails->pdata[i];
        json_object *change = list_add_trail(changes, trail, trail->total);
        record_text(change, "from", trail->first);
        record_text(change, "to", trail->last);
        for (guint j = 0; j < trail->culprits->len; j++)
            record_step(report, culprits, bisection, trail, trail->culprits->pdata[j]);
    }
    record_texts(data, "inconclusive", bisection->inconclusive);
    record_remarks(data, "unusable", bisection->unusable);
}

static void say_hash(Block *block, const char *commit) {
    g_autofree char *start = g_strndup(commit, SHORT_HASH);
    block_quote(block, start);
}

static void say_commit(Block *block, const Bisection *bisection, const char *commit) {
    g_autofree char *text = g_strdup_printf("%.*s \"%s\"", SHORT_HASH, commit, subject_of(bisection, commit));
    block_quote(block, text);
}

/* "sum 5.1% slower", in the percentages that the table has. */
static void say_size(Block *block, const Trail *trail, Ratio ratio) {
    block_quote(block, trail->change->name);
    block_say(block, TONE_PLAIN, " ");
    say_size_and_verdict(block, ratio, trail_verdict(trail, ratio));
}

static void say_answer(Block *headline, const Bisection *bisection, const Trail *trail, const Culprit *culprit) {
    if (commit_of(culprit))
        say_commit(headline, bisection, commit_of(culprit));
    else
        block_say(headline, TONE_DOUBT, "One of %u commits", culprit->candidates->len);
    if (trail->trait == TRAIT_OUTPUT) {
        block_say(headline, TONE_BAD, " changed the output of ");
        block_quote(headline, trail->change->name);
    } else {
        block_say(headline, TONE_PLAIN, " made ");
        say_size(headline, trail, culprit->ratio);
    }
    if (trail->culprits->len > 1) block_say(headline, TONE_PLAIN, ", in one of %u steps", trail->culprits->len);
}

static void add_headline(Report *report, const Bisection *bisection, const Trail *lead) {
    const Comparison *ends = bisection->ends;
    Block *headline = report_add(report, BLOCK_HEADLINE);
    if (first_culprit(lead)) {
        say_answer(headline, bisection, lead, first_culprit(lead));
    } else if (lead) {
        block_say(headline, TONE_DOUBT, "No single commit made ");
        say_size(headline, lead, lead->total);
    } else if (comparison_is_incomplete(ends)) {
        block_say(headline, TONE_BAD, "Nothing bisected");
        headline_count_notes(headline, &ends->notes);
        if (ends->notes.failed->len + ends->notes.skipped->len == 0)
            block_say(headline, TONE_PLAIN, ": the ends share no benchmark; --bench FILE builds one against both");
    } else {
        block_say(headline, TONE_PLAIN, "No %schange to bisect", bisection->inconclusive->len ? "sure " : "");
    }
    Block *line = report_continue(report, BLOCK_LINE);
    say_hash(line, bisection->good);
    block_say(line, TONE_QUIET, " → ");
    say_hash(line, bisection->bad);
    block_say(line, TONE_QUIET, " · %u commit%s", bisection->commit_count, text_plural(bisection->commit_count));
    line_add_machine(line, &ends->after, &ends->notes);
}

static void add_row(Block *table, const Trail *trail, const Culprit *culprit) {
    Verdict verdict = trail_verdict(trail, culprit->ratio);
    block_quote(table, trail->change->name);
    if (commit_of(culprit))
        say_hash(table, commit_of(culprit));
    else
        block_say(table, TONE_DOUBT, "%.*s..%.*s", SHORT_HASH, culprit->parent, SHORT_HASH, culprit_newest(culprit));
    say_amount(table, culprit->before, trail->change->unit);
    say_amount(table, culprit->after, trail->change->unit);
    say_change(table, culprit->ratio, verdict);
    say_interval(table, culprit->ratio);
    say_change(table, trail->total, trail_verdict(trail, trail->total));
}

static void add_table(Report *report, const Bisection *bisection) {
    static const Column columns[] = {{"benchmark", false}, {"commit", false}, {"before", true},     {"after", true},
                                     {"step", true},       {"", true},        {"end to end", true}, {"subject", false}};
    Block *table = NULL;
    guint rows = 0;
    for (guint i = 0; i < bisection->trails->len; i++) {
        const Trail *trail = bisection->trails->pdata[i];
        for (guint j = 0; trail->trait == TRAIT_TIME && j < trail->culprits->len; j++) {
            const Culprit *culprit = trail->culprits->pdata[j];
            if (rows++ >= MOST_ROWS) continue;
            if (!table) table = report_add_table(report, columns, G_N_ELEMENTS(columns));
            add_row(table, trail, culprit);
            block_quote(table, commit_of(culprit) ? subject_of(bisection, commit_of(culprit)) : "");
        }
    }
    if (rows > MOST_ROWS)
        block_say(report_add(report, BLOCK_LINE), TONE_QUIET, "%u more steps; --format csv lists all.",
                  rows - MOST_ROWS);
}

static void add_candidates(Report *report, const Bisection *bisection, const Culprit *culprit) {
    block_say(report_add(report, BLOCK_LINE), TONE_DOUBT, "Commits that could not be measured leave these open:");
    g_autoptr(GString) listing = g_string_new(NULL);
    for (guint i = 0; i < MIN(culprit->candidates->len, MOST_LISTED_NAMES); i++) {
        const char *commit = culprit->candidates->pdata[i];
        g_string_append_printf(listing, "%s%.*s %s", i ? "\n" : "", SHORT_HASH, commit, subject_of(bisection, commit));
    }
    if (culprit->candidates->len > MOST_LISTED_NAMES)
        g_string_append_printf(listing, "\nand %u more", culprit->candidates->len - MOST_LISTED_NAMES);
    block_quote(report_continue(report, BLOCK_LISTING), listing->str);
}

/* What is to be said of a commit, whichever benchmarks it changed. */
static void add_history(Report *report, const Bisection *bisection, const Culprit *culprit) {
    if (!commit_of(culprit)) add_candidates(report, bisection, culprit);
    if (culprit->merge) {
        Block *line = report_add(report, BLOCK_LINE);
        say_hash(line, culprit_newest(culprit));
        block_say(line, TONE_PLAIN, " came in with the merge ");
        say_commit(line, bisection, culprit->merge);
    }
    if (culprit->only_in_good) {
        Block *line = report_add(report, BLOCK_LINE);
        block_say(line, TONE_PLAIN, "The ends have diverged: ");
        say_hash(line, bisection->bad);
        block_say(line, TONE_PLAIN, " lacks ");
        say_hash(line, culprit_newest(culprit));
    }
}

static void add_spread(Report *report, const Trail *trail) {
    double rest = log(trail->total.estimate);
    for (guint i = 0; i < trail->culprits->len; i++) {
        const Culprit *culprit = trail->culprits->pdata[i];
        rest -= (culprit->only_in_good ? -1 : 1) * log(culprit->ratio.estimate);
    }
    if (rest / log(trail->total.estimate) < 1.0 / 3) return;
    Block *line = report_add(report, BLOCK_LINE);
    block_quote(line, trail->change->name);
    block_say(line, TONE_DOUBT, ": %+.1f%% is spread too thinly to lay on a commit. Most of the change lies in ",
              100 * expm1(rest));
    g_autofree char *range = g_strdup_printf("%.*s..%.*s", SHORT_HASH, trail->first, SHORT_HASH, trail->last);
    block_quote(line, range);
}

static void add_output(Report *report, const Bisection *bisection, const Trail *trail, const Culprit *culprit) {
    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, TONE_BAD, "Different output: ");
    block_quote(line, trail->change->name);
    block_say(line, TONE_PLAIN, commit_of(culprit) ? ", from " : ", by ");
    say_commit(line, bisection, culprit_newest(culprit));
    block_quote(report_continue(report, BLOCK_LISTING), culprit->detail);
}

static void add_details(Report *report, const Bisection *bisection) {
    g_autoptr(GHashTable) told = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < bisection->trails->len; i++) {
        const Trail *trail = bisection->trails->pdata[i];
        if (trail->trait == TRAIT_TIME) add_spread(report, trail);
        for (guint j = 0; j < trail->culprits->len; j++) {
            const Culprit *culprit = trail->culprits->pdata[j];
            if (trail->trait == TRAIT_OUTPUT) add_output(report, bisection, trail, culprit);
            if (g_hash_table_add(told, (char *)culprit_newest(culprit))) add_history(report, bisection, culprit);
        }
    }
}

static void add_doubts(Report *report, const Bisection *bisection) {
    const GPtrArray *names = bisection->inconclusive, *unusable = bisection->unusable;
    Block *line = names->len ? report_add(report, BLOCK_LINE) : NULL;
    for (guint i = 0; i < MIN(names->len, MOST_LISTED_NAMES); i++) {
        block_say(line, i ? TONE_PLAIN : TONE_DOUBT, i ? ", " : "Too noisy to call, and not bisected: ");
        block_quote(line, names->pdata[i]);
    }
    if (names->len > MOST_LISTED_NAMES) block_say(line, TONE_PLAIN, " and %u more", names->len - MOST_LISTED_NAMES);
    if (line) block_say(line, TONE_QUIET, ". A larger --time tries for longer.");

    for (guint i = 0; i < MIN(unusable->len, MOST_REASONS); i++) {
        const Remark *remark = unusable->pdata[i];
        line = report_add(report, BLOCK_LINE);
        block_say(line, TONE_PLAIN, "Skipped ");
        say_hash(line, remark->name);
        block_quote(report_continue(report, BLOCK_LISTING), remark->reason);
    }
    if (unusable->len > MOST_REASONS)
        block_say(report_add(report, BLOCK_LINE), TONE_QUIET, "%u more were skipped; --format json says why.",
                  unusable->len - MOST_REASONS);
}

static void add_next_command(Report *report, const Trail *trail, const char *ab_options) {
    /* Long enough to stay unambiguous in a large repository. */
    enum { SAFE_HASH = 12 };
    const Culprit *culprit = first_culprit(trail);
    g_autoptr(GString) command = g_string_new(NULL);
    g_string_printf(command, "lanelab ab %.*s %.*s%s", SAFE_HASH, culprit ? culprit->parent : trail->first, SAFE_HASH,
                    culprit ? culprit_newest(culprit) : trail->last, ab_options);
    text_append_filter(command, trail->change->name, "");
    g_string_append(command, " --profile");
    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "Why: ");
    block_quote(line, command->str);
    record_text(report->data, "why", command->str);
}

Report *report_bisection(const Bisection *bisection, const char *ab_options) {
    static const char *const row_keys[] = {"name",      "kind",       "commit",  "subject", "parent", "newest",
                                           "merge",     "metric",     "unit",    "before",  "after",  "ratio",
                                           "ratio_low", "ratio_high", "verdict", "status",  "detail", NULL};
    Report *report = report_new(row_keys);
    const Trail *lead = bisection->trails->len ? bisection->trails->pdata[0] : NULL;
    record_bisection(report, bisection, lead);
    add_headline(report, bisection, lead);
    add_table(report, bisection);
    add_details(report, bisection);
    add_doubts(report, bisection);
    report_add_notes(report, &bisection->ends->notes);
    if (lead) add_next_command(report, lead, ab_options);
    return report;
}
