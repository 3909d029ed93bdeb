#include "results/table.h"

#include <csv.h>
#include <string.h>

enum { MOST_COLUMNS = 1000 };

typedef struct {
    GString *text;  /* the cells, each with its terminator */
    GArray *starts; /* size_t */
    bool complete;
} Row;

struct Table {
    Reading *reading;
    HeaderTest *is_header;
    char separator;
    struct csv_parser parser;
    Row header, row;
    const char *first_row;
    GByteArray *holds_figures;
    bool surveyed;
    char decimal_mark; /* once surveyed; 0 if the cells leave it open */
};

static Row row_new(void) { return (Row){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(size_t)), false}; }

static void row_clear(Row *row) {
    g_string_free(row->text, TRUE);
    g_array_unref(row->starts);
}

static const char *row_cell(const Row *row, int column) {
    return column >= 0 && (guint)column < row->starts->len ? row->text->str + g_array_index(row->starts, size_t, column)
                                                           : "";
}

static void row_add(void *cell, size_t size, void *data) {
    Row *row = data;
    const char *text = size ? cell : "";
    while (size && g_ascii_isspace(text[size - 1])) size--;
    for (; size && g_ascii_isspace(*text); size--) text++;
    size_t start = row->text->len;
    g_array_append_val(row->starts, start);
    char *copy = memcpy(g_string_set_size(row->text, start + size + 1)->str + start, text, size);
    copy[size] = '\0';
}

static void row_end(int terminator G_GNUC_UNUSED, void *row) { ((Row *)row)->complete = true; }

static void add_markdown_cell(Row *row, GString *cell) {
    char *text = g_strstrip(cell->str);
    size_t size = strlen(text);
    for (const char *const *mark = (const char *const[]){"**", "`", NULL}; *mark; mark++) {
        size_t mark_size = strlen(*mark);
        if (size < 2 * mark_size || strncmp(text, *mark, mark_size) != 0 || !g_str_has_suffix(text, *mark)) continue;
        text += mark_size;
        text[size -= 2 * mark_size] = '\0';
    }
    row_add(text, size, row);
    g_string_truncate(cell, 0);
}

static void split_markdown(Row *row, const char *line, const char *end) {
    g_autoptr(GString) cell = g_string_new(NULL);
    while (line < end && g_ascii_isspace(*line)) line++;
    for (line += line < end && *line == '|'; line < end; line++) {
        if (*line == '|')
            add_markdown_cell(row, cell);
        else
            g_string_append_c(cell, *(line += line[0] == '\\' && line[1] == '|'));
    }
    if (cell->str[strspn(cell->str, " \t\n")]) add_markdown_cell(row, cell);
}

static int is_padding(unsigned char c) { return c == ' '; }

/* Splits the row that starts at `line`, and gives its end. A quoted cell can run over several lines. */
static const char *split(Table *table, const char *line, bool one_line) {
    Row *row = &table->row;
    g_string_truncate(row->text, 0);
    g_array_set_size(row->starts, 0);
    row->complete = table->separator == '|';
    do {
        const char *end = strchrnul(line, '\n');
        end += *end == '\n';
        if (table->separator == '|')
            split_markdown(row, line, end);
        else
            csv_parse(&table->parser, line, (size_t)(end - line), row_add, row_end, row);
        line = end;
    } while (!row->complete && *line && !one_line);
    if (!row->complete) csv_fini(&table->parser, row_add, NULL, row);
    return line;
}

static Table *table_new(const char *line, HeaderTest *is_header) {
    g_autoptr(Table) table = g_new(Table, 1);
    *table =
        (Table){.is_header = is_header, .header = row_new(), .row = row_new(), .holds_figures = g_byte_array_new()};
    csv_init(&table->parser, CSV_REPALL_NL);
    csv_set_space_func(&table->parser, is_padding);
    csv_set_blk_size(&table->parser, 1 << 16);
    size_t size = strcspn(line, "\n");
    for (const char *separator = "|\t;,"; *separator; separator++) {
        if (!memchr(line, *separator, size)) continue;
        csv_set_delim(&table->parser, (unsigned char)(table->separator = *separator));
        split(table, line, true);
        if (table->row.starts->len > MOST_COLUMNS || !is_header(table)) continue;
        Row header = table->row;
        table->row = table->header;
        table->header = header;
        memset(g_byte_array_set_size(table->holds_figures, header.starts->len)->data, 0, header.starts->len);
        return g_steal_pointer(&table);
    }
    return NULL;
}

