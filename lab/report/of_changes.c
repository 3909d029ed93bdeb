#include "report/of_changes.h"

#include "base/order.h"
#include "report/amounts.h"
#include "report/ratios.h"

#include <harness/units.h>
#include <string.h>

enum {
    MOST_ROWS_OF_SHORT_TABLE = 30,
    ROWS_OF_LONG_TABLE = 20,
    FAIR_SHARE = 4, /* of those, for each kind of news */
    ROWS_PER_FOLD = 500,
    MOST_ROWS_WITH_PLOTS = 2000,
    MOST_CHANGES_BY_SIDE = 50
};

/* In order of urgency. */
typedef enum { NEWS_WRONG, NEWS_SLOWER, NEWS_FASTER, NEWS_CHANGED, NEWS_DOUBT, NEWS_NONE, NEWS_COUNT } News;

static const char *const news_names[NEWS_COUNT] = {"with different output", "slower",   "faster", "changed",
                                                   "inconclusive",          "unchanged"};

typedef struct {
    const Change *change;
    News news;
    double factor;
} Row;

typedef struct {
    Report *report;
    Scale scale;
    bool names_metrics;
    size_t rows_written;
} Layout;

static News news_of(const Change *change) {
    static const News by_verdict[VERDICT_COUNT] = {[VERDICT_SLOWER] = NEWS_SLOWER,
                                                   [VERDICT_FASTER] = NEWS_FASTER,
                                                   [VERDICT_INCONCLUSIVE] = NEWS_DOUBT,
                                                   [VERDICT_SAME] = NEWS_NONE};
    if (change->output == OUTPUT_DIFFERENT) return NEWS_WRONG;
    return change->role == ROLE_NEUTRAL && change->moved ? NEWS_CHANGED : by_verdict[change->verdict];
}

/* Large before small. The sort is stable, so the unchanged keep the program's order. */
static int most_urgent_first(gconstpointer left, gconstpointer right) {
    const Row *a = left, *b = right;
    if (a->news != b->news) return (int)a->news - (int)b->news;
    return a->news == NEWS_NONE ? 0 : ORDER(b->factor, a->factor);
}

static void say_metric(Block *table, const Change *change, bool wanted) {
    bool with_unit = !unit_is_ours(change->unit) && !g_str_equal(change->unit, change->metric);
    g_autofree char *label = g_strconcat(change->metric, with_unit ? " (" : NULL, change->unit, ")", NULL);
    block_quote(table, wanted ? label : "");
}

/* An exact counter has all its digits, since the last may be what changed. */
static void say_value(Block *table, const Change *change, double value) {
    bool scales = *change->unit && unit_is_ours(change->unit) && value >= 0 && value < 1e18;
    if (!isfinite(value))
        block_say(table, TONE_PLAIN, "unavailable");
    else if (change->basis == BASIS_EXACT)
        block_say(table, TONE_PLAIN, "%.12g%s", value, g_str_equal(change->unit, "B") ? " B" : "");
    else if (scales)
        block_say(table, TONE_PLAIN, "%s",
                  (g_str_equal(change->unit, "ns") ? units_time(value) : units_rate(value, change->unit)).text);
    else
        block_say(table, TONE_PLAIN, "%.*g", fabs(value) < 1000 ? 3 : 6, value);
}

static void draw_samples(Block *table, const Change *change) {
    const GArray *samples[] = {change->before_samples, change->after_samples};
    if (change->basis != BASIS_EXACT && samples[0] && samples[1] && samples[0]->len > 1 && samples[1]->len > 1)
        block_draw(table, plot_samples(samples, (double[]){change->before, change->after}));
}

static void say_news(Block *table, Row row) {
    if (row.news == NEWS_CHANGED)
        block_say(table, TONE_DOUBT, "changed");
    else
        say_verdict(table, row.change->ratio, row.change->verdict);
}

