/* BenchmarkDotNet's summary, as CSV or Markdown: the method, its job and parameters, and then the figures. */
#include "results/formats.h"
#include "results/formats/dotnet.h"
#include "results/table.h"

#include <string.h>

typedef struct {
    int space, type, method, job, first_figure, mean, median, deviation, error;
    bool reordered; /* so a parameter may stand among the figures */
} Columns;

/* Its Error is half a 99.9% interval. With few samples this overstates the 95% one, which is the safe side. */
static const double error_to_noise = 1.960 / 3.291;

static Columns columns_of(const Table *table) {
    Columns at = {table_column(table, "Namespace"),
                  table_column(table, "Type"),
                  table_column(table, "Method"),
                  table_column(table, "Job"),
                  table_width(table),
                  table_figure_column(table, "Mean"),
                  table_figure_column(table, "Median"),
                  table_figure_column(table, "StdDev"),
                  table_figure_column(table, "Error"),
                  false};
    if (at.mean >= 0) at.first_figure = at.mean;
    if (at.median >= 0) at.first_figure = MIN(at.first_figure, at.median);
    if (at.type > at.method) at.type = -1; /* a parameter */
    if (at.space > at.method) at.space = -1;
    return at;
}

static bool is_header(const Table *row) {
    Columns at = columns_of(row);
    return at.method >= 0 && at.first_figure < table_width(row) && table_column(row, "Unit|Units") < at.first_figure;
}

static bool recognises(const char *line) { return strcasestr(line, "Method") && table_starts(line, is_header); }

/* Markdown has HTML's escapes, and a description with a space stands in quotes. */
static char *plain_text(const char *cell) {
    static const char *const escapes[][2] = {{"&#39;", "'"}, {"&quot;", "\""}, {"&lt;", "<"},
                                             {"&gt;", ">"},  {"&#124;", "|"},  {"&amp;", "&"}};
    GString *text = g_string_new(NULL);
    while (*cell) {
        size_t i = *cell == '&' ? 0 : G_N_ELEMENTS(escapes);
        while (i < G_N_ELEMENTS(escapes) && strncmp(cell, escapes[i][0], strlen(escapes[i][0])) != 0) i++;
        bool escaped = i < G_N_ELEMENTS(escapes);
        g_string_append_c(text, escaped ? *escapes[i][1] : *cell);
        cell += escaped ? strlen(escapes[i][0]) : 1;
    }
    if (text->len > 2 && text->str[0] == '\'' && text->str[text->len - 1] == '\'')
        g_string_erase(g_string_truncate(text, text->len - 1), 0, 1);
    return g_string_free(text, FALSE);
}

static bool is_generation(const char *heading) {
    return !g_ascii_strncasecmp(heading, "Gen", 3) && g_ascii_isdigit(heading[heading[3] == ' ' ? 4 : 3]);
}

static bool is_size(const char *heading) {
    return strcasestr(heading, "allocated") || g_str_has_prefix(heading, "Code Size") ||
           g_str_has_prefix(heading, "Native memory");
}

static bool is_count(const char *heading) {
    return strstr(heading, "/Op") || strstr(heading, "Work Items") || strstr(heading, "Contentions") ||
           g_str_equal(heading, "Exceptions");
}

static bool is_statistic(const char *heading) {
    static const char *const names[] = {
        "Mean", "Error",    "StdDev",     "StdErr",   "Median",   "Min",         "Max",    "Q1",
        "Q3",   "P0",       "P25",        "P50",      "P67",      "P80",         "P85",    "P90",
        "P95",  "P100",     "Op/s",       "Ratio",    "RatioSD",  "Alloc Ratio", "Scaled", "ScaledSD",
        "Rank", "Baseline", "Iterations", "Skewness", "Kurtosis", "MValue",      NULL};
    g_autofree char *bare = g_strchomp(g_strndup(heading, strcspn(heading, "[(")));
    for (const char *const *name = names; *name; name++)
        if (!g_ascii_strcasecmp(*name, bare)) return true;
    return false;
}