void table_free(Table *table) {
    csv_free(&table->parser);
    row_clear(&table->header);
    row_clear(&table->row);
    g_byte_array_unref(table->holds_figures);
    g_free(table);
}

static bool could_be_header(const char *line) {
    enum { LONGEST_HEADER = 1 << 16 };
    return strnlen(line, LONGEST_HEADER) < LONGEST_HEADER && strpbrk(line, "|\t;,");
}

bool table_starts(const char *line, HeaderTest *is_header) {
    g_autoptr(Table) table = could_be_header(line) ? table_new(line, is_header) : NULL;
    return table;
}

Table *table_open(Reading *reading, HeaderTest *is_header) {
    Table *table = could_be_header(reading->line->str) ? table_new(reading->at, is_header) : NULL;
    if (!table) return NULL;
    table->reading = reading;
    table->first_row = reading->next;
    return table;
}

static bool is_rule(const Row *row) {
    for (size_t i = 0; i < row->text->len; i++)
        if (row->text->str[i] && !strchr("-:= ", row->text->str[i])) return false;
    return true;
}

/* Testing every row would be slow, and no heading starts with a digit. */
static bool is_another_header(const Table *table) {
    bool has_figure = false;
    for (guint column = 0; column < table->row.starts->len && !has_figure; column++)
        has_figure = g_ascii_isdigit(*row_cell(&table->row, (int)column));
    if (has_figure) return false;
    Table bare = *table;
    bare.header = table->row;
    return table->is_header(&bare);
}

static bool ends_markdown(const Table *table, const char *line, const char *end) {
    return table->separator == '|' && !memchr(line, '|', (size_t)(end - line)) &&
           line + strspn(line, " \t") < end - (end[-1] == '\n');
}

bool table_next_row(Table *table) {
    Reading *reading = table->reading;
    while (!reading->error && reading->next < reading->end) {
        const char *line = reading->next, *end = split(table, line, false);
        if (ends_markdown(table, line, end) || is_another_header(table)) return false;
        reading->at = line;
        reading->next = end;
        if (!table->row.complete && memchr(line, '\n', (size_t)(end - line)))
            return reading_fail(reading, "a quotation mark is never closed");
        if (table->row.starts->len < 2 || is_rule(&table->row)) continue;
        if (table_filled(table) <= table_width(table)) return true;
        reading_fail(reading, "%d cells under %d headings; a cell that holds \"%c\" must be %s", table_filled(table),
                     table_width(table), table->separator, table->separator == '|' ? "escaped" : "in quotes");
    }
    return false;
}

void table_rewind(Table *table) { table->reading->next = table->first_row; }

/* While a row is being tested as a header, it is the header. */
static const Row *headings_of(const Table *table) { return table->header.starts->len ? &table->header : &table->row; }

char table_separator(const Table *table) { return table->separator; }

int table_width(const Table *table) { return (int)headings_of(table)->starts->len; }

const char *table_heading(const Table *table, int column) { return row_cell(headings_of(table), column); }

/* `tail` is what follows a heading's first words. */
static char *unit_in(const char *tail) {
    const char *start = tail + strspn(tail, " _");
    if (*start == '[' || *start == '(') return g_strndup(start + 1, strcspn(start + 1, "])"));
    return start > tail && unit_parse(start).kind != UNIT_OTHER && !g_str_equal(start, "min") ? g_strdup(start) : NULL;
}

static int find_column(const Table *table, const char *headings, bool allow_unit) {
    for (size_t size; *headings; headings += size + (headings[size] == '|')) {
        size = strcspn(headings, "|");
        for (int column = 0; column < table_width(table); column++) {
            const char *heading = table_heading(table, column);
            if (g_ascii_strncasecmp(heading, headings, size) != 0) continue;
            g_autofree char *unit = allow_unit ? unit_in(heading + size) : NULL;
            if (!heading[size] || unit) return column;
        }
    }
    return -1;
}