static void add_row(Layout *layout, Block *table, Row row) {
    static const Tone output_tones[] = {
        [OUTPUT_SAME] = TONE_PLAIN, [OUTPUT_DIFFERENT] = TONE_BAD, [OUTPUT_UNCHECKED] = TONE_QUIET};
    const Change *change = row.change;
    bool plotted = layout->rows_written++ < MOST_ROWS_WITH_PLOTS, we_ran_it = change->basis == BASIS_PAIRS;
    block_quote(table, change->name);
    say_metric(table, change, layout->names_metrics);
    say_value(table, change, change->before);
    say_value(table, change, change->after);
    say_change(table, change->ratio, change->verdict);
    if (change->basis == BASIS_EXACT)
        block_say(table, TONE_QUIET, "exact");
    else
        say_interval(table, change->ratio);
    say_news(table, row);
    if (plotted)
        draw_interval(table, layout->scale, change->ratio, change->verdict);
    else
        block_quote(table, "");
    block_quote(table, "");
    if (plotted) draw_samples(table, change);
    block_say(table, output_tones[change->output], "%s", we_ran_it ? output_match_name(change->output) : "");
    block_say(table, TONE_QUIET, "%s", we_ran_it ? clock_name(change->clock) : "");
}

static Block *add_table(Layout *layout) {
    static const Column columns[] = {{"benchmark", false}, {"metric", false}, {"before", true},   {"after", true},
                                     {"change", true},     {"", true},        {"verdict", false}, {"", false},
                                     {"", false},          {"output", false}, {"clock", false}};
    Block *table = report_add_table(layout->report, columns, G_N_ELEMENTS(columns));
    table->details = 1 << 2 | 1 << 3; /* before and after */
    return table;
}

/* Every kind of news gets a few rows, and the most urgent get the rest. */
static void ration(const size_t counts[NEWS_COUNT], size_t shown[NEWS_COUNT]) {
    size_t left = ROWS_OF_LONG_TABLE;
    for (News news = 0; news < NEWS_NONE; news++) left -= shown[news] = MIN(counts[news], FAIR_SHARE);
    for (News news = 0; news < NEWS_DOUBT; news++) {
        size_t more = MIN(counts[news] - shown[news], left);
        shown[news] += more;
        left -= more;
    }
    shown[NEWS_NONE] = 0;
}

static void say_left_out(Report *report, const size_t counts[NEWS_COUNT], const size_t shown[NEWS_COUNT]) {
    Block *line = NULL;
    for (News news = 0; news < NEWS_COUNT; news++) {
        if (counts[news] == shown[news]) continue;
        const char *separator = line ? ", " : "";
        if (!line) line = report_add_for(report, BLOCK_LINE, FOR_PLAIN_TEXT);
        block_say(line, TONE_QUIET, "%s%zu%s %s", separator, counts[news] - shown[news], shown[news] ? " more" : "",
                  news_names[news]);
    }
    if (line) block_say(line, TONE_QUIET, " are not shown; --all lists them.");
}

static void add_folds(Layout *layout, const Row *rows, size_t shown, size_t count) {
    for (size_t start = shown; start < count; start += ROWS_PER_FOLD) {
        size_t end = MIN(start + ROWS_PER_FOLD, count);
        const char *name = news_names[rows->news];
        Block *table = add_table(layout);
        table->audience = FOR_PAGE;
        table->fold = count - shown > ROWS_PER_FOLD
                          ? g_strdup_printf("%s, %zu to %zu", name, start + 1, end)
                          : g_strdup_printf("%zu%s %s", end - start, shown ? " more" : "", name);
        for (size_t i = start; i < end; i++) add_row(layout, table, rows[i]);
    }
}

static GArray *sorted_rows(const Comparison *comparison, Layout *layout, size_t counts[NEWS_COUNT]) {
    GArray *sorted = g_array_new(FALSE, FALSE, sizeof(Row));
    for (guint i = 0; i < comparison->changes->len; i++) {
        const Change *change = comparison->changes->pdata[i];
        if (change->role == ROLE_ECHO) continue;
        Row row = {change, news_of(change), ratio_factor(change->ratio)};
        g_array_append_val(sorted, row);
        counts[row.news]++;
        scale_include(&layout->scale, change->ratio);
        layout->names_metrics |= !g_str_equal(change->metric, METRIC_TIME);
    }
    g_array_sort(sorted, most_urgent_first);
    return sorted;
}

