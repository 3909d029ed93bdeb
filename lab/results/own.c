#include "results/own.h"

#include "results/shards.h"

void own_check_version(Reading *reading, json_object *head) {
    if (!(member_number(head, "lanelab") > RESULTS_VERSION)) return;
    g_clear_pointer(&reading->error, g_free);
    reading_fail(reading, "version %s of lanelab's format needs a newer lanelab", value_text(member(head, "lanelab")));
}

void own_read_context(json_object *record, Context *context) {
    for (Fact fact = 0; fact < FACT_COUNT; fact++) context_set(context, fact, member_text(record, fact_name(fact)));
}

const char *own_remark_name(Reading *reading, json_object *item) {
    return value_string(item) ?: member_required(reading, item, "name");
}

static bool read_shard(Reading *reading, json_object *item, Notes *notes) {
    double index = member_number(item, "index"), count = member_number(item, "count");
    if (!(index >= 1 && index <= count && count <= MOST_SHARDS) || index != floor(index) || count != floor(count))
        return reading_fail(reading, "a shard's \"index\" must be from 1 to its \"count\", which is at most %d",
                            MOST_SHARDS);
    g_autoptr(GPtrArray) benchmarks = g_ptr_array_new();
    FOR_EACH_ITEM(name, member(item, "benchmarks"))
    g_ptr_array_add(benchmarks, (char *)result_intern(value_text(name)));
    notes_add_shard(notes, &(Shard){.index = (guint)index,
                                    .count = (guint)count,
                                    .suite = result_intern(member_text(item, "suite")),
                                    .node = result_intern(member_text(item, "node")),
                                    .cpu = result_intern(member_text(item, "cpu")),
                                    .source = result_intern(reading->source),
                                    .seconds = member_number(item, "seconds"),
                                    .benchmarks = benchmarks});
    return true;
}

void own_read_notes(Reading *reading, json_object *head, Notes *notes) {
    FOR_EACH_ITEM(warning, member(head, "warnings")) notes_warn(notes, "%s", value_text(warning));
    notes->seconds = member_number(head, "seconds");
    FOR_EACH_ITEM(item, member(head, "shards"))
    if (!read_shard(reading, item, notes)) return;
}