/* A parameter is named as in C#, and may be called Max or Rank. Before the mean, only a unit shows a figure. */
static bool holds_figure(const Table *table, const Columns *at, int column) {
    const char *heading = table_heading(table, column), *cell = table_cell(table, column);
    if (!is_statistic(heading) && !is_generation(heading) && !is_size(heading) && !is_count(heading)) return false;
    if (column >= at->first_figure || at->reordered || column == at->error || column == at->deviation) return true;
    UnitKind kind = unit_parse(numeral_read(cell).rest).kind;
    return kind == UNIT_TIME || kind == UNIT_SIZE || strpbrk(heading, " /[") || is_generation(heading) ||
           g_str_equal(cell, "-") || g_str_equal(cell, "NA");
}

static bool is_parameter(const Table *table, const Columns *at, int column) {
    const char *heading = table_heading(table, column);
    if (column == at->space || column == at->type || column == at->method || column == at->job) return false;
    if (column >= at->first_figure ? !at->reordered : column < at->method && !at->reordered) return false;
    return *heading && !dotnet_is_job_setting(heading) && !g_str_equal(heading, "Categories") &&
           !holds_figure(table, at, column);
}

/* An unknown column after the mean is usually a figure of the user's own. It is a parameter if rows differ in no other.
 */
static bool is_reordered(Table *table, const Columns *at) {
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    bool reordered = at->method > at->first_figure;
    while (!reordered && table_next_row(table)) {
        GString *key = g_string_new(NULL);
        for (int column = 0, filled = table_filled(table); column < filled; column++)
            if (column == at->space || column == at->type || column == at->method || column == at->job ||
                dotnet_is_job_setting(table_heading(table, column)) || is_parameter(table, at, column))
                g_string_append_printf(key, "%d %s\n", column, table_cell(table, column));
        reordered = !g_hash_table_add(keys, g_string_free(key, FALSE));
    }
    table_rewind(table);
    return reordered;
}

static void name_row(Reading *reading, const Table *table, const Columns *at, const char *common_job) {
    const char *space = table_cell(table, at->space),
               *type = at->type >= 0 ? table_cell(table, at->type) : reading->suite;
    g_autofree char *method = plain_text(table_cell(table, at->method));
    g_autofree char *name = g_strconcat(space, *space ? "." : "", type ?: "", type ? "." : "", method, NULL);
    reading_open(reading, name, AXES_NONE);
    int end = MAX(at->first_figure, table_filled(table));
    for (int column = 0; column < end; column++) {
        if (!is_parameter(table, at, column)) continue;
        g_autofree char *value = plain_text(table_cell(table, column));
        if (!g_str_equal(value, "?")) reading_axis(reading, table_heading(table, column), value, AXIS_NAMED);
    }
    const char *job = at->job >= 0 ? table_cell(table, at->job) : common_job;
    dotnet_job(reading, job);
    for (int column = 0; column < end; column++)
        if (dotnet_is_job_setting(table_heading(table, column)))
            dotnet_job_setting(reading, job, table_heading(table, column), table_cell(table, column));
}

static double read_time(Table *table, int column) {
    const char *rest;
    double value = table_number(table, column, &rest);
    g_autofree char *heading_unit = table_heading_unit(table, column);
    Unit unit = unit_parse(*rest ? rest : heading_unit);
    if (!isnan(value) && unit.kind != UNIT_TIME) table_fail(table, column, "which has no unit of time");
    return unit_convert(unit, value);
}

