#include "report/of_profile.h"

#include "base/text.h"
#include "profile/counters.h"
#include "profile/ranking.h"
#include "report/flame.h"
#include "report/of_assembly.h"
#include "report/of_calls.h"
#include "report/profile_records.h"
#include "report/sections.h"
#include "results/records.h"

#include <harness/units.h>

enum { MOST_FUNCTIONS = 15, LONGEST_NAME = 60, LONGEST_CALLER = 30, MOST_NAMES_LEFT_OUT = 5 };

static void quote_name(Block *block, const char *name) {
    g_autofree char *shortened = text_shortened(name, LONGEST_NAME);
    block_quote(block, shortened);
}

static void say_time_change(Block *block, double ns, bool is_real) {
    g_autofree char *text = time_change_text(ns);
    block_say(block, !is_real ? TONE_QUIET : ns > 0 ? TONE_BAD : TONE_GOOD, "%s", text);
}

static void add_heading(Report *report, Profile *const *sides, size_t count) {
    Block *heading = report_add(report, BLOCK_HEADING);
    block_say(heading, TONE_PLAIN, "Profile of ");
    block_quote(heading, sides[0]->benchmark);
    Block *line = report_continue(report, BLOCK_LINE);
    for (size_t side = 0; side < count; side++)
        block_say(line, TONE_QUIET, "%s%s", side ? " → " : "", units_time(sides[side]->ns_per_call).text);
    block_say(line, TONE_QUIET, " of CPU time a call");
    for (size_t side = 0; side < count && isfinite(sides[0]->wall_ns_per_call); side++)
        block_say(line, TONE_QUIET, "%s%s", side ? " → " : ", in ", units_time(sides[side]->wall_ns_per_call).text);
    for (size_t side = 0; side < count; side++)
        block_say(line, TONE_QUIET, "%s%u", side ? " and " : " · ", sides[side]->samples);
    block_say(line, TONE_QUIET, " samples by %s", sides[0]->sampler == SAMPLER_PERF ? "perf" : "the harness's timer");
}

static void add_lead(Report *report, const GArray *ranking) {
    const HotFunction *first = ranking->len ? &g_array_index(ranking, HotFunction, 0) : NULL;
    Block *line = report_add(report, BLOCK_LINE);
    if (!first || !first->has_changed) {
        block_say(line, TONE_PLAIN, "No one function has changed by more than the noise.");
        return;
    }
    double change = portion_change(&first->own);
    block_say(line, TONE_PLAIN, "The largest change%s is in ",
              ranking_leads_by_size(ranking) ? "" : " beyond the noise");
    quote_name(line, first->name);
    if (first->through) {
        block_say(line, TONE_PLAIN,
                  first->inlined                     ? ", inlined in "
                  : function_is_unnamed(first->name) ? ", under "
                                                     : ", called from ");
        quote_name(line, first->through);
    }
    block_say(line, TONE_PLAIN, ": ");
    block_say(line, change > 0 ? TONE_BAD : TONE_GOOD, "%s %s", units_time(fabs(change)).text,
              change > 0 ? "more" : "less");
    block_say(line, TONE_PLAIN, " a call.");
}

static void say_time(Block *table, double ns) {
    block_say(table, ns > 0 ? TONE_PLAIN : TONE_QUIET, "%s", ns > 0 ? units_time(ns).text : "-");
}

static bool callees_matter(const HotFunction *hot) {
    return hot->with_callees.ns[0] + hot->with_callees.ns[1] > 1.05 * (hot->own.ns[0] + hot->own.ns[1]);
}

static void add_paired_cells(Block *table, const HotFunction *hot) {
    double change = portion_change(&hot->own), before = hot->own.ns[0], after = hot->own.ns[1];
    say_time(table, before);
    say_time(table, after);
    say_time_change(table, change, hot->has_changed);
    block_say(table, TONE_QUIET, "±%s", units_time(hot->margin).text);
    Tone tone = change > 0 ? TONE_BAD : TONE_GOOD;
    if (!hot->has_changed)
        block_say(table, TONE_QUIET, "noise");
    else if (before == 0 || after == 0)
        block_say(table, tone, "%s", before == 0 ? "new" : "gone");
    else
        block_say(table, tone, "%+.0f%%", 100 * change / before);
    if (callees_matter(hot))
        say_time_change(table, portion_change(&hot->with_callees), hot->has_changed);
    else
        block_quote(table, "");
}

