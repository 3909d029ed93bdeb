#include "report/of_overview.h"

#include "base/order.h"
#include "report/ratios.h"
#include "results/records.h"

#include <math.h>

enum { FEWEST_FOR_MEAN = 5, MOST_MEANS = 4, MOST_GROUPS = 40 };

static void record_effect(json_object *record, const Effect *effect) {
    record_figure(record, "count", (double)effect->count);
    record_ratio(record, effect->ratio, effect->verdict);
    json_object *verdicts = record_object(record, "verdicts");
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        record_figure(verdicts, verdict_name(verdict), (double)effect->verdicts[verdict]);
}

static void record_groups(json_object *list, const GPtrArray *groups) {
    for (guint i = 0; i < groups->len; i++) {
        const Group *group = groups->pdata[i];
        g_autofree char *name = group_name(group);
        json_object *record = list_add_named(list, name), *where = record_object(record, "where");
        for (guint c = 0; c < group->conditions->len; c++) {
            const Condition *condition = group->conditions->pdata[c];
            g_autofree char *axis = texts_spell(&condition->axes), *key = g_utf8_make_valid(axis, -1);
            json_object *values = record_list(where, key);
            for (guint v = 0; v < condition->values->len; v++) list_add_text(values, condition->values->pdata[v]);
        }
        record_figure(record, "depth", group->depth);
        record_effect(record, &group->effect);
    }
}

static void record_overview(Report *report, const Overview *overview) {
    json_object *means = record_list(report->data, "geometric_means");
    for (guint i = 0; i < overview->means->len; i++) {
        const Mean *mean = &g_array_index(overview->means, Mean, i);
        record_effect(list_add_named(means, mean->metric), &mean->effect);
    }
    record_groups(record_list(report->data, "groups"), overview->groups ? overview->groups : overview->explanation);
}

static void say_effect(Block *line, const Effect *effect) {
    say_change(line, effect->ratio, effect->verdict);
    if (!(effect->ratio.low < effect->ratio.high && effect->ratio.high < 10 * effect->ratio.low)) return;
    block_say(line, TONE_QUIET, " (");
    say_interval(line, effect->ratio);
    block_say(line, TONE_QUIET, ")");
}

static void add_means(Report *report, const GArray *means) {
    for (guint i = 0, shown = 0; i < means->len && shown < MOST_MEANS; i++) {
        const Mean *mean = &g_array_index(means, Mean, i);
        if (mean->effect.count < FEWEST_FOR_MEAN) continue;
        Block *line = shown++ ? report_continue(report, BLOCK_LINE) : report_add(report, BLOCK_LINE);
        block_say(line, TONE_PLAIN, "Geometric mean of ");
        block_quote(line, mean->metric);
        block_say(line, TONE_PLAIN, " over %zu benchmarks: ", mean->effect.count);
        say_effect(line, &mean->effect);
    }
}

/* Parts that moved in opposite ways can leave a group's mean where it was. */
static bool moved_within(const Effect *effect) {
    return 10 * (effect->verdicts[VERDICT_SLOWER] + effect->verdicts[VERDICT_FASTER]) > effect->count;
}

static void say_group_moved(Block *line, const Group *group) {
    const Effect *effect = &group->effect;
    g_autofree char *name = group_name(group);
    block_quote(line, name);
    if (verdict_is_change(effect->verdict)) {
        block_say(line, TONE_PLAIN, " got ");
        say_size_and_verdict(line, effect->ratio, effect->verdict);
    } else if (effect->verdict == VERDICT_SAME) {
        block_say(line, TONE_PLAIN, " did not move%s", moved_within(effect) ? " on average" : "");
    } else {
        block_say(line, TONE_PLAIN, " is at ");
        say_effect(line, effect);
    }
}

/* An average can hide a small part that got much worse. */
static const Group *worst_inner_part(const GPtrArray *explanation) {
    const Group *worst = NULL;
    for (guint i = 0; i < explanation->len; i++) {
        const Group *group = explanation->pdata[i];
        if (group->effect.verdict != VERDICT_SLOWER) continue;
        if (!worst || ratio_factor(group->effect.ratio) > ratio_factor(worst->effect.ratio)) worst = group;
    }
    return worst && worst->depth > 0 ? worst : NULL;
}

static void add_explanation(Report *report, const GPtrArray *explanation) {
    if (explanation->len == 0) return;
    Block *line = report_continue(report, BLOCK_LINE);
    for (guint i = 0; i < explanation->len; i++) {
        const Group *group = explanation->pdata[i];
        if (group->depth > 0) continue;
        say_group_moved(line, group);
        block_say(line, TONE_PLAIN, "%s", i ? "." : "; ");
    }
    const Group *worst = worst_inner_part(explanation);
    if (!worst) return;
    line = report_continue(report, BLOCK_LINE);
    block_say(line, TONE_PLAIN, "At worst, ");
    say_group_moved(line, worst);
    block_say(line, TONE_PLAIN, ".");
}

/* A part stands under its whole, and gives only what it adds. The spaces are ones that no format collapses. */
static char *indented_name(const Group *group) {
    if (group->depth == 0) return group_name(group);
    GString *name = g_string_new(NULL);
    for (guint depth = 1; depth < group->depth; depth++) g_string_append(name, "\u00a0\u00a0");
    const Condition *latest = group->conditions->pdata[group->conditions->len - 1];
    return g_string_free(g_string_append(g_string_append(name, "└\u00a0"), latest->label), FALSE);
}

