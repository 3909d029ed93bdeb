#include "report/of_instructions.h"

#include "disassembly/names.h"
#include "report/sections.h"
#include "results/records.h"

#include <math.h>
#include <string.h>

enum { FUNCTIONS_IN_BRIEF = 5, DIGITS_IN_GROUP = 3 };

/* Every digit of a count is exact, so all are shown. */
static void say_count(Block *table, Tone tone, double count, bool with_sign) {
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, count == round(count) ? "%.0f" : "%.2f", fabs(count));
    for (size_t at = strcspn(text->str, "."); at > DIGITS_IN_GROUP;)
        g_string_insert_c(text, (gssize)(at -= DIGITS_IN_GROUP), ',');
    block_say(table, tone, "%s%s", count < 0 ? "-" : with_sign && count > 0 ? "+" : "", text->str);
}

static void add_row(Block *table, const char *benchmark, const char *function, const double *counts, size_t sides) {
    g_autofree char *brief = symbol_brief_name(function);
    block_quote(table, benchmark);
    block_quote(table, brief);
    for (size_t side = 0; side < sides; side++) say_count(table, TONE_PLAIN, counts[side], false);
    if (sides == 1) return;
    Tone tone = counts[1] > counts[0] ? TONE_BAD : counts[1] < counts[0] ? TONE_GOOD : TONE_QUIET;
    say_count(table, tone, counts[1] - counts[0], true);
    if (counts[0] > 0)
        block_say(table, TONE_PLAIN, "%.3f", counts[1] / counts[0]);
    else
        block_say(table, tone, "new");
}

static Block *add_table(Report *report, const GPtrArray *all, guint most_functions) {
    static const Column alone[] = {{"benchmark", false}, {"function", false}, {"IR", true}};
    static const Column paired[] = {{"benchmark", false}, {"function", false}, {"before IR", true},
                                    {"after IR", true},   {"change", true},    {"IR ratio", true}};
    size_t sides = ((const InstructionCounts *)all->pdata[0])->side_count;
    Block *table = sides == 1 ? report_add_table(report, alone, G_N_ELEMENTS(alone))
                              : report_add_table(report, paired, G_N_ELEMENTS(paired));
    for (guint i = 0; i < all->len; i++) {
        const InstructionCounts *counts = all->pdata[i];
        add_row(table, counts->benchmark, "", counts->per_call, sides);
        for (guint f = 0; counts->functions->len > 1 && f < MIN(counts->functions->len, most_functions); f++) {
            const CountedFunction *function = &g_array_index(counts->functions, CountedFunction, f);
            bool unchanged = sides > 1 && function->per_call[0] == function->per_call[1];
            if (!unchanged || most_functions > FUNCTIONS_IN_BRIEF)
                add_row(table, "", function->name, function->per_call, sides);
        }
    }
    return table;
}

/* One line for each kind of build, which names its benchmarks unless it is the only kind. */
static void add_paths(Report *report, const GPtrArray *all) {
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);
    bool one_kind = true;
    for (guint i = 0; i < all->len; i++) {
        const InstructionCounts *counts = all->pdata[i];
        const char *first = counts->paths[0], *last = counts->paths[counts->side_count - 1];
        g_ptr_array_add(paths, g_str_equal(first, last) ? g_strdup(first)
                                                        : g_strdup_printf("before, %s; after, %s", first, last));
        one_kind &= g_str_equal(paths->pdata[0], paths->pdata[i]);
    }
    for (guint i = 0, first; i < all->len; i++) {
        if (g_ptr_array_find_with_equal_func(paths, paths->pdata[i], g_str_equal, &first) && first < i) continue;
        Block *line = i ? report_continue(report, BLOCK_LINE) : report_add(report, BLOCK_LINE);
        block_say(line, TONE_DOUBT, "Counted");
        for (guint j = i; !one_kind && j < all->len; j++) {
            if (!g_str_equal(paths->pdata[i], paths->pdata[j])) continue;
            block_say(line, TONE_DOUBT, j == i ? " for " : ", ");
            block_quote(line, ((const InstructionCounts *)all->pdata[j])->benchmark);
        }
        block_say(line, TONE_DOUBT, ": %s.", (char *)paths->pdata[i]);
    }
}

static void record_counts(json_object *record, const double *counts, size_t sides) {
    record_figure(record, sides == 1 ? "ir" : "ir_before", counts[0]);
    if (sides == 1) return;
    record_figure(record, "ir_after", counts[1]);
    record_figure(record, "ir_ratio", counts[1] / counts[0]);
}

static void record_benchmark(json_object *list, const InstructionCounts *counts) {
    json_object *record = list_add_named(list, counts->benchmark);
    record_counts(record, counts->per_call, counts->side_count);
    record_text(record, "doubt", counts->doubt);
    json_object *paths = record_list(record, "paths"), *rebuilt = record_list(record, "rebuilt");
    for (size_t side = 0; side < counts->side_count; side++) {
        list_add_text(paths, counts->paths[side]);
        json_object_array_add(rebuilt, json_object_new_boolean(counts->rebuilt[side]));
    }
    json_object *functions = record_list(record, "functions");
    for (guint i = 0; i < counts->functions->len; i++) {
        const CountedFunction *function = &g_array_index(counts->functions, CountedFunction, i);
        record_counts(list_add_named(functions, function->name), function->per_call, counts->side_count);
    }
}

static void add_counts(Report *report, const GPtrArray *counts) {
    json_object *list = record_list(report->data, "instructions");
    if (counts->len == 0) return;
    block_say(report_add(report, BLOCK_HEADING), TONE_PLAIN, "Instructions a call (IR), counted by callgrind");
    Block *brief = add_table(report, counts, FUNCTIONS_IN_BRIEF);
    brief->continues = true;
    Block *whole = add_table(report, counts, G_MAXUINT);
    if (whole->spans->len > brief->spans->len) {
        whole->audience = FOR_PAGE;
        whole->fold = g_strdup("Every function");
    } else {
        g_ptr_array_remove(report->blocks, whole);
    }
    add_paths(report, counts);
    for (guint i = 0; i < counts->len; i++) {
        const InstructionCounts *one = counts->pdata[i];
        record_benchmark(list, one);
        if (!one->doubt) continue;
        Block *line = report_continue(report, BLOCK_LINE);
        block_quote(line, one->benchmark);
        block_say(line, TONE_DOUBT, ": %s", one->doubt);
    }
}

void report_add_instructions(Report *report, const GPtrArray *counts, const GPtrArray *failures) {
    add_counts(report, counts);
    report_add_mishaps(report, failures, "instruction_failures", "Could not count the instructions of ");
}