static double whole_ns(const Profile *profile) { return fmax(profile->ns_per_call, profile->wall_ns_per_call); }

static void add_lone_cells(Block *table, const HotFunction *hot, const Profile *profile) {
    say_time(table, hot->own.ns[0]);
    block_say(table, TONE_PLAIN, "%.1f%%", 100 * hot->own.ns[0] / whole_ns(profile));
    block_say(table, TONE_PLAIN, "%s", callees_matter(hot) ? units_time(hot->with_callees.ns[0]).text : "");
}

static bool is_worth_a_row(const HotFunction *hot, Profile *const *sides, size_t count) {
    static const double least_share = 0.003;
    for (size_t side = 0; side < count; side++)
        if (hot->own.ns[side] >= least_share * whole_ns(sides[side])) return true;
    return hot->has_changed;
}

static void add_functions(Report *report, const GArray *ranking, Profile *const *sides, size_t count) {
    static const Column paired[] = {
        {"function", false}, {"before", true}, {"after", true},        {"change", true},
        {"", true},          {"", true},       {"with callees", true}, {"mostly from", false}};
    static const Column lone[] = {
        {"function", false}, {"time", true}, {"share", true}, {"with callees", true}, {"mostly from", false}};
    if (ranking->len == 0) return;
    Block *table = count > 1 ? report_add_table(report, paired, G_N_ELEMENTS(paired))
                             : report_add_table(report, lone, G_N_ELEMENTS(lone));
    table->details = count > 1 ? 1 << 4 | 1 << 6 | 1 << 7 : 1 << 4;
    guint shown = 0;
    double rest_ns[MOST_SIDES] = {0};
    for (guint i = 0; i < ranking->len; i++) {
        const HotFunction *hot = &g_array_index(ranking, HotFunction, i);
        if (shown == MOST_FUNCTIONS || (i && !is_worth_a_row(hot, sides, count))) {
            for (size_t side = 0; side < count; side++) rest_ns[side] += hot->own.ns[side];
            continue;
        }
        shown++;
        quote_name(table, hot->name);
        if (count > 1)
            add_paired_cells(table, hot);
        else
            add_lone_cells(table, hot, sides[0]);
        g_autofree char *caller =
            text_shortened(hot->through && (count == 1 || hot->has_changed) ? hot->through : "", LONGEST_CALLER);
        block_quote(table, caller);
    }
    if (shown == ranking->len) return;
    block_say(table, TONE_QUIET, "%u more", ranking->len - shown);
    for (size_t cell = 1; cell < table->column_count; cell++)
        block_say(table, TONE_QUIET, "%s", cell <= count ? units_time(rest_ns[cell - 1]).text : "");
}

static void add_counter_row(Block *table, const char *name, const double values[MOST_SIDES], size_t count) {
    static const char *const prefixes[] = {"", "k", "M", "G", NULL};
    block_say(table, TONE_PLAIN, "%s", name);
    for (size_t side = 0; side < MOST_SIDES; side++) {
        units_figure figure = units_scaled(values[side], prefixes, "");
        block_say(table, isfinite(values[side]) ? TONE_PLAIN : TONE_QUIET, "%s",
                  side < count ? g_strchomp(figure.text) : "");
    }
    if (count > 1 && isfinite(values[1] / values[0]))
        block_say(table, TONE_PLAIN, "%+.1f%%", 100 * (values[1] / values[0] - 1));
    else
        block_quote(table, "");
}

static void add_counters(Report *report, Profile *const *sides, size_t count) {
    const double *a = sides[0]->counters, *b = sides[count - 1]->counters;
    bool any = false;
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) any |= isfinite(a[counter]);
    if (!any) {
        block_say(report_add(report, BLOCK_LINE), TONE_QUIET,
                  "Cycles, instructions, branch misses and cache misses: unavailable here.");
        return;
    }
    const Column columns[] = {
        {"a call", false}, {count > 1 ? "before" : "count", true}, {"after", true}, {"change", true}};
    Block *table = report_add_table(report, columns, G_N_ELEMENTS(columns));
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++) {
        g_autofree char *name = g_strdelimit(g_strdup(counter_name(counter)), "_", ' ');
        add_counter_row(table, name, (double[]){a[counter], b[counter]}, count);
    }
    add_counter_row(
        table, "instructions a cycle",
        (double[]){a[COUNTER_INSTRUCTIONS] / a[COUNTER_CYCLES], b[COUNTER_INSTRUCTIONS] / b[COUNTER_CYCLES]}, count);
}