static void add_group_row(Block *table, const Group *group, Scale scale) {
    const Effect *effect = &group->effect;
    g_autofree char *name = indented_name(group);
    block_quote(table, name);
    block_say(table, TONE_PLAIN, "%zu", effect->count);
    say_change(table, effect->ratio, effect->verdict);
    say_interval(table, effect->ratio);
    say_verdict(table, effect->ratio, effect->verdict);
    draw_interval(table, scale, effect->ratio, effect->verdict);
    for (Verdict verdict = VERDICT_SLOWER; verdict <= VERDICT_FASTER; verdict++)
        block_say(table, TONE_PLAIN, "%.0zu", effect->verdicts[verdict]); /* nothing for 0 */
}

static Block *add_group_table(Report *report, const Group *const *groups, size_t count, Scale scale) {
    static const Column columns[] = {{"group", false},   {"benchmarks", true}, {"change", true},   {"", true},
                                     {"verdict", false}, {"", false},          {"# slower", true}, {"# faster", true}};
    Block *table = report_add_table(report, columns, G_N_ELEMENTS(columns));
    table->details = 1 << 1; /* benchmarks */
    for (size_t i = 0; i < count; i++) add_group_row(table, groups[i], scale);
    return table;
}

static int most_moved_first(gconstpointer left, gconstpointer right) {
    double a = ratio_factor((*(Group *const *)left)->effect.ratio),
           b = ratio_factor((*(Group *const *)right)->effect.ratio);
    return ORDER(b, a);
}

static void add_groups(Report *report, const GPtrArray *groups, double threshold, bool every_row) {
    if (groups->len == 0) return;
    Scale scale = scale_new(threshold);
    for (guint i = 0; i < groups->len; i++) scale_include(&scale, ((Group *)groups->pdata[i])->effect.ratio);
    g_autoptr(GPtrArray) order = g_ptr_array_new();
    g_ptr_array_extend(order, (GPtrArray *)groups, NULL, NULL);
    size_t shown = every_row ? order->len : MIN(order->len, MOST_GROUPS);
    if (shown < order->len) g_ptr_array_sort(order, most_moved_first);
    add_group_table(report, (const Group *const *)order->pdata, shown, scale);
    if (shown < order->len)
        block_say(report_add(report, BLOCK_LINE), TONE_QUIET,
                  "%zu groups that moved less are not shown; --all lists them.", order->len - shown);
}

static Block *add_map_block(Report *report, const HeatMap *map) {
    guint width = map->columns.labels->len;
    g_autofree Column *columns = g_new(Column, width + 1);
    columns[0] = (Column){map->rows.axis, false};
    for (guint i = 0; i < width; i++) columns[i + 1] = (Column){map->columns.labels->pdata[i], true};
    Block *block = report_add_table(report, columns, width + 1);
    block->kind = BLOCK_HEAT_MAP;
    return block;
}

static void add_heat_map(Report *report, const Overview *overview, double threshold, Audience audience) {
    const HeatMap *map = overview->heat_map;
    Block *heading = report_add_for(report, BLOCK_HEADING, audience);
    block_quote(heading, map->rows.axis);
    block_say(heading, TONE_PLAIN, " by ");
    block_quote(heading, map->columns.axis);
    block_say(report_add_for(report, BLOCK_LINE, FOR_PAGE), TONE_QUIET,
              "Each cell is a geometric mean. Red is worse and green is better; bold is a sure change.");

    /* Noise stays pale, however little else there is. */
    guint width = map->columns.labels->len, count = width * map->rows.labels->len;
    double strongest = fmax(5 * log1p(threshold), 0.05);
    for (guint i = 0; i < count; i++)
        if (map->cells[i].count) strongest = fmax(strongest, log(ratio_factor(map->cells[i].ratio)));
    double worse = g_array_index(overview->means, Mean, 0).direction == BETTER_HIGHER ? -1 : 1;
    Block *block = add_map_block(report, map);
    block->audience = audience;
    for (guint i = 0; i < count; i++) {
        const Effect *cell = &map->cells[i];
        if (i % width == 0) block_quote(block, map->rows.labels->pdata[i / width]);
        if (cell->count == 0) {
            block_quote(block, "");
            continue;
        }
        double shade = worse * asinh(10 * log(cell->ratio.estimate)) / asinh(10 * strongest);
        if (verdict_is_change(cell->verdict)) shade = copysign(fmax(fabs(shade), 0.2), shade);
        say_change(block, cell->ratio, cell->verdict);
        block_draw(block, (Plot){PLOT_SHADE, .shade = shade});
    }
}

void report_add_overview(Report *report, const Overview *overview, double threshold, bool every_row) {
    record_overview(report, overview);
    add_means(report, overview->means);
    add_explanation(report, overview->explanation);
    bool asked_for_two = overview->groups && ((Group *)overview->groups->pdata[0])->conditions->len > 1;
    if (overview->heat_map && asked_for_two) add_heat_map(report, overview, threshold, FOR_ALL);
    add_groups(report, overview->groups ? overview->groups : overview->explanation, threshold, every_row);
    if (overview->heat_map && !asked_for_two) add_heat_map(report, overview, threshold, FOR_PAGE);
}