/* Statistics of the time and ratios to a baseline are no metrics of their own. "-" is none allocated or counted. */
static void read_metric(Reading *reading, Table *table, int column) {
    const char *heading = table_heading(table, column), *rest = "";
    bool sized = is_size(heading);
    if (!is_generation(heading) && !sized && !is_count(heading)) return;
    const char *cell = table_cell(table, column);
    double value = g_str_equal(cell, "-") ? 0 : g_ascii_isdigit(*cell) ? table_number(table, column, &rest) : NAN;
    if (is_generation(heading)) {
        char name[] = {'G', 'e', 'n', heading[heading[3] == ' ' ? 4 : 3], '\0'};
        if (value > 0) reading_lone_value(reading, name, COST, value);
        return;
    }
    g_autofree char *heading_unit = table_heading_unit(table, column);
    const char *unit_name = *rest ? rest : heading_unit;
    Unit unit = sized ? unit_parse(*unit_name ? unit_name : "B") : COST;
    if (sized && unit.kind != UNIT_SIZE) table_fail(table, column, "which has no unit of size");
    if (sized && *unit_name != 'k') unit.scale = pow(1024, round(log10(unit.scale) / 3)); /* its KB is 1024 B */
    bool is_managed = sized && !strcasestr(heading, "native") && !g_str_has_prefix(heading, "Code");
    reading_lone_value(reading, is_managed ? METRIC_ALLOCATED : heading, unit, value);
}

static void read_row(Reading *reading, Table *table, const Columns *at) {
    double mean = read_time(table, at->mean), median = read_time(table, at->median);
    if (isnan(mean) && isnan(median)) {
        reading_failed(reading, "BenchmarkDotNet has no result for it");
        return;
    }
    Result *time =
        reading_mean(reading, METRIC_TIME, NANOSECONDS, isnan(mean) ? median : mean, read_time(table, at->deviation));
    time->noise = error_to_noise * read_time(table, at->error) / time->mean;
    time->median = isnan(time->mean) ? NAN : median;
    if (isnan(mean)) time->mean = NAN;
    for (int column = 0, filled = table_filled(table); column < filled; column++)
        if (holds_figure(table, at, column)) read_metric(reading, table, column);
}

/* Markdown starts with the machine, and with the settings that all rows share. */
static void read_preamble(Reading *reading, char *line, char **common_job) {
    char *cores = strstr(line, " CPU, ") ?: strstr(line, ", ProcessorCount="), *runtime = strstr(line, ": ");
    if (cores && (strstr(line, " logical") || g_str_has_prefix(line, "Processor="))) {
        char *end = *cores == ',' ? cores : memrchr(line, ',', (size_t)(cores - line));
        if (end) *end = '\0';
        context_set(&reading->set->context, FACT_CPU,
                    g_str_has_prefix(line, "Processor=") ? strchr(line, '=') + 1 : line);
    } else if (g_str_has_prefix(line, "[Host]") && runtime) {
        line[strcspn(line, ")") + (strchr(runtime, ')') != NULL)] = '\0';
        context_set(&reading->set->context, FACT_COMPILER, runtime + 2);
    } else if (g_str_has_prefix(line, "Job=")) {
        g_free(*common_job);
        *common_job = g_strndup(line + 4, (size_t)((strstr(line, "  ") ?: strchr(line, '\0')) - line - 4));
    }
}

static void read_text(Reading *reading) {
    g_autofree char *common_job = NULL;
    for (char *line; (line = reading_line(reading));) {
        g_autoptr(Table) table = strcasestr(line, "Method") ? table_open(reading, is_header) : NULL;
        if (!table) {
            read_preamble(reading, line, &common_job);
            continue;
        }
        Columns at = columns_of(table);
        at.reordered = is_reordered(table, &at);
        for (int column = 0; column < table_width(table); column++)
            if (holds_figure(table, &at, column)) table_expect_figures(table, column);
        while (table_next_row(table)) {
            if (table_is_total(table, at.first_figure) || table_is_total(table, at.job)) continue;
            name_row(reading, table, &at, common_job);
            read_row(reading, table, &at);
        }
    }
}

const TextFormat dotnet_table = {recognises, read_text};
