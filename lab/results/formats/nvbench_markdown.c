/* The tables that nvbench prints: axes, then Samples, then the figures. */
#include "results/formats.h"
#include "results/table.h"

#include <string.h>

/* From the log and the headings above a table. */
typedef struct {
    char *benchmark, *device;
    GHashTable *states; /* from a benchmark's name to the last of its states in the log, "Device=0 N=2^6" */
    const char *running;
} Section;

static int first_figure(const Table *table) {
    int time = table_column(table, "CPU Time|GPU Time|Batch GPU");
    return time > 0 && g_str_equal(table_heading(table, time - 1), "Samples") ? time - 1 : -1;
}

static bool is_header(const Table *row) { return first_figure(row) >= 0; }

static bool recognises(const char *line) { return strstr(line, "Samples") && table_starts(line, is_header); }

static Result *read_time(Reading *reading, Table *table, int column, const char *metric, double count) {
    const char *unit_name, *percent;
    double value = table_number(table, column, &unit_name);
    Unit unit = isnan(value) ? NANOSECONDS : unit_parse(unit_name);
    if (unit.kind != UNIT_TIME) table_fail(table, column, "which is not a time");
    bool has_noise =
        g_str_equal(table_heading(table, column + 1), "Noise") && g_ascii_isdigit(*table_cell(table, column + 1));
    double noise = has_noise ? table_number(table, column + 1, &percent) / 100 : NAN;
    Result *result = reading_mean(reading, metric, unit, value, noise * value);
    result->count = count;
    return result;
}

static void read_other_figure(Reading *reading, Table *table, int column) {
    static const char prefixes[] = "KMGT";
    const char *heading = table_heading(table, column), *rest;
    if (!g_ascii_isdigit(*table_cell(table, column))) return;
    double value = table_number(table, column, &rest);
    Unit unit = unit_parse(rest);
    if (g_str_equal(heading, "Elem/s")) {
        const char *prefix = *rest ? strchr(prefixes, *rest == 'b' ? 'G' : g_ascii_toupper(*rest)) : NULL;
        double scale = prefix ? pow(1000, (double)(prefix - prefixes + 1)) : 1;
        reading_mean(reading, METRIC_ITEM_RATE, PER_SECOND, value * scale, NAN);
    } else if (g_str_equal(heading, "GlobalMem BW") && unit.kind == UNIT_BYTE_RATE) {
        reading_mean(reading, METRIC_BYTE_RATE, unit, value, NAN);
    } else if (!g_strv_contains((const char *[]){"Noise", "BWUtil", "BWPeak", "Batch", NULL}, heading)) {
        reading_mean(reading, heading, unit, value, NAN);
    }
}

/* Columns that a benchmark adds, such as its memory, stand among the axes. The log tells them apart, if it is there. */
static bool is_axis(const Table *table, const Section *section, int column) {
    const char *heading = table_heading(table, column);
    const char *state = section->benchmark ? g_hash_table_lookup(section->states, section->benchmark) : NULL;
    g_autofree char *setting = g_strconcat(heading, "=", NULL);
    if (state) return strstr(state, setting);
    const char *cell = table_cell(table, column), *point = strchr(cell, '.');
    return *heading != '(' && !(point && g_str_has_suffix(cell, "B") && strchr(point, ' ') == point + 4);
}

