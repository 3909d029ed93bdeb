#include "compare/parse.h"

#include "compare/unpaired.h"
#include "results/document.h"
#include "results/own.h"

#include <string.h>

enum { LARGEST_TEXT = 256 << 20 };

/* Sets `choice` to the one below `count` that `name_of` spells as the member does. A missing member leaves it. */
#define READ_CHOICE(reading, item, key, choice, count, name_of)                                                        \
    do {                                                                                                               \
        int found = 0;                                                                                                 \
        while (found < (count) && !member_is(item, key, name_of(found))) found++;                                      \
        if (found < (count))                                                                                           \
            (choice) = found;                                                                                          \
        else if (member(item, key))                                                                                    \
            reading_fail(reading, "\"%s\" cannot be \"%.80s\"", key, value_text(member(item, key)));                   \
    } while (0)

static double read_figure(Reading *reading, json_object *item, const char *key) {
    double figure = member_number(item, key);
    if (member(item, key) && !isfinite(figure))
        reading_fail(reading, "\"%s\" is %.80s, which is not a finite number", key, value_text(member(item, key)));
    return figure;
}

static Ratio read_ratio(Reading *reading, json_object *item, const Change *change) {
    Ratio ratio = {read_figure(reading, item, "ratio"), read_figure(reading, item, "ratio_low"),
                   read_figure(reading, item, "ratio_high")};
    if (ratio.low > ratio.estimate || ratio.estimate > ratio.high)
        reading_fail(reading, "the ratio of %.200s lies outside its interval", change->name);
    /* JSON has no infinity. */
    if (isnan(ratio.estimate) && change->before == 0 && isfinite(change->after)) {
        ratio.estimate = ratio_of_values(change->before, change->after);
        if (change->moved) ratio.low = ratio.estimate;
    }
    if (!isnan(ratio.low) && isnan(ratio.high)) ratio.high = ratio.low == -INFINITY ? -INFINITY : INFINITY;
    return ratio;
}

static GArray *read_samples(Reading *reading, json_object *item, const char *key) {
    if (!list_size(member(item, key))) return NULL;
    GArray *samples = g_array_new(FALSE, FALSE, sizeof(double));
    FOR_EACH_ITEM(value, member(item, key)) {
        double sample = value_number(value);
        if (isfinite(sample))
            g_array_append_val(samples, sample);
        else if (value)
            reading_fail(reading, "\"%s\" holds %.80s, which is not a finite number", key, value_text(value));
    }
    return samples;
}

/* A file from before "axes" was written has them in its names. */
static Change *add_change(Reading *reading, json_object *item) {
    Change *change = comparison_add(reading->state, member_required(reading, item, "name"), (Ratio){NAN, NAN, NAN});
    change->metric = result_intern(member_text(item, "metric") ?: METRIC_TIME);
    change->unit = result_intern(member_text(item, "unit") ?: "");
    if (member_text(item, "family")) change->family = result_intern(member_text(item, "family"));
    if (member(item, "axes")) g_array_set_size(change->axes, 0);
    FOR_EACH_MEMBER(pair, member(item, "axes"))
    g_array_append_vals(change->axes, &(Axis){result_intern(pair.key), result_intern(value_text(pair.val))}, 1);
    return change;
}

static void read_words(Reading *reading, json_object *item, Change *change) {
    member_required(reading, item, "verdict");
    READ_CHOICE(reading, item, "verdict", change->verdict, VERDICT_COUNT, verdict_name);
    READ_CHOICE(reading, item, "output", change->output, OUTPUT_UNCHECKED + 1, output_match_name);
    READ_CHOICE(reading, item, "clock", change->clock, CLOCK_COUNT, clock_name);
    READ_CHOICE(reading, item, "basis", change->basis, BASIS_COUNT, basis_name);
    READ_CHOICE(reading, item, "role", change->role, ROLE_COUNT, role_name);
    change->direction = change->role == ROLE_NEUTRAL || has_member(item, "better")
                            ? BETTER_UNKNOWN
                            : unit_parse_other(change->unit).direction;
    READ_CHOICE(reading, item, "better", change->direction, BETTER_UNKNOWN, direction_name);
    change->moved = verdict_is_change(change->verdict) || member_is_true(item, "moved");
    const char *detail = member_text(item, "detail");
    change->output_detail = g_strdup(detail || change->output != OUTPUT_DIFFERENT ? detail : "");
}

