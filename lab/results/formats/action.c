/* github-action-benchmark: the list of name, value and unit that it takes, and the data.js that it keeps. */
#include "results/formats.h"

#include <string.h>

static bool recognises_list(json_object *head G_GNUC_UNUSED, json_object *item) {
    return has_member(item, "name") && has_member(item, "value");
}

/* 3, "± 3", "±1.5%" and "+/- 3" are margins. pytest's is "stddev: 1e-8", in seconds, beside a rate. */
static void read_range(Result *result, json_object *item, Unit unit, double value) {
    const char *range = member(item, "range") ? value_text(member(item, "range")) : "";
    const char *digits = range + strcspn(range, G_CSET_DIGITS "."), *extra = member_text(item, "extra") ?: "", *rest;
    Numeral numeral = numeral_read(digits);
    double amount = numeral.ambiguous == ',' ? NAN : numeral.value;
    Unit own_unit = unit_parse(numeral.rest);
    if (*numeral.rest == '%') {
        result->noise = amount / 100;
    } else if (g_str_has_prefix(range, "stddev") && !*numeral.rest) {
        result->deviation = amount * (unit.kind == UNIT_OPERATION_RATE ? SECONDS.scale : unit.scale);
        const char *rounds = strstr(extra, "rounds: ");
        if (rounds) result->count = number_read(rounds + strlen("rounds: "), &rest);
    } else if (!*numeral.rest) {
        result->noise = amount / fabs(value);
    } else if (own_unit.kind == unit.kind) {
        result->noise = amount * own_unit.scale / fabs(value * unit.scale);
    }
}

static void read_bench(Reading *reading, json_object *item, const char *suite, const char *tool) {
    g_autofree char *name = g_strconcat(suite ?: "", suite ? "/" : "", member_required(reading, item, "name"), NULL);
    Unit unit = unit_parse(member_text(item, "unit") ?: "");
    const char *metric = unit_metric(unit);
    if (!g_str_equal(metric, METRIC_TIME) && g_str_has_prefix(tool, "custom"))
        unit.direction = g_str_equal(tool, "customBiggerIsBetter") ? BETTER_HIGHER : BETTER_LOWER;
    reading_select(reading, name, AXES_EQUALS | AXES_NUMBERS);
    double value = member_figure(reading, item, "value");
    Result *result = reading_sample(reading, metric, unit, value);
    result->noise = result->deviation = result->count = NAN;
    if (result->samples->len == 1) read_range(result, item, unit, value);
}

static void read_item(Reading *reading, json_object *item) { read_bench(reading, item, NULL, ""); }

const JsonFormat action_json = {"", recognises_list, read_item, NULL, NULL};

static bool recognises_history(json_object *head, json_object *item G_GNUC_UNUSED) {
    return json_object_is_type(member(head, "entries"), json_type_object) &&
           (has_member(head, "lastUpdate") || has_member(head, "repoUrl"));
}

/* One run of one suite, with its commit. */
static void read_run(Reading *reading, json_object *run, const char *suite) {
    FOR_EACH_ITEM(item, member(run, "benches")) read_bench(reading, item, suite, member_text(run, "tool") ?: "");
    Context *context = &reading->set->context;
    if (!context->facts[FACT_COMMIT]) context_set(context, FACT_COMMIT, member_text(member(run, "commit"), "id"));
}

/* The first suite keeps its bare names, so that they match a fresh run's, and do not change when a suite is added. */
static void read_history(Reading *reading, json_object *head) {
    bool first = true;
    FOR_EACH_MEMBER(suite, member(head, "entries")) {
        json_object *newest = NULL;
        FOR_EACH_ITEM(run, suite.val)
        if (!(member_number(run, "date") < member_number(newest, "date"))) newest = run;
        read_run(reading, newest, first ? NULL : suite.key);
        first = false;
    }
}

const JsonFormat action_history = {NULL, recognises_history, NULL, read_history, NULL};