static void read_row(Reading *reading, Table *table, const Section *section) {
    int first = first_figure(table);
    reading_open(reading, section->benchmark ?: "", AXES_NONE);
    if (section->device) reading_axis(reading, "Device", section->device, AXIS_NAMED);
    for (int column = 0; column < first; column++) {
        /* A power of two reads "2^16 = 65536". */
        const char *cell = table_cell(table, column);
        g_autofree char *value = g_strndup(cell, g_str_has_prefix(cell, "2^") ? strcspn(cell, " ") : strlen(cell));
        if (is_axis(table, section, column))
            reading_axis(reading, table_heading(table, column), value, AXIS_NAMED);
        else if (g_str_has_suffix(cell, "B"))
            read_other_figure(reading, table, column);
    }
    int main_time = table_column(table, "GPU Time|CPU Time|Batch GPU");
    const char *times;
    double count = table_number(table, first, &times);
    if (table_lacks_figure(table, main_time)) {
        reading_skipped(reading, "its row has no time");
        return;
    }
    read_time(reading, table, main_time, METRIC_TIME, count)->clock =
        table_column(table, "CPU Time") == main_time ? TIME_BY_WALL : TIME_BY_CALLER;
    for (int column = first + 1; column < table_filled(table); column++) {
        const char *heading = table_heading(table, column);
        if (column == main_time || g_str_equal(heading, "Samples")) continue;
        if (g_str_equal(heading, "CPU Time"))
            read_time(reading, table, column, METRIC_CPU_TIME, count)->clock = TIME_BY_WALL;
        else if (g_str_equal(heading, "Batch GPU"))
            read_time(reading, table, column, "batch_time", NAN)->clock = TIME_BY_CALLER;
        else
            read_other_figure(reading, table, column);
    }
}

/* "## name" starts a benchmark, and "### [0] NVIDIA H100" its table for a device. */
static void read_heading(Reading *reading, Section *section, const char *line) {
    const char *close = strchr(line, ']');
    if (g_str_has_prefix(line, "### [") && close) {
        g_free(section->device);
        section->device = g_strndup(line + 5, (size_t)(close - line - 5));
        if (!reading->set->context.facts[FACT_CPU])
            context_set(&reading->set->context, FACT_CPU, close + 1 + strspn(close + 1, " "));
    } else if (g_str_has_prefix(line, "## ") && line[3] != '[') {
        g_free(section->benchmark);
        section->benchmark = g_strdup(line + 3);
    }
}

/* "Run:  [1/9] name [Device=0 N=2^6]", and then perhaps "Fail: why". Tables leave out what failed or was skipped. */
static void read_log(Reading *reading, Section *section, char *line) {
    char *state = g_str_has_prefix(line, "Run: ") && g_str_has_suffix(line, "]") ? g_strrstr(line, " [Device=") : NULL;
    if (state && state > line + strlen("Run:")) {
        line[strlen(line) - 1] = '\0';
        *state = '\0';
        const char *name = g_strchug(line + strlen("Run:")), *count_end = *name == '[' ? strstr(name, "] ") : NULL;
        section->running = result_intern(count_end ? count_end + 2 : name);
        g_hash_table_insert(section->states, (char *)section->running, g_strdup(state + 2));
    }
    bool failed = g_str_has_prefix(line, "Fail: ");
    if (!section->running || (!failed && !g_str_has_prefix(line, "Skip: "))) return;
    reading_open(reading, section->running, AXES_NONE);
    g_autofree char *settings = g_strdup(g_hash_table_lookup(section->states, section->running));
    for (char *rest = settings, *name; rest && (name = strsep(&rest, "=")) && rest;)
        reading_axis(reading, name, strsep(&rest, " "), AXIS_NAMED);
    (failed ? reading_failed : reading_skipped)(reading, line + strlen("Fail: "));
    section->running = NULL;
}

static void read_text(Reading *reading) {
    g_autoptr(GHashTable) states = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    Section section = {.states = states};
    for (char *line; (line = reading_line(reading));) {
        read_heading(reading, &section, line);
        g_autoptr(Table) table = strstr(line, "Samples") ? table_open(reading, is_header) : NULL;
        if (!table) {
            read_log(reading, &section, line);
            continue;
        }
        for (int column = first_figure(table); column < table_width(table); column++)
            table_expect_figures(table, column);
        while (table_next_row(table)) read_row(reading, table, &section);
    }
    g_free(section.benchmark);
    g_free(section.device);
}

const TextFormat nvbench_markdown = {recognises, read_text};
