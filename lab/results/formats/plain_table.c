/* A table of name, value and unit, under headings. Our own CSV is one. Rows of one name are its samples. */
#include "results/formats.h"
#include "results/table.h"

#include <string.h>

typedef struct {
    int name, value, unit, metric, median, deviation, count, noise, better, status, detail;
} Columns;

static const char name_headings[] =
    "name|benchmark|benchmark name|benchmark_name|bench|test|test name|test_name|case|command|function|method|series";

static int value_column(const Table *table) {
    int column = table_figure_column(
        table, "value|mean|time|median|result|score|duration|latency|average|avg|elapsed|real_time|runtime|throughput");
    for (int i = 0; column < 0 && i < table_width(table); i++)
        if (strlen(table_heading(table, i)) > 1 && unit_parse(table_heading(table, i)).kind != UNIT_OTHER) column = i;
    return column;
}

static Columns columns_of(const Table *table) {
    return (Columns){table_column(table, name_headings),
                     value_column(table),
                     table_column(table, "unit|units"),
                     table_column(table, "metric|measure"),
                     table_figure_column(table, "median"),
                     table_figure_column(table, "deviation|stddev|stdev|std|sd"),
                     table_column(table, "count|samples|rounds|runs"),
                     table_column(table, "noise"),
                     table_column(table, "better"),
                     table_column(table, "status"),
                     table_column(table, "detail")};
}

static bool is_header(const Table *row) { return table_column(row, name_headings) >= 0 && value_column(row) >= 0; }

static bool recognises(const char *line) { return table_starts(line, is_header); }

static bool is_bookkeeping(const Table *table, const Columns *at, int column) {
    static const char words[] =
        "|run|rep|repetition|sample|iteration|iterations|trial|index|id|#|date|timestamp|note|notes|"
        "comment|comments|min|max|error|clock|||";
    const int own[] = {at->name,  at->value, at->unit,   at->metric, at->median, at->deviation,
                       at->count, at->noise, at->better, at->status, at->detail};
    for (size_t i = 0; i < G_N_ELEMENTS(own); i++)
        if (column == own[i]) return true;
    g_autofree char *barred = g_strconcat("|", table_heading(table, column), "|", NULL);
    return strcasestr(words, barred);
}

/* Those between the name and the value are axes. So is another column of texts or whole numbers in which rows of one
 * name and metric differ, or they would pass for samples. */
static GArray *axis_columns(Table *table, const Columns *at) {
    GArray *axes = g_array_new(FALSE, FALSE, sizeof(int));
    enum { MOST_SEARCHED = 32 };
    for (int column = 0, searched = 0; column < table_width(table); column++) {
        if (is_bookkeeping(table, at, column)) continue;
        bool differs = column > at->name && column < at->value, is_figure = false;
        g_autoptr(GHashTable) cells = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
        bool searches = !differs && searched++ < MOST_SEARCHED;
        for (table_rewind(table); searches && !is_figure && table_next_row(table);) {
            const char *cell = table_cell(table, column);
            char *key = g_strjoin("\n", table_cell(table, at->name), table_cell(table, at->metric), NULL);
            const char *last = g_hash_table_lookup(cells, key);
            differs |= last && !g_str_equal(last, cell);
            is_figure = numeral_read(cell).decimal;
            g_hash_table_insert(cells, key, g_strdup(cell));
        }
        if (differs && !is_figure) g_array_append_val(axes, column);
    }
    table_rewind(table);
    return axes;
}

static void name_row(Reading *reading, Table *table, const Columns *at, const GArray *axes, GString *name) {
    const char *cell = table_cell(table, at->name);
    if (!*cell) table_fail(table, at->name, "but each row needs a name");
    g_string_assign(name, cell + (cell[0] == '\'' && cell[1] && strchr("=+-@", cell[1])));
    for (guint i = 0; i < axes->len; i++) {
        int column = g_array_index(axes, int, i);
        if (*table_cell(table, column))
            g_string_append_printf(name, "/%s=%s", table_heading(table, column), table_cell(table, column));
    }
    reading_select(reading, name->str, AXES_EQUALS | AXES_NUMBERS);
}

static bool read_unmeasured(Reading *reading, const Table *table, const Columns *at) {
    static const char *const failures[] = {"fail", "error", "timeout", "timed out", "crash", "dnf"};
    const char *cell = table_cell(table, at->value), *detail = table_cell(table, at->detail);
    const char *word = *table_cell(table, at->status) ? table_cell(table, at->status) : cell;
    if (g_ascii_isdigit(*word)) return false;
    bool skipped = !g_ascii_strncasecmp(word, "skip", 4), failed = false;
    for (size_t i = 0; i < G_N_ELEMENTS(failures); i++)
        failed |= !g_ascii_strncasecmp(word, failures[i], strlen(failures[i]));
    if (skipped || failed) (skipped ? reading_skipped : reading_failed)(reading, *detail ? detail : word);
    if (skipped || failed) return true;
    bool lacking = table_lacks_figure(table, at->value) && table_lacks_figure(table, at->median);
    if (lacking) reading_failed(reading, "its row has no value");
    return lacking;
}

