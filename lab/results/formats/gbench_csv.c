/* Google Benchmark's --benchmark_format=csv. */
#include "results/formats.h"
#include "results/formats/gbench.h"
#include "results/table.h"

#include <string.h>

typedef struct {
    int name, iterations, real_time, cpu_time, unit, label, failed, message;
} Columns;

static Columns columns_of(const Table *table) {
    return (Columns){table_column(table, "name"),           table_column(table, "iterations"),
                     table_column(table, "real_time"),      table_column(table, "cpu_time"),
                     table_column(table, "time_unit"),      table_column(table, "label"),
                     table_column(table, "error_occurred"), table_column(table, "error_message")};
}

static bool is_header(const Table *row) {
    Columns at = columns_of(row);
    return at.name >= 0 && at.iterations >= 0 && at.real_time >= 0 && at.cpu_time >= 0;
}

static bool recognises(const char *line) { return strcasestr(line, "real_time") && table_starts(line, is_header); }

static bool is_counter(const Table *table, const Columns *at, int column) {
    bool in_place = column > MAX(at->cpu_time, at->unit) || at->name > at->real_time;
    return in_place && column != at->cpu_time && column != at->unit && column != at->label && column != at->failed &&
           column != at->message && column != at->name && column != at->iterations && column != at->real_time &&
           *table_heading(table, column);
}

/* The flag is "true" for an error and "false" for a skip, and a short row can have it under another heading. */
static bool read_unmeasured(Gbench *gbench, const Table *table, const Columns *at) {
    bool timed = *table_cell(table, at->real_time);
    for (int column = timed ? at->failed : 0; column < (timed ? at->failed + 1 : table_filled(table)); column++) {
        bool failed = !g_ascii_strcasecmp(table_cell(table, column), "true");
        if (!failed && (timed || g_ascii_strcasecmp(table_cell(table, column), "false"))) continue;
        gbench_unmeasured(gbench, table_cell(table, at->name), failed,
                          table_cell(table, column == at->failed ? at->message : column + 1));
        return true;
    }
    return false;
}

static void read_row(Gbench *gbench, Table *table, const Columns *at) {
    const char *name = table_cell(table, at->name), *unit = at->unit < 0 ? "ns" : table_cell(table, at->unit);
    bool is_fit = g_str_has_suffix(name, "_BigO") || g_str_has_suffix(name, "_RMS");
    bool is_log = g_str_has_prefix(name, "Load Average:") || g_str_has_prefix(name, "***WARNING***");
    if (read_unmeasured(gbench, table, at) || is_log || (is_fit && !*table_cell(table, at->iterations))) return;

    if (*unit || !g_str_has_suffix(name, "_cv"))
        gbench_times(gbench, table_lacks_figure(table, at->real_time) ? "ns" : unit,
                     table_number(table, at->real_time, NULL), table_number(table, at->cpu_time, NULL));
    for (int column = 0, filled = table_filled(table); column < filled; column++)
        if (is_counter(table, at, column) && !isnan(numeral_read(table_cell(table, column)).value))
            gbench_counter(gbench, table_heading(table, column), table_number(table, column, NULL), false);
    double iterations = numeral_value(numeral_read(table_cell(table, at->iterations)), 0);
    gbench_row(gbench, (GbenchRow){name, ROW_UNLABELLED, NULL, iterations, NAN, 0});
}

static void read_text(Reading *reading) {
    g_autoptr(Gbench) gbench = gbench_new(reading);
    for (const char *line; (line = reading_line(reading));) {
        gbench_preamble(reading, line);
        g_autoptr(Table) table = strcasestr(line, "real_time") ? table_open(reading, is_header) : NULL;
        if (!table) continue;
        Columns at = columns_of(table);
        for (int column = 0; column < table_width(table); column++)
            if (column == at.real_time || column == at.cpu_time || is_counter(table, &at, column))
                table_expect_figures(table, column);
        while (table_next_row(table))
            if (!table_is_total(table, at.real_time)) read_row(gbench, table, &at);
    }
}

const TextFormat gbench_csv = {recognises, read_text};
