#include "results/formats/gbench.h"

#include <string.h>

typedef struct {
    const char *metric;
    Unit unit;
    double value;
} Figure;

/* A row that might be an aggregate, held until later rows tell. */
typedef struct {
    GbenchRow row;
    GArray *figures;
} Held;

struct Gbench {
    Reading *reading;
    GArray *figures;       /* of the row to come */
    GStringChunk *texts;   /* of the held rows */
    GHashTable *units;     /* from a counter's name to its Unit */
    GHashTable *instances; /* from a name to the last instance that had it */
    Held held[2];
    guint held_count;
    GString *base; /* the benchmark of the last row */
    double instance;
    guint repetitions; /* its rows since it began */
    bool aggregating;
    double aggregate_iterations;
};

static const AxisStyle axis_style = AXES_EQUALS | AXES_COLON | AXES_NUMBERS;

Gbench *gbench_new(Reading *reading) {
    Gbench *gbench = g_new(Gbench, 1);
    *gbench = (Gbench){.reading = reading,
                       .figures = g_array_new(FALSE, FALSE, sizeof(Figure)),
                       .texts = g_string_chunk_new(1 << 10),
                       .units = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       .instances = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
                       .base = g_string_new(NULL)};
    return gbench;
}

void gbench_times(Gbench *gbench, const char *unit_name, double real_time, double cpu_time) {
    Unit unit = g_str_equal(unit_name, "ns") ? NANOSECONDS : unit_parse(unit_name);
    if (unit.kind != UNIT_TIME) reading_fail(gbench->reading, "\"%s\" is not a unit of time", unit_name);
    Figure times[] = {{METRIC_TIME, unit, real_time}, {METRIC_CPU_TIME, unit, cpu_time}};
    if (unit.kind == UNIT_TIME) g_array_prepend_vals(gbench->figures, times, 2);
}

void gbench_counter(Gbench *gbench, const char *name, double value, bool is_rate) {
    static const char *const sizes[] = {"max_bytes_used", "total_allocated_bytes", "net_heap_growth", NULL};
    Unit *unit = g_hash_table_lookup(gbench->units, name);
    if (!unit) {
        unit = g_new(Unit, 1);
        *unit = g_strv_contains(sizes, name) ? BYTES : unit_of_counter(name);
        if (is_rate) unit->direction = BETTER_HIGHER;
        g_hash_table_insert(gbench->units, g_strdup(name), unit);
    }
    const char *metric = g_str_equal(name, METRIC_TIME)       ? "time counter"
                         : g_str_equal(name, METRIC_CPU_TIME) ? "cpu_time counter"
                                                              : name;
    g_array_append_vals(gbench->figures, &(Figure){metric, *unit, value}, 1);
}

static void begin_benchmark(Gbench *gbench, const char *name, size_t size, double instance) {
    g_string_append_len(g_string_truncate(gbench->base, 0), name, (gssize)size);
    name = gbench->base->str;
    const double *last = g_hash_table_lookup(gbench->instances, name);
    if (last && *last != instance)
        reading_open(gbench->reading, name, axis_style);
    else
        reading_select(gbench->reading, name, axis_style);
    if (instance > 0) g_hash_table_insert(gbench->instances, g_strdup(name), g_memdup2(&instance, sizeof instance));
    gbench->repetitions = 0;
    gbench->aggregating = false;
    gbench->instance = instance;
}

static bool is_current(const Gbench *gbench, const char *name, size_t size, double instance) {
    return gbench->reading->current && gbench->base->len == size && !memcmp(gbench->base->str, name, size) &&
           gbench->instance == instance;
}

static void note_clock(const Gbench *gbench, Result *result) {
    if (g_str_equal(result->metric, METRIC_TIME) && strstr(gbench->base->str, "/manual_time"))
        result->clock = TIME_BY_CALLER;
}

static void read_repetition(Gbench *gbench, const GbenchRow *row, const GArray *figures) {
    size_t size = strlen(row->name);
    if (gbench->aggregating || !is_current(gbench, row->name, size, row->instance))
        begin_benchmark(gbench, row->name, size, row->instance);
    for (guint i = 0; i < figures->len; i++) {
        const Figure *figure = &g_array_index(figures, Figure, i);
        Result *result = reading_sample(gbench->reading, figure->metric, figure->unit, figure->value);
        result->mean = result->median = result->deviation = result->count = NAN;
        if (!gbench->repetitions) note_clock(gbench, result);
    }
    gbench->repetitions++;
}

static void read_statistic(Gbench *gbench, const char *statistic, const Figure *figure, double count) {
    Result *result = reading_result(gbench->reading, figure->metric, figure->unit);
    /* Its aggregates do not speak for the repetitions of an earlier run in the same file. */
    if (result->samples->len > gbench->repetitions) return;
    double value = unit_convert(figure->unit, figure->value);
    if (g_str_equal(statistic, "mean")) reading_mean(gbench->reading, figure->metric, figure->unit, figure->value, NAN);
    if (g_str_equal(statistic, "median") && isfinite(value) && !isnan(result->mean)) result->median = value;
    if (g_str_equal(statistic, "stddev")) result->deviation = value;
    if (!result->samples->len && !isnan(count)) result->count = count;
    note_clock(gbench, result);
}

