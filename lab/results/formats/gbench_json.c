/* Google Benchmark's --benchmark_format=json. */
#include "results/formats.h"
#include "results/formats/gbench.h"

static bool recognises(json_object *head, json_object *item) {
    return has_member(item, "real_time") || has_member(item, "run_type") || has_member(item, "error_occurred") ||
           has_member(member(head, "context"), "num_cpus");
}

/* In the order that it writes them. Any other number is a counter. */
typedef enum {
    NAME,
    FAMILY,
    INSTANCE,
    RUN_NAME,
    RUN_TYPE,
    REPETITIONS,
    REPETITION,
    THREADS,
    ITERATIONS,
    REAL_TIME,
    CPU_TIME,
    TIME_UNIT,
    OWN_COUNT
} Own;

static const char *const own_keys[OWN_COUNT] = {"name",
                                                "family_index",
                                                "per_family_instance_index",
                                                "run_name",
                                                "run_type",
                                                "repetitions",
                                                "repetition_index",
                                                "threads",
                                                "iterations",
                                                "real_time",
                                                "cpu_time",
                                                "time_unit"};

/* OWN_COUNT for another key. */
static Own own_named(const char *key, Own likeliest) {
    for (Own turn = 0; turn < OWN_COUNT; turn++)
        if (g_str_equal(key, own_keys[(likeliest + turn) % OWN_COUNT])) return (likeliest + turn) % OWN_COUNT;
    return OWN_COUNT;
}

static bool is_own(json_object *const own[OWN_COUNT], const json_object *value) {
    Own found = 0;
    while (found < OWN_COUNT && own[found] != value) found++;
    return found < OWN_COUNT;
}

static bool is_number(json_object *value) {
    return json_object_is_type(value, json_type_double) || json_object_is_type(value, json_type_int);
}

static bool is_measured(Reading *reading, json_object *item, const char *name, RowKind kind) {
    bool failed = member_is_true(item, "error_occurred");
    if (!failed && !member_is_true(item, "skipped"))
        return !has_member(item, "big_o") && (!has_member(item, "rms") || has_member(item, "real_time"));
    if (kind != ROW_AGGREGATE)
        gbench_unmeasured(reading->state, name, failed, member_text(item, failed ? "error_message" : "skip_message"));
    return false;
}

/* There is an item for each repetition, so its members are sorted in one pass and not looked up. */
static void read_item(Reading *reading, json_object *item) {
    Gbench *gbench = reading->state = reading->state ?: gbench_new(reading);
    json_object *own[OWN_COUNT + 1] = {0};
    bool has_others = false;
    Own next = NAME;
    FOR_EACH_MEMBER(pair, item) {
        Own found = own_named(pair.key, next);
        own[found] = pair.val;
        has_others |= found == OWN_COUNT;
        if (found < OWN_COUNT) next = found + 1;
    }
    const char *name = value_string(own[NAME]) ?: member_required(reading, item, "name"),
               *type = value_string(own[RUN_TYPE]);
    RowKind kind = !type ? ROW_UNLABELLED : g_str_equal(type, "aggregate") ? ROW_AGGREGATE : ROW_REPETITION;
    if (has_others && !is_measured(reading, item, name, kind)) return;

    gbench_times(gbench, value_string(own[TIME_UNIT]) ?: "ns", value_number(own[REAL_TIME]),
                 value_number(own[CPU_TIME]));
    FOR_EACH_MEMBER(pair, has_others ? item : NULL)
    if (is_number(pair.val) && !is_own(own, pair.val)) gbench_counter(gbench, pair.key, value_number(pair.val), false);
    double instance = 1 + value_number(own[FAMILY]) * 0x1p24 + value_number(own[INSTANCE]);
    /* Some releases say "repetitions": 0 when the command line set them. */
    double iterations = value_number(own[ITERATIONS]), repetitions = value_number(own[REPETITIONS]);
    gbench_row(gbench, (GbenchRow){name, kind, has_others ? member_text(item, "aggregate_name") : NULL, iterations,
                                   repetitions == 0 ? iterations : repetitions, instance > 0 ? instance : 0});
}

static void read_head(Reading *reading, json_object *head) {
    if (reading->state) gbench_end(reading->state);
    json_object *context = member(head, "context");
    gbench_processors(reading, member_number(context, "num_cpus"), member_text(context, "host_name"));
    FOR_EACH_ITEM(cache, member(context, "caches"))
    gbench_cache(reading, member_number(cache, "level"), member_number(cache, "size") / 1024);
    gbench_doubts(reading, member_is_true(context, "cpu_scaling_enabled"),
                  member_is(context, "library_build_type", "debug"));
}

const JsonFormat gbench_json = {"benchmarks", recognises, read_item, read_head, NULL};
