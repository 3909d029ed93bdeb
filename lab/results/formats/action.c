/* github-action-benchmark: the list of name, value and unit that it takes, and the data.js that it keeps. */
#include "results/formats/action.h"

#include "base/dates.h"
#include "results/document.h"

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
    const char *tool = member_text(run, "tool") ?: "";
    FOR_EACH_IN_LONG_LIST(reading, item, member(run, "benches")) read_bench(reading, item, suite, tool);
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

static const char *const long_lists[] = {"benches", NULL};

const JsonFormat action_history = {NULL, recognises_history, NULL, read_history, long_lists};

typedef struct {
    TakePastRun *take;
    void *state;
} Walk;

static void give_run(Reading *whole, json_object *head, json_object *run, const char *suite) {
    g_auto(Reading) reading = reading_new(whole->source, whole->text, (size_t)(whole->end - whole->text));
    json_object *commit = member(run, "commit");
    read_run(&reading, run, suite);
    const char *message = member_text(commit, "message");
    g_autoptr(ResultSet) set = reading_finish(&reading, NULL);
    g_autofree char *subject = message ? g_strndup(message, strcspn(message, "\r\n")) : NULL;
    gint64 date = date_parse(member_text(commit, "timestamp") ?: "");
    if (date == NO_DATE && date_is_sound(member_number(run, "date") / 1000))
        date = (gint64)(member_number(run, "date") / 1000);
    g_autofree char *day = date_text(date);
    const char *hash = member_text(commit, "id") ?: day ?: "unknown";
    const Walk *walk = whole->state;
    if (!set) whole->at = reading.error_at;
    g_autoptr(GError) trouble = NULL;
    if (!set || !walk->take(walk->state, set, &(Commit){hash, subject, date}, member_text(head, "repoUrl"), &trouble))
        reading_fail(whole, "the run of commit \"%.80s\": %s", hash, set ? trouble->message : reading.error);
}

static void give_every_run(Reading *reading, json_object *head) {
    bool first = true;
    FOR_EACH_MEMBER(suite, member(head, "entries")) {
        FOR_EACH_ITEM(run, suite.val) {
            if (!reading->error) give_run(reading, head, run, first ? NULL : suite.key);
        }
        first = false;
    }
}

bool action_read_past(const char *source, const GString *text, TakePastRun *take, void *state, bool *found,
                      GError **error) {
    static const JsonFormat format = {NULL, recognises_history, NULL, give_every_run, long_lists};
    g_auto(Reading) reading = reading_new(source, text->str, text->len);
    reading.state = &(Walk){take, state};
    reading.next = strstr(text->str, "\"entries\"") ? document_find(text->str) : NULL;
    *found = reading.next && document_read(&reading, (const JsonFormat *[]){&format, NULL});
    return !*found || reading_check(&reading, error);
}