static void read_aggregate(Gbench *gbench, const GbenchRow *row, const GArray *figures, size_t base_size) {
    const char *statistic = row->name + base_size + 1;
    bool restarts = gbench->aggregating && g_str_equal(statistic, "mean");
    if (restarts || !is_current(gbench, row->name, base_size, row->instance)) {
        begin_benchmark(gbench, row->name, base_size, row->instance);
        const Result *time = reading_result(gbench->reading, METRIC_TIME, NANOSECONDS);
        if (g_str_equal(statistic, "mean") && !isnan(time->mean))
            reading_open(gbench->reading, gbench->base->str, axis_style);
    }
    if (!gbench->aggregating) gbench->aggregate_iterations = row->iterations;
    gbench->aggregating = true;
    /* Releases that have a _cv row give the number of repetitions as an aggregate's iterations. */
    double count = isnan(row->repetitions) && g_str_equal(statistic, "cv") ? row->iterations : row->repetitions;
    if (!figures->len) read_statistic(gbench, statistic, &(Figure){METRIC_TIME, NANOSECONDS, NAN}, count);
    for (guint i = 0; i < figures->len; i++)
        read_statistic(gbench, statistic, &g_array_index(figures, Figure, i), count);
}

static void release_held(Gbench *gbench, bool as_aggregates) {
    for (guint i = 0; i < gbench->held_count; i++) {
        Held *held = &gbench->held[i];
        if (as_aggregates)
            read_aggregate(gbench, &held->row, held->figures, strlen(gbench->held[0].row.name) - strlen("_mean"));
        else
            read_repetition(gbench, &held->row, held->figures);
        g_array_unref(held->figures);
    }
    if (gbench->held_count) g_string_chunk_clear(gbench->texts);
    gbench->held_count = 0;
}

static void hold(Gbench *gbench, GbenchRow row) {
    GArray *figures = g_array_copy(gbench->figures);
    for (guint i = 0; i < figures->len; i++) {
        Figure *figure = &g_array_index(figures, Figure, i);
        figure->metric = g_string_chunk_insert(gbench->texts, figure->metric);
    }
    row.name = g_string_chunk_insert(gbench->texts, row.name);
    gbench->held[gbench->held_count++] = (Held){row, figures};
}

static bool has_iterations(const GbenchRow *row, double iterations) {
    return !(row->iterations > 0) || row->iterations == iterations;
}

static bool follows_held_mean(const Gbench *gbench, const GbenchRow *row, const char *suffix) {
    const GbenchRow *mean = &gbench->held[0].row;
    size_t base_size = strlen(mean->name) - strlen("_mean");
    return !strncmp(row->name, mean->name, base_size) && g_str_equal(row->name + base_size, suffix) &&
           has_iterations(row, mean->iterations);
}

static bool extends_current(const Gbench *gbench, const GbenchRow *row) {
    return !strncmp(row->name, gbench->base->str, gbench->base->len) && row->name[gbench->base->len] == '_';
}

/* BM_running_mean can be a benchmark's own name. An aggregate comes with a _stddev of as many iterations. */
static void read_unlabelled(Gbench *gbench, GbenchRow row) {
    if (gbench->held_count == 1 && follows_held_mean(gbench, &row, "_median")) {
        hold(gbench, row);
        return;
    }
    release_held(gbench, gbench->held_count && follows_held_mean(gbench, &row, "_stddev"));
    if (g_str_has_suffix(row.name, "_mean"))
        hold(gbench, row);
    else if (gbench->aggregating && extends_current(gbench, &row) && has_iterations(&row, gbench->aggregate_iterations))
        read_aggregate(gbench, &row, gbench->figures, gbench->base->len);
    else
        read_repetition(gbench, &row, gbench->figures);
}

static void read_labelled_aggregate(Gbench *gbench, const GbenchRow *row) {
    const char *last = strrchr(row->name, '_'), *statistic = row->statistic ?: last ? last + 1 : "";
    if (!g_strv_contains((const char *[]){"mean", "median", "stddev", NULL}, statistic)) return;
    if (last && g_str_equal(last + 1, statistic))
        read_aggregate(gbench, row, gbench->figures, (size_t)(last - row->name));
}

void gbench_row(Gbench *gbench, GbenchRow row) {
    bool is_fit = g_str_has_suffix(row.name, "_BigO") || g_str_has_suffix(row.name, "_RMS");
    if (row.kind != ROW_UNLABELLED) release_held(gbench, false);
    if (row.kind == ROW_REPETITION) read_repetition(gbench, &row, gbench->figures);
    if (row.kind == ROW_AGGREGATE) read_labelled_aggregate(gbench, &row);
    if (row.kind == ROW_UNLABELLED && (!is_fit || row.iterations > 0)) read_unlabelled(gbench, row);
    g_array_set_size(gbench->figures, 0);
}

void gbench_unmeasured(Gbench *gbench, const char *name, bool failed, const char *reason) {
    release_held(gbench, false);
    if (!is_current(gbench, name, strlen(name), gbench->instance)) {
        g_hash_table_remove(gbench->instances, name);
        begin_benchmark(gbench, name, strlen(name), 0);
    }
    (failed ? reading_failed : reading_skipped)(gbench->reading, reason);
}

void gbench_end(Gbench *gbench) {
    release_held(gbench, false);
    g_array_unref(gbench->figures);
    g_string_chunk_free(gbench->texts);
    g_hash_table_unref(gbench->units);
    g_hash_table_unref(gbench->instances);
    g_string_free(gbench->base, TRUE);
    g_free(gbench);
}