static void add_caveats(Report *report, Profile *const *sides, size_t count, json_object *list) {
    for (size_t side = 0; side < count; side++) {
        for (guint i = 0; i < sides[side]->caveats->len; i++) {
            const char *caveat = sides[side]->caveats->pdata[i];
            if (side && g_ptr_array_find_with_equal_func(sides[0]->caveats, caveat, g_str_equal, NULL)) continue;
            block_say(report_continue(report, BLOCK_LINE), TONE_DOUBT, "%s", caveat);
            list_add_text(list, caveat);
        }
    }
}

static void add_benchmark(Report *report, const Profiling *profiling, const Profiled *profiled, json_object *list,
                          json_object *rows) {
    Profile *const *sides = profiled->sides;
    size_t count = profiling->side_count;
    g_autoptr(GArray) ranking = ranking_of(sides, count);
    json_object *record = list_add_named(list, sides[0]->benchmark);
    record_profiles(record, sides, count, ranking, rows);
    record_text(record, "artifacts", profiled->folder);

    add_heading(report, sides, count);
    add_caveats(report, sides, count, record_list(record, "caveats"));
    if (count > 1) add_lead(report, ranking);
    add_functions(report, ranking, sides, count);
    add_counters(report, sides, count);
    report_add_calls(report, profiling, profiled);
    if (profiled->assembly) report_add_assembly(report, profiled->assembly, record);
}

static void add_left_out(Report *report, const GPtrArray *names) {
    record_texts(report->data, "not_profiled", names);
    if (names->len == 0) return;
    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, TONE_QUIET, "%u more %s not profiled", names->len, names->len == 1 ? "is" : "are");
    for (guint i = 0; i < MIN(names->len, MOST_NAMES_LEFT_OUT); i++) {
        block_say(line, TONE_QUIET, "%s ", i ? "," : ":");
        block_quote(line, names->pdata[i]);
    }
    block_say(line, TONE_QUIET, "%s. --filter picks them, and --profile-limit takes more.",
              names->len > MOST_NAMES_LEFT_OUT ? " and others" : "");
}

static void add_benchmarks(Report *report, const Profiling *profiling, json_object *rows) {
    json_object *list = record_list(report->data, "profiles");
    for (guint i = 0; i < profiling->benchmarks->len; i++)
        add_benchmark(report, profiling, profiling->benchmarks->pdata[i], list, rows);
    add_left_out(report, profiling->left_out);
}

void report_add_profiling(Report *report, const Profiling *profiling) {
    if (profiling->nothing_changed && profiling->benchmarks->len)
        block_say(report_add(report, BLOCK_LINE), TONE_QUIET,
                  "Nothing is slower or faster, so what came nearest to it is profiled.");
    add_benchmarks(report, profiling, NULL);
    report_add_profile_failures(report, profiling);
}

void report_add_profiled(Report *report, const Profiling *profiling, const Profiled *profiled) {
    g_autoptr(Json) unwanted = json_object_new_array();
    add_benchmark(report, profiling, profiled, unwanted, NULL);
}

void report_add_profile_failures(Report *report, const Profiling *profiling) {
    report_add_mishaps(report, profiling->notes.failed, "profile_failures", "Could not profile ");
}

Report *report_profiling(const Profiling *profiling) {
    Report *report = report_new(profile_row_keys(profiling->side_count));
    record_figure(report->data, "lanelab", RESULTS_VERSION);
    Block *headline = report_add(report, BLOCK_HEADLINE), *line = report_continue(report, BLOCK_LINE);
    if (profiling->benchmarks->len == 0) block_say(headline, TONE_BAD, "Nothing profiled");
    headline_count(headline, profiling->benchmarks->len, TONE_PLAIN, "profiled");
    headline_count_notes(headline, &profiling->notes);
    for (size_t side = 0; side < profiling->side_count; side++) {
        record_context(record_object(report->data, side ? "b" : "a"), &profiling->contexts[side]);
        if (side) block_say(line, TONE_QUIET, " → ");
        block_quote(line, profiling->contexts[side].facts[FACT_LABEL]);
    }
    line_add_machine(line, &profiling->contexts[profiling->side_count - 1], &profiling->notes);
    add_benchmarks(report, profiling, report->rows);
    report_add_notes(report, &profiling->notes);
    return report;
}
