/* Name, value and unit with no headings, or with only spaces between them. They become a table with headings. */
#include "results/formats.h"

#include <string.h>

typedef struct {
    const char *name_end, *value, *value_end, *unit;
} Fields;

static const char *back_over(const char *start, const char *end, const char *marks, bool inside) {
    while (end > start && (strchr(marks, end[-1]) != NULL) == inside) end--;
    return end;
}

/* From the right, since a name can hold spaces. The unit may touch the value. */
static bool split_line(const char *line, Fields *fields) {
    const char *end = strchr(line, '\0'), *word = back_over(line, end, " \t", false);
    fields->unit = g_ascii_isdigit(*word) ? numeral_read(word).rest : word;
    fields->value_end = back_over(line, fields->unit, " \t", true);
    fields->value = back_over(line, fields->value_end, " \t", false);
    fields->name_end = back_over(line, fields->value, " \t:", true);
    Numeral numeral = numeral_read(fields->value);
    return fields->name_end > line && *fields->unit && !isnan(numeral.value) && numeral.rest == fields->unit;
}

static bool is_header(const char *line) {
    return g_regex_match_simple("^(name|benchmark|test)\\s+(value|time)\\s+units?$", line, G_REGEX_CASELESS, 0);
}

static bool is_known(const char *unit) { return unit_parse(unit).kind != UNIT_OTHER; }

/* The separator of a row of exactly a name, a number and a unit, or 0. */
static char separator_of(const char *line) {
    for (const char *separator = "\t;,"; *separator; separator++) {
        const char *last = strrchr(line, *separator);
        g_autofree char *unit = last ? g_strstrip(g_strdelimit(g_strdup(last + 1), "\"", ' ')) : NULL;
        const char *value_end = last ? back_over(line, last, " \"", true) : NULL;
        if (last && strchr(line, *separator) < last && value_end > line && g_ascii_isdigit(value_end[-1]) && *unit &&
            !g_ascii_isdigit(*unit) && is_known(unit))
            return *separator;
    }
    return 0;
}

static void append_quoted(GString *table, const char *start, const char *end, char after) {
    g_string_append_c(table, '"');
    for (; start < end; start++) g_string_append_len(table, *start == '"' ? "\"\"" : start, *start == '"' ? 2 : 1);
    g_string_append_c(g_string_append_c(table, '"'), after);
}

/* Line for line, so that an error has its place. Any log has lines that end in a time, so every line must fit. */
static bool rewrite(Reading *reading, GString *table) {
    bool vouched = false, any = false;
    for (const char *line; (line = reading_line(reading));) {
        Fields fields;
        if (!*line || *line == '#' || !line[strspn(line, "-= ")] || (!vouched && is_header(line) && (vouched = true))) {
            g_string_append_c(table, '\n');
        } else if (split_line(line, &fields)) {
            any |= is_known(fields.unit);
            append_quoted(table, line, fields.name_end, '\t');
            append_quoted(table, fields.value, fields.value_end, '\t');
            append_quoted(table, fields.unit, strchr(line, '\0'), '\n');
        } else {
            return vouched && reading_fail(reading, "\"%.80s\" is not a name, a number and a unit", line);
        }
    }
    return any || vouched;
}

static void read_text(Reading *reading) {
    const char *first;
    do first = reading_line(reading);
    while (first && (!*first || *first == '#'));
    if (!first) return;
    char separator = separator_of(first), between = separator ?: '\t';
    g_autoptr(GString) table = g_string_new(NULL);
    g_string_printf(table, "name%cvalue%cunit\n", between, between);
    size_t header_size = table->len;
    reading->next = reading->text;
    if (separator) g_string_append(table, reading->text);
    if (!separator && !rewrite(reading, table)) return;

    Reading outer = *reading;
    reading->text = table->str + header_size;
    reading->next = table->str;
    reading->end = table->str + table->len;
    plain_table.read(reading);
    const char *fault = outer.text;
    for (const char *at = reading->text; reading->error && at < reading->error_at; at++)
        if (*at == '\n') fault = strchrnul(fault, '\n') + (strchr(fault, '\n') != NULL);
    reading->text = outer.text;
    reading->end = reading->next = outer.end;
    reading->at = reading->error_at = fault;
}

const TextFormat plain_lines = {NULL, read_text};
