#include "report/profile_records.h"

#include "profile/counters.h"
#include "profile/ranking.h"
#include "results/records.h"

static const char *sampler_name(Sampler sampler) { return sampler == SAMPLER_PERF ? "perf" : "timer"; }

const char *const *profile_row_keys(size_t side_count) {
    static const char *const alone[] = {"name", "function", "time", "total", "through", "status", "detail", NULL};
    static const char *const paired[] = {"name",         "function",    "before",  "after",  "change", "margin",
                                         "total_before", "total_after", "through", "status", "detail", NULL};
    return side_count > 1 ? paired : alone;
}

static void record_side(json_object *record, const Profile *profile) {
    record_figure(record, "time", profile->ns_per_call);
    record_figure(record, "wall_time", profile->wall_ns_per_call);
    record_figure(record, "samples", profile->samples);
    record_figure(record, "time_error", profile->time_error);
    record_figure(record, "walks", profile->walks);
    json_object *counters = record_object(record, "counters"), *stacks = record_list(record, "stacks");
    for (Counter counter = 0; counter < COUNTER_COUNT; counter++)
        record_figure(counters, counter_name(counter), profile->counters[counter]);
    for (guint i = 0; i < profile->stacks->len; i++) {
        const ProfileStack *stack = profile->stacks->pdata[i];
        json_object *item = list_add_record(stacks), *frames = record_list(item, "frames");
        g_autofree char *kinds = g_strnfill(stack->frames->len, 'c');
        for (guint k = 0; k < stack->frames->len; k++) {
            ProfileFrame frame = g_array_index(stack->frames, ProfileFrame, k);
            list_add_text(frames, frame.name);
            if (frame.inlined) kinds[k] = frame.from_system ? 's' : 'i';
        }
        record_text(item, "kinds", kinds);
        record_figure(item, "samples", stack->samples);
    }
}

static void record_function(json_object *record, const HotFunction *hot, size_t side_count) {
    record_figure(record, side_count > 1 ? "before" : "time", hot->own.ns[0]);
    if (side_count > 1) {
        record_figure(record, "after", hot->own.ns[1]);
        record_figure(record, "change", portion_change(&hot->own));
        record_figure(record, "margin", hot->margin);
        record_flag(record, "changed", hot->has_changed);
    }
    record_figure(record, side_count > 1 ? "total_before" : "total", hot->with_callees.ns[0]);
    if (side_count > 1) record_figure(record, "total_after", hot->with_callees.ns[1]);
    record_flag(record, "inlined", hot->inlined);
    record_text(record, "through", hot->through);
}

void record_profiles(json_object *record, Profile *const *profiles, size_t side_count, const GArray *ranking,
                     json_object *rows) {
    record_text(record, "sampler", sampler_name(profiles[0]->sampler));
    record_text(record, "unit", "ns");
    json_object *functions = record_list(record, "functions");
    for (guint i = 0; i < ranking->len; i++) {
        const HotFunction *hot = &g_array_index(ranking, HotFunction, i);
        record_function(list_add_named(functions, hot->name), hot, side_count);
        if (!rows) continue;
        json_object *row = list_add_named(rows, profiles[0]->benchmark);
        record_text(row, "function", hot->name);
        record_function(row, hot, side_count);
    }
    for (size_t side = 0; side < side_count; side++)
        record_side(record_object(record, side ? "b" : "a"), profiles[side]);
}