void report_add_changes(Report *report, const Comparison *comparison, bool every_row) {
    Layout layout = {.report = report, .scale = scale_new(comparison->threshold)};
    size_t counts[NEWS_COUNT] = {0}, shown[NEWS_COUNT];
    g_autoptr(GArray) sorted = sorted_rows(comparison, &layout, counts);
    if (sorted->len == 0) return;
    memcpy(shown, counts, sizeof shown);
    if (!every_row && sorted->len > MOST_ROWS_OF_SHORT_TABLE) ration(counts, shown);

    block_say(report_add_for(report, BLOCK_HEADING, FOR_PAGE), TONE_PLAIN, "Benchmarks");
    block_say(report_add_for(report, BLOCK_LINE, FOR_PAGE), TONE_QUIET,
              "A dot is a change and its line the interval. The grey band is the %g%% threshold.",
              100 * comparison->threshold);
    Block *table = NULL;
    const Row *rows = (const Row *)sorted->data;
    for (News news = 0; news < NEWS_COUNT; rows += counts[news++])
        for (size_t i = 0; i < shown[news]; i++) add_row(&layout, table = table ? table : add_table(&layout), rows[i]);
    say_left_out(report, counts, shown);
    rows = (const Row *)sorted->data;
    for (News news = 0; news < NEWS_COUNT; rows += counts[news++]) add_folds(&layout, rows, shown[news], counts[news]);
}

/* The error is half the 95% interval. */
static void say_side(Block *table, const Change *change, const char *side, double mean, const GArray *samples) {
    block_say(table, TONE_PLAIN, "%s", side);
    say_value(table, change, mean);
    bool has_spread = samples && samples->len > 1;
    say_value(table, change,
              has_spread ? stats_trimmed_interval((double *)samples->data, samples->len, 0.05).margin : NAN);
}

static units_figure ratio_text(double ratio) {
    units_figure figure = {"unavailable"};
    if (!isnan(ratio)) snprintf(figure.text, sizeof figure.text, ratio >= 0.1 && ratio < 10 ? "%.3f" : "%.4g", ratio);
    return figure;
}

static void say_ratio(Block *table, const Change *change) {
    Ratio ratio = change->ratio;
    block_say(table, verdict_tone(change->verdict), "%s", ratio_text(ratio.estimate).text);
    if (isnan(ratio.low))
        block_quote(table, "");
    else
        block_say(table, TONE_QUIET, "%s to %s", ratio_text(ratio.low).text, ratio_text(ratio.high).text);
}

static void say_nothing(Block *table, int cells) {
    while (cells--) block_quote(table, "");
}

void report_add_changes_by_side(Report *report, const Comparison *comparison) {
    static const Column columns[] = {{"Benchmark", false}, {"Metric", false},  {"Side", false},
                                     {"Mean", true},       {"Error", true},    {"Ratio", true},
                                     {"Interval", true},   {"Verdict", false}, {"Output", false}};
    Layout layout = {.scale = scale_new(comparison->threshold)};
    size_t counts[NEWS_COUNT] = {0};
    g_autoptr(GArray) sorted = sorted_rows(comparison, &layout, counts);
    Block *table = sorted->len ? report_add_table(report, columns, G_N_ELEMENTS(columns)) : NULL;
    for (guint i = 0; i < MIN(sorted->len, MOST_CHANGES_BY_SIDE); i++) {
        Row row = g_array_index(sorted, Row, i);
        const Change *change = row.change;
        block_quote(table, change->name);
        say_metric(table, change, layout.names_metrics);
        say_side(table, change, "Before", change->before, change->before_samples);
        block_say(table, TONE_PLAIN, "1.000");
        say_nothing(table, 5);
        say_side(table, change, "After", change->after, change->after_samples);
        say_ratio(table, change);
        say_news(table, row);
        block_say(table, TONE_BAD, "%s", row.news == NEWS_WRONG ? "different" : "");
    }
    if (sorted->len > MOST_CHANGES_BY_SIDE)
        block_say(report_add(report, BLOCK_LINE), TONE_QUIET, "%u less urgent ones are not shown.",
                  sorted->len - MOST_CHANGES_BY_SIDE);
}