/* The unit of the last row, which is nearly always the next one's. */
typedef struct {
    GString *name;
    Unit unit;
} LastUnit;

static double read_figure(Table *table, const Columns *at, int column, LastUnit *last) {
    const char *rest, *cell_unit = table_cell(table, at->unit);
    double value = table_number(table, column, &rest);
    if (isnan(value)) return NAN;
    if (g_str_has_prefix(rest, "±")) rest = numeral_read(rest + strlen("±") + (rest[strlen("±")] == ' ')).rest;
    if (*rest && ((*cell_unit && !g_str_equal(rest, cell_unit)) || g_ascii_isdigit(*rest) || strchr(":.,-", *rest)))
        table_fail(table, column, "which is not a number");
    g_autofree char *heading_unit = *rest || *cell_unit ? NULL : table_heading_unit(table, column);
    const char *name = *rest ? rest : *cell_unit ? cell_unit : heading_unit;
    if (!*name && column != at->value) return value;
    if (!g_str_equal(name, last->name->str)) last->unit = unit_parse(g_string_assign(last->name, name)->str);
    if (!*name && at->metric < 0 && table_figure_column(table, "value|result|score") != column)
        table_fail(table, column, "but no unit; add a column \"unit\", or write the heading as \"time (ms)\"");
    return value;
}

/* The 0.4 of "102.3 ± 0.4" as a share of the value, or NaN. Taken as a 95% margin, which is the wider reading. */
static double margin_in(const char *cell, double value) {
    const char *sign = strstr(cell, "±");
    if (!sign) return NAN;
    sign += strlen("±");
    Numeral margin = numeral_read(sign + (*sign == ' '));
    if (margin.ambiguous == ',') return NAN;
    return *margin.rest == '%' ? margin.value / 100 : margin.value / fabs(value);
}

static void read_row(Reading *reading, Table *table, const Columns *at, LastUnit *last) {
    double value = read_figure(table, at, table_lacks_figure(table, at->value) ? at->median : at->value, last);
    Unit unit = last->unit;
    const char *metric = *table_cell(table, at->metric) ? table_cell(table, at->metric) : unit_metric(unit);
    if (!g_str_equal(metric, METRIC_TIME)) unit = unit_parse_other(last->name->str);
    if (unit.direction == BETTER_UNKNOWN && at->metric >= 0) unit.direction = unit_of_counter(metric).direction;
    Result *result = reading_sample(reading, metric, unit, value);
    for (Direction direction = 0; at->better >= 0 && direction < BETTER_UNKNOWN; direction++)
        if (!g_ascii_strcasecmp(table_cell(table, at->better), direction_name(direction)))
            result->direction = direction;
    result->median = result->deviation = result->count = result->noise = NAN;
    if (result->samples->len != 1) return;

    double sample = g_array_index(result->samples, double, 0), deviation = read_figure(table, at, at->deviation, last);
    result->deviation = unit.kind == UNIT_OPERATION_RATE ? sample * deviation / value : deviation * last->unit.scale;
    double median = read_figure(table, at, at->median, last);
    result->median = unit_convert(last->unit, median);
    const char *rest;
    if (!isnan(deviation)) result->count = numeral_value(numeral_read(table_cell(table, at->count)), 0);
    double noise = table_number(table, at->noise, &rest);
    result->noise = *rest == '%' ? noise / 100 : noise;
    if (isnan(noise)) result->noise = margin_in(table_cell(table, at->value), value);
}

static void read_text(Reading *reading) {
    g_autoptr(GString) name = g_string_new(NULL), unit_name = g_string_new(NULL);
    LastUnit last = {unit_name, unit_parse("")};
    while (reading_line(reading)) {
        g_autoptr(Table) table = table_open(reading, is_header);
        if (!table) continue;
        Columns at = columns_of(table);
        table_expect_figures(table, at.value);
        table_expect_figures(table, at.median);
        table_expect_figures(table, at.deviation);
        g_autoptr(GArray) axes = axis_columns(table, &at);
        while (table_next_row(table)) {
            if (table_is_total(table, at.unit)) continue;
            name_row(reading, table, &at, axes, name);
            if (!read_unmeasured(reading, table, &at)) read_row(reading, table, &at, &last);
        }
    }
}

const TextFormat plain_table = {recognises, read_text};
