/* The table that Google Benchmark prints by default. Its header may have been left behind. */
#include "base/text.h"
#include "results/formats.h"
#include "results/formats/gbench.h"

#include <string.h>

typedef struct {
    size_t name_size;
    double real_time, cpu_time, iterations;
    const char *unit, *rest;
} Line;

/* printf takes its decimal mark from the program's locale, and never groups digits. */
static const char *read_time(const char *text, double *value, const char **unit) {
    static const char *const units[] = {"ns ", "us ", "ms ", "s ", "% "};
    Numeral numeral = numeral_read(text);
    *value = numeral.value;
    for (size_t i = 0; !isnan(*value) && i < G_N_ELEMENTS(units); i++)
        if (g_str_has_prefix(numeral.rest, *unit = units[i])) return text_skip_blanks(numeral.rest + strlen(*unit));
    return NULL;
}

/* A name can hold spaces, so the figures are looked for after each word. */
static bool split_line(const char *text, Line *line) {
    for (const char *end = text; *(end += strcspn(end, " \t"));) {
        line->name_size = (size_t)(end - text);
        end = text_skip_blanks(end);
        bool after_number = g_ascii_isdigit(text[line->name_size - 1]) && end == text + line->name_size + 1 &&
                            line->name_size > 4 && text[line->name_size - 4] == ' ';
        const char *cpu_unit, *at = after_number ? NULL : read_time(end, &line->real_time, &line->unit);
        at = at ? read_time(at, &line->cpu_time, &cpu_unit) : NULL;
        if (!at || cpu_unit != line->unit || !g_ascii_isdigit(*at)) continue;
        line->iterations = number_read(at, &line->rest);
        if (!*line->rest || *line->rest == ' ') return true;
    }
    return false;
}

static bool is_header(const char *line) { return g_str_has_prefix(line, "Benchmark ") && strstr(line, " Iterations"); }

static bool recognises(const char *line) {
    return (is_header(line) && strstr(line, " CPU")) || split_line(line, &(Line){0});
}

/* "1.5Gi/s". Before release 1.8.1 a power of 1024 had no "i", and byte rates were always such powers. */
static void read_counter(Gbench *gbench, const char *name, const char *text, bool binary) {
    static const char large[] = "kMGTPEZY", small[] = "munpfazy";
    Numeral numeral = numeral_read(text);
    const char *rest = numeral.rest, *up = *rest ? strchr(large, *rest == 'K' ? 'k' : *rest) : NULL;
    const char *down = *rest ? strchr(small, *rest) : NULL;
    rest += up || down;
    binary = binary || *rest == 'i' || g_str_equal(name, METRIC_BYTE_RATE);
    rest += *rest == 'i';
    double power = up ? (double)(up - large + 1) : down ? (double)(small - down - 1) : 0;
    if (!isnan(numeral.value) && g_strv_contains((const char *[]){"", "/s", "s", "B/s", NULL}, rest))
        gbench_counter(gbench, name, numeral.value * pow(binary ? 1024 : 1000, power), strchr(rest, '/'));
}

static void read_counters(Gbench *gbench, char *text, char **columns) {
    char *place, *last = NULL;
    for (char *word = strtok_r(text, " ", &place); word; last = word, word = strtok_r(NULL, " ", &place)) {
        char *equals = strrchr(word, '=');
        if (columns && *columns) {
            read_counter(gbench, *columns++, word, false);
        } else if (equals && equals > word) {
            *equals = '\0';
            read_counter(gbench, word, equals + 1, false);
        } else if (g_str_has_suffix(word, "B/s")) {
            read_counter(gbench, METRIC_BYTE_RATE, word, true);
        } else if (last && g_str_equal(word, "items/s")) {
            read_counter(gbench, METRIC_ITEM_RATE, last, true);
        }
    }
}

/* The names of the counters, if they have a column each. */
static char **counter_columns(char *header) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    char *place;
    strtok_r(strstr(header, " Iterations"), " ", &place);
    for (char *word; (word = strtok_r(NULL, " ", &place)) && !g_str_equal(word, "UserCounters...");)
        g_strv_builder_add(names, word);
    return g_strv_builder_end(names);
}

static bool read_unmeasured(Gbench *gbench, char *text, const char *mark, bool failed) {
    char *at = strstr(text, mark);
    if (!at) return false;
    char *reason = at + strlen(mark);
    if (g_str_has_suffix(reason, "'")) reason[strlen(reason) - 1] = '\0';
    *at = '\0';
    gbench_unmeasured(gbench, g_strchomp(text), failed, reason);
    return true;
}

static void read_text(Reading *reading) {
    g_autoptr(Gbench) gbench = gbench_new(reading);
    g_auto(GStrv) columns = NULL;
    for (char *text; (text = reading_line(reading));) {
        Line line;
        gbench_preamble(reading, text);
        if (is_header(text)) {
            g_strfreev(columns);
            columns = counter_columns(text);
        } else if (!read_unmeasured(gbench, text, " ERROR OCCURRED: '", true) &&
                   !read_unmeasured(gbench, text, " SKIPPED: '", false) && split_line(text, &line)) {
            text[line.name_size] = '\0';
            if (*line.unit != '%') {
                gbench_times(gbench, line.unit, line.real_time, line.cpu_time);
                read_counters(gbench, (char *)line.rest, columns);
            }
            if (*line.unit != '%' || g_str_has_suffix(text, "_cv"))
                gbench_row(gbench, (GbenchRow){text, ROW_UNLABELLED, NULL, line.iterations, NAN, 0});
        }
    }
}

const TextFormat gbench_console = {recognises, read_text};
