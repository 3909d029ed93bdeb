#include "report/sections.h"

#include "results/records.h"
#include "results/shards.h"

#include <math.h>

enum { MOST_NAMES_OF_NO_CONCERN = 8, MOST_LISTED_SHARDS = 32, WIDTH_OF_SHARD_NAMES = 24 };

void headline_count(Block *headline, size_t count, Tone tone, const char *what) {
    if (count == 0) return;
    if (headline->spans->len) block_say(headline, TONE_PLAIN, ", ");
    block_say(headline, tone, "%zu %s", count, what);
}

void headline_count_notes(Block *headline, const Notes *notes) {
    headline_count(headline, notes->failed->len, TONE_BAD, "failed");
    headline_count(headline, notes->skipped->len, TONE_PLAIN, "skipped");
}

void line_add_machine(Block *line, const Context *context, const Notes *notes) {
    const char *cpu = context->facts[FACT_CPU], *isa = context->facts[FACT_ISA];
    if (shards_differ_in_cpu(notes)) {
        block_say(line, TONE_DOUBT, " · several kinds of CPU");
    } else if (cpu) {
        g_autofree char *machine = g_strjoin(", ", cpu, isa, NULL);
        block_say(line, TONE_QUIET, " · ");
        block_quote(line, machine);
    }
    if (isfinite(notes->seconds)) block_say(line, TONE_QUIET, " · %.1f s", notes->seconds);
}

void report_add_status_row(Report *report, const char *name, const char *status, const char *detail) {
    json_object *row = list_add_named(report->rows, name);
    record_text(row, "status", status);
    record_text(row, "detail", detail);
}

/* A grid's benchmarks tend to stop for one reason, which is then given once. */
static void show_remarks(Report *report, const GPtrArray *remarks, const char *status, Tone tone) {
    g_autoptr(GHashTable) lines = g_hash_table_new(g_str_hash, g_str_equal); /* by reason */
    guint left_out = 0, most_spans = 2 * (tone == TONE_BAD ? MOST_LISTED_NAMES : MOST_NAMES_OF_NO_CONCERN);
    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = remarks->pdata[i];
        Block *names = g_hash_table_lookup(lines, remark->reason);
        if (names ? names->spans->len >= most_spans : g_hash_table_size(lines) >= MOST_LISTED_NAMES) {
            left_out++;
            continue;
        }
        if (names) {
            block_say(names, TONE_PLAIN, ", ");
        } else {
            g_hash_table_insert(lines, remark->reason, names = report_add(report, BLOCK_LINE));
            block_say(names, tone, "%c%s: ", g_ascii_toupper(*status), status + 1);
            block_quote(report_continue(report, BLOCK_LISTING), remark->reason);
        }
        block_quote(names, remark->name);
    }
    if (left_out)
        block_say(report_add(report, BLOCK_LINE), tone, "%u more %s; --format csv lists all.", left_out, status);
}

static void add_remarks(Report *report, const GPtrArray *remarks, const char *key, const char *status, Tone tone) {
    record_remarks(report->data, key, remarks);
    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = remarks->pdata[i];

        report_add_status_row(report, remark->name, status, remark->reason);
    }
    show_remarks(report, remarks, status, tone);
}

static void record_shard(json_object *list, const Shard *shard) {
    json_object *record = list_add_record(list);
    record_figure(record, "index", shard->index);
    record_figure(record, "count", shard->count);
    record_text(record, "node", shard->node);
    record_text(record, "cpu", shard->cpu);
    record_figure(record, "seconds", shard->seconds);
    record_text(record, "suite", shard->suite);
    record_texts(record, "benchmarks", shard->benchmarks);
}

static void show_shard(Block *table, const Shard *shard) {
    const GPtrArray *names = shard->benchmarks;
    g_autoptr(GString) listed = g_string_new(names->len ? names->pdata[0] : "none");
    guint shown = 1;
    for (; shown < names->len && listed->len < WIDTH_OF_SHARD_NAMES; shown++)
        g_string_append_printf(listed, ", %s", (const char *)names->pdata[shown]);
    if (shown < names->len) g_string_append_printf(listed, " and %u more", names->len - shown);
    block_say(table, TONE_PLAIN, "%u/%u", shard->index, shard->count);
    block_quote(table, shard->node ?: "");
    block_quote(table, shard->cpu ?: "");
    block_quote(table, listed->str);
}

static void add_shards(Report *report, const GPtrArray *shards) {
    static const Column columns[] = {{"shard", false}, {"node", false}, {"CPU", false}, {"benchmarks", false}};
    if (!shards->len) return;
    json_object *list = record_list(report->data, "shards");
    Block *table = report_add_table(report, columns, G_N_ELEMENTS(columns));
    for (guint i = 0; i < shards->len; i++) {
        record_shard(list, shards->pdata[i]);
        if (i < MOST_LISTED_SHARDS) show_shard(table, shards->pdata[i]);
    }
    if (shards->len > MOST_LISTED_SHARDS)
        block_say(report_continue(report, BLOCK_LINE), TONE_QUIET, "%u more shards; --format json lists all.",
                  shards->len - MOST_LISTED_SHARDS);
}

void report_add_notes(Report *report, const Notes *notes) {
    add_shards(report, notes->shards);
    json_object *failed = record_list(report->data, "failed");
    for (guint i = 0; i < notes->failed->len; i++)
        list_add_text(failed, ((const Remark *)notes->failed->pdata[i])->name);
    add_remarks(report, notes->failed, "failures", "failed", TONE_BAD);
    add_remarks(report, notes->skipped, "skipped", "skipped", TONE_PLAIN);
    record_texts(report->data, "warnings", notes->warnings);
    /* A page is read far from the terminal that showed them. */
    for (guint i = 0; i < MIN(notes->warnings->len, MOST_LISTED_NAMES); i++)
        block_say(report_add_for(report, BLOCK_LINE, FOR_PAGE), TONE_DOUBT, "Warning: %s",
                  (char *)notes->warnings->pdata[i]);
    record_figure(report->data, "seconds", notes->seconds);
}

void report_add_mishaps(Report *report, const GPtrArray *remarks, const char *key, const char *prose) {
    record_remarks(report->data, key, remarks);
    for (guint i = 0; i < remarks->len; i++) {
        const Remark *remark = remarks->pdata[i];
        report_add_captioned(report, TONE_DOUBT, prose, remark->name, remark->reason);
    }
}