int table_column(const Table *table, const char *headings) { return find_column(table, headings, false); }

int table_figure_column(const Table *table, const char *headings) { return find_column(table, headings, true); }

char *table_heading_unit(const Table *table, int column) {
    const char *heading = table_heading(table, column), *tail = strpbrk(heading, "[(") ?: strrchr(heading, '_');
    if (unit_parse(heading).kind != UNIT_OTHER) return g_strdup(heading);
    return unit_in(tail ?: strchrnul(heading, ' ')) ?: g_strdup("");
}

int table_filled(const Table *table) {
    int count = (int)table->row.starts->len;
    while (count && !*table_cell(table, count - 1)) count--;
    return count;
}

const char *table_cell(const Table *table, int column) { return row_cell(&table->row, column); }

void table_expect_figures(Table *table, int column) {
    if (column >= 0) table->holds_figures->data[column] = true;
}

/* Where nothing says otherwise a point is a decimal one, unless semicolons hint at a locale that has commas. */
static void survey_marks(Table *table) {
    Reading *reading = table->reading, scout_reading = *reading;
    Table scout = *table;
    scout.reading = &scout_reading;
    scout.row = row_new();
    bool point = false, comma = false;
    for (table_rewind(&scout); table_next_row(&scout);) {
        for (int column = 0, filled = table_filled(&scout); column < filled; column++) {
            if (!table->holds_figures->data[column]) continue;
            char mark = numeral_read(table_cell(&scout, column)).decimal;
            point |= mark == '.';
            comma |= mark == ',';
        }
        if (point && table->separator == ',') break;
    }
    reading->error = scout_reading.error;
    reading->error_at = scout_reading.error_at;
    table->parser = scout.parser;
    row_clear(&scout.row);
    table->decimal_mark = point && comma ? '?' : point ? '.' : comma ? ',' : 0;
    table->surveyed = true;
}

static double resolve(Table *table, int column, Numeral numeral) {
    if (!numeral.ambiguous) return numeral.value;
    if (!table->surveyed) survey_marks(table);
    char mark = table->decimal_mark;
    if (mark == '.' || mark == ',') return numeral_value(numeral, mark);
    if (!mark && numeral.ambiguous == '.' && table->separator != ';') return numeral.value;
    g_autofree char *cause = g_strdup_printf(
        "and %s whether the %s marks decimals or thousands; write it without grouping, or with a "
        "fourth decimal",
        mark ? "other cells disagree on" : "no other cell shows", numeral.ambiguous == ',' ? "comma" : "point");
    table_fail(table, column, cause);
    return NAN;
}

double table_number(Table *table, int column, const char **rest) {
    Numeral numeral = numeral_read(table_cell(table, column));
    if (rest) *rest = numeral.rest;
    if (isnan(numeral.value) ? !table_lacks_figure(table, column) : !rest && *numeral.rest)
        table_fail(table, column, "which is not a number");
    return resolve(table, column, numeral);
}

bool table_lacks_figure(const Table *table, int column) {
    static const char *const words[] = {"",     "-",    "–",    "—",        "?",         "na",          "n/a",
                                        "#n/a", "nan",  "-nan", "inf",      "-inf",      "infinity",    "-infinity",
                                        "null", "none", "∞",    "nan(ind)", "-nan(ind)", "unavailable", "<no_data>"};
    const char *cell = table_cell(table, column);
    for (size_t i = 0; !g_ascii_isdigit(*cell) && i < G_N_ELEMENTS(words); i++)
        if (!g_ascii_strcasecmp(cell, words[i])) return true;
    return false;
}

bool table_is_total(const Table *table, int column) {
    return column >= 0 && !*table_cell(table, column) && !g_ascii_strcasecmp(table_cell(table, 0), "total");
}

void table_fail(Table *table, int column, const char *cause) {
    reading_fail(table->reading, "column \"%s\" has \"%.80s\"%s %s", table_heading(table, column),
                 table_cell(table, column), g_str_has_prefix(cause, "and ") ? "" : ",", cause);
}
