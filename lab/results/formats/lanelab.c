/* What `lanelab run`, `lanelab show` and a benchmark program write. */
#include "results/formats.h"
#include "results/own.h"

static bool recognises(json_object *head, json_object *item) {
    return has_member(head, "lanelab") ||
           (has_member(item, "name") && has_member(item, "unit") &&
            (has_member(item, "mean") || has_member(item, "median") || has_member(item, "samples")));
}

static void select_benchmark(Reading *reading, json_object *item) {
    json_object *axes = member(item, "axes");
    if (!reading_select(reading, member_required(reading, item, "name"), axes ? AXES_NONE : AXES_EQUALS)) return;
    FOR_EACH_MEMBER(axis, axes) reading_axis(reading, axis.key, value_text(axis.val), AXIS_IMPLIED);
    if (member_text(item, "family")) reading_family(reading, member_text(item, "family"));
}

static void read_labels(Reading *reading, json_object *item, Result *result) {
    for (Clock clock = 0; clock < CLOCK_COUNT; clock++)
        if (member_is(item, "clock", clock_name(clock))) result->clock = clock;
    if (has_member(item, "better"))
        result->direction = member_is(item, "better", direction_name(BETTER_LOWER))    ? BETTER_LOWER
                            : member_is(item, "better", direction_name(BETTER_HIGHER)) ? BETTER_HIGHER
                                                                                       : BETTER_UNKNOWN;
    if (member_is(item, "sample", sample_kind_name(SAMPLE_RESTART))) result->sample_kind = SAMPLE_RESTART;
    if (has_member(item, "sample")) reading->state = result;
}

static void read_item(Reading *reading, json_object *item) {
    select_benchmark(reading, item);
    const char *metric = member_text(item, "metric") ?: METRIC_TIME, *unit_name = member_text(item, "unit") ?: "";
    Unit unit = g_str_equal(metric, METRIC_TIME) ? unit_parse(unit_name) : unit_parse_other(unit_name);
    Result *result = reading_result(reading, metric, unit);
    if (result->samples->len || !isnan(result_value(result)))
        reading_fail(reading, "%s has a second entry for its %s", member_text(item, "name"), metric);

    list_read_samples(reading, member(item, "samples"), metric, unit);
    double mean = member_number(item, "mean"), median = member_number(item, "median");
    if (!isnan(median)) result->median = reading_mean(reading, metric, unit, median, NAN)->mean;
    result->mean = NAN;
    if (!isnan(mean) || (isnan(median) && !result->samples->len))
        reading_mean(reading, metric, unit, mean, member_number(item, "deviation"));
    else
        result->deviation = unit.scale * member_number(item, "deviation");
    result->count = member_number(item, "count");
    result->noise = member_number(item, "noise");
    result->items_per_second = member_number(item, "items_per_second");
    result->bytes_per_second = member_number(item, "bytes_per_second");
    result->copy_share = member_number(item, "copy_share");
    read_labels(reading, item, result);
}

static void read_remarks(Reading *reading, json_object *list, void (*remark)(Reading *, const char *)) {
    FOR_EACH_ITEM(item, list) {
        reading_select(reading, own_remark_name(reading, item), AXES_NONE);
        remark(reading, member_text(item, "reason"));
    }
}

static void read_head(Reading *reading, json_object *head) {
    own_check_version(reading, head);
    ResultSet *set = reading->set;
    if (has_member(head, "comparisons")) return;
    json_object *context = member(head, "context");
    own_read_context(context, &set->context);
    bool said_by_each = reading->state;
    if (!said_by_each && member_is(context, "sample", sample_kind_name(SAMPLE_RESTART)))
        for (guint i = 0; i < set->results->len; i++) ((Result *)set->results->pdata[i])->sample_kind = SAMPLE_RESTART;

    read_remarks(reading, member(head, "failures"), reading_failed);
    read_remarks(reading, member(head, "failed"), reading_failed);
    read_remarks(reading, member(head, "skipped"), reading_skipped);
    own_read_notes(reading, head, &set->notes);
}

const JsonFormat lanelab_json = {"results", recognises, read_item, read_head, LONG_LISTS("samples")};
