/* Google Benchmark's --benchmark_format=json. */
#include "results/formats.h"
#include "results/formats/gbench.h"

static bool recognises(json_object *head, json_object *item) {
    return has_member(item, "real_time") || has_member(item, "run_type") || has_member(item, "error_occurred") ||
           has_member(member(head, "context"), "num_cpus");
}

static void read_counters(Gbench *gbench, json_object *item) {
    static const char *const own[] = {"real_time",
                                      "cpu_time",
                                      "iterations",
                                      "threads",
                                      "repetitions",
                                      "repetition_index",
                                      "per_family_instance_index",
                                      "family_index",
                                      NULL};
    FOR_EACH_MEMBER(pair, item) {
        bool is_number =
            json_object_is_type(pair.val, json_type_double) || json_object_is_type(pair.val, json_type_int);
        if (is_number && !g_strv_contains(own, pair.key))
            gbench_counter(gbench, pair.key, value_number(pair.val), false);
    }
}

static void read_item(Reading *reading, json_object *item) {
    Gbench *gbench = reading->state = reading->state ?: gbench_new(reading);
    const char *name = member_required(reading, item, "name"), *type = member_text(item, "run_type");
    RowKind kind = !type ? ROW_UNLABELLED : g_str_equal(type, "aggregate") ? ROW_AGGREGATE : ROW_REPETITION;
    bool failed = member_is_true(item, "error_occurred");
    if (failed || member_is_true(item, "skipped")) {
        if (kind != ROW_AGGREGATE)
            gbench_unmeasured(gbench, name, failed, member_text(item, failed ? "error_message" : "skip_message"));
        return;
    }
    if (has_member(item, "big_o") || (has_member(item, "rms") && !has_member(item, "real_time"))) return;

    double family = member_number(item, "family_index"), index = member_number(item, "per_family_instance_index");
    double instance = 1 + family * 0x1p24 + index, repetitions = member_number(item, "repetitions");
    gbench_times(gbench, member_text(item, "time_unit") ?: "ns", member_number(item, "real_time"),
                 member_number(item, "cpu_time"));
    read_counters(gbench, item);
    /* Some releases say "repetitions": 0 when the command line set them. */
    double iterations = member_number(item, "iterations");
    gbench_row(gbench, (GbenchRow){name, kind, member_text(item, "aggregate_name"), iterations,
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
