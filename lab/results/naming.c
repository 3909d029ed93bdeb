#include "results/naming.h"

#include <string.h>

/* Further axes are still part of the name. */
enum { MOST_AXES = 100 };

static bool has_axis(const GArray *axes, guint count, const char *name) {
    for (guint i = 0; i < count; i++)
        if (g_array_index(axes, Axis, i).name == name) return true;
    return false;
}

void benchmark_add_axis(Benchmark *benchmark, const char *name, const char *value, AxisUse use) {
    Axis axis = {result_intern(name), result_intern(value)};
    guint8 use_byte = (guint8)use;
    g_array_append_val(benchmark->axes, axis);
    g_byte_array_append(benchmark->uses, &use_byte, 1);
}

static char *axis_mark(char *part, AxisStyle style) {
    char *mark = part + strcspn(part, style & AXES_COLON ? "=:<(" : "=<(");
    bool found = (*mark == '=' && style & AXES_EQUALS) || (*mark == ':' && mark[1] != ':');
    return found && mark > part ? mark : NULL;
}

void benchmark_split_name(Benchmark *benchmark, const char *name, AxisStyle style) {
    g_autofree char *parts = g_strdup(name);
    char *rest = parts;
    g_autoptr(GString) family = g_string_new(strsep(&rest, "/"));
    guint numbers = 0;
    for (char *part; (part = strsep(&rest, "/"));) {
        char *mark = axis_mark(part, style), position[16];
        if (mark) {
            *mark = '\0';
            benchmark_add_axis(benchmark, part, mark + 1, AXIS_IMPLIED);
        } else if (style & AXES_NUMBERS && !isnan(number_whole(part))) {
            g_snprintf(position, sizeof position, "arg%u", ++numbers);
            benchmark_add_axis(benchmark, position, part, AXIS_IMPLIED);
        } else {
            g_string_append(g_string_append_c(family, '/'), part);
        }
    }
    benchmark->family = result_intern(family->str);
}

Benchmark *benchmark_new(const char *stem, AxisStyle style) {
    Benchmark *benchmark = g_new(Benchmark, 1);
    *benchmark = (Benchmark){.stem = g_strdup(stem),
                             .axes = g_array_new(FALSE, FALSE, sizeof(Axis)),
                             .uses = g_byte_array_new(),
                             .results = g_ptr_array_new()};
    if (style == AXES_NONE)
        benchmark->family = result_intern(stem);
    else
        benchmark_split_name(benchmark, stem, style);
    return benchmark;
}

void benchmark_free(Benchmark *benchmark) {
    g_free(benchmark->stem);
    g_free(benchmark->name);
    g_array_unref(benchmark->axes);
    g_byte_array_unref(benchmark->uses);
    g_ptr_array_unref(benchmark->results);
    g_free(benchmark->failure);
    g_free(benchmark->skip);
    g_free(benchmark);
}

typedef struct {
    const char *value;
    guint count; /* of the benchmarks that have this value */
} FirstValue;

/* From the name of each AXIS_IF_VARIED to its FirstValue. */
static GHashTable *count_first_values(const GPtrArray *benchmarks, guint *holders) {
    GHashTable *firsts = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    for (guint b = 0; b < benchmarks->len; b++) {
        const Benchmark *benchmark = benchmarks->pdata[b];
        bool holds = false;
        for (guint i = 0; i < benchmark->axes->len; i++) {
            if (benchmark->uses->data[i] != AXIS_IF_VARIED) continue;
            Axis axis = g_array_index(benchmark->axes, Axis, i);
            FirstValue *first = g_hash_table_lookup(firsts, axis.name);
            if (!first)
                g_hash_table_insert(firsts, (char *)axis.name,
                                    first = g_memdup2(&(FirstValue){axis.value, 0}, sizeof *first));
            first->count += first->value == axis.value;
            holds = true;
        }
        *holders += holds;
    }
    return firsts;
}

static GString *name_with_axes(Benchmark *benchmark, GHashTable *firsts, guint holders) {
    GString *name = g_string_new(benchmark->stem);
    guint kept = 0;
    for (guint i = 0; i < benchmark->axes->len; i++) {
        Axis axis = g_array_index(benchmark->axes, Axis, i);
        AxisUse use = benchmark->uses->data[i];
        if (use == AXIS_IF_VARIED && ((FirstValue *)g_hash_table_lookup(firsts, axis.name))->count >= holders) continue;
        if (use != AXIS_IMPLIED) g_string_append_printf(name, "%s%s=%s", name->len ? "/" : "", axis.name, axis.value);
        if (kept < MOST_AXES && !has_axis(benchmark->axes, kept, axis.name))
            g_array_index(benchmark->axes, Axis, kept++) = axis;
    }
    g_array_set_size(benchmark->axes, kept);
    return name->len ? name : g_string_append(name, "unnamed");
}

void benchmarks_settle_names(GPtrArray *benchmarks, Notes *notes) {
    guint holders = 0;
    g_autoptr(GHashTable) firsts = count_first_values(benchmarks, &holders);
    g_autoptr(GHashTable) last_numbers = g_hash_table_new(g_str_hash, g_str_equal);
    bool warned = false;
    for (guint b = 0; b < benchmarks->len; b++) {
        Benchmark *benchmark = benchmarks->pdata[b];
        GString *name = name_with_axes(benchmark, firsts, holders);
        gpointer taken, last;
        if (g_hash_table_lookup_extended(last_numbers, name->str, &taken, &last)) {
            guint number = GPOINTER_TO_UINT(last);
            do g_string_printf(name, "%s #%u", (char *)taken, ++number);
            while (g_hash_table_contains(last_numbers, name->str));
            g_hash_table_insert(last_numbers, taken, GUINT_TO_POINTER(number));
            if (!warned)
                notes_warn(notes, "several benchmarks share a name, such as %s; they are numbered in order",
                           (char *)taken);
            warned = true;
        }
        benchmark->name = g_string_free(name, FALSE);
        g_hash_table_insert(last_numbers, benchmark->name, GUINT_TO_POINTER(1));
    }
}