static void read_item(Reading *reading, json_object *item) {
    Change *change = add_change(reading, item);
    read_words(reading, item, change);
    change->before = read_figure(reading, item, "before");
    change->after = read_figure(reading, item, "after");
    change->ratio = read_ratio(reading, item, change);
    double restarts = read_figure(reading, item, "restarts");
    change->samples = restarts >= 0 && restarts <= G_MAXINT ? (size_t)restarts : 0;
    change->before_samples = read_samples(reading, item, "before_samples");
    change->after_samples = read_samples(reading, item, "after_samples");
}

static void read_names(json_object *list, GPtrArray *names) {
    FOR_EACH_ITEM(name, list) g_ptr_array_add(names, g_strdup(value_text(name)));
}

static void read_remarks(Reading *reading, json_object *list, GPtrArray *remarks) {
    FOR_EACH_ITEM(item, list) {
        notes_remark(remarks, own_remark_name(reading, item),
                     member_text(item, "reason") ?: "the file gives no reason");
    }
}

static void read_side(json_object *record, const char *label, Context *context) {
    own_read_context(record, context);
    if (!context->facts[FACT_LABEL]) context_set(context, FACT_LABEL, label);
}

static void read_head(Reading *reading, json_object *head) {
    Comparison *comparison = reading->state;
    Notes *notes = &comparison->notes;
    own_check_version(reading, head);
    if (!json_object_is_type(member(head, "comparisons"), json_type_array))
        reading_fail(reading, "\"comparisons\" is not a list");
    read_side(member(head, "a"), "A", &comparison->before);
    read_side(member(head, "b"), "B", &comparison->after);
    if (member(head, "threshold")) comparison->threshold = read_figure(reading, head, "threshold");
    if (comparison->threshold < 0) reading_fail(reading, "\"threshold\" is below 0");
    READ_CHOICE(reading, head, "rule", comparison->rule, RULE_COUNT, rule_name);
    read_names(member(head, "added"), comparison->added);
    read_names(member(head, "removed"), comparison->removed);
    read_remarks(reading, member(head, "failures"), notes->failed);
    double old_failures = member_number(head, "old_failures");
    if (old_failures > 0) comparison->old_failures = (guint)fmin(old_failures, notes->failed->len);
    read_remarks(reading, member(head, "failed"), notes->failed);
    read_remarks(reading, member(head, "skipped"), notes->skipped);
    own_read_notes(reading, head, notes);
}

static bool recognises(json_object *head, json_object *item) {
    return has_member(head, "lanelab") ? item || has_member(head, "comparisons") : has_member(item, "verdict");
}

bool parse_comparisons(const char *source, const GString *text, Merger *merger, GError **error) {
    static const JsonFormat format = {"comparisons", recognises, read_item, read_head, NULL};
    if (!strstr(text->str, "\"comparisons\"")) return true;
    for (const char *start = document_find(text->str); start;) {
        g_autoptr(Comparison) comparison = comparison_new(USUAL_THRESHOLD);
        g_auto(Reading) reading = reading_new(source, text->str, text->len);
        reading.next = start;
        reading.state = comparison;
        if (text->len > LARGEST_TEXT)
            return lab_fail(error, "%s: over 256 MiB, which is more than lanelab reads of a comparison", source);
        if (document_read(&reading, (const JsonFormat *[]){&format, NULL}) &&
            !(reading_check(&reading, error) && merger_add(merger, g_steal_pointer(&comparison), source, error)))
            return false;
        start = document_find(reading.next);
    }
    return true;
}
