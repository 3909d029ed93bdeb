/* What `go test -bench` prints: go.dev/design/14313-benchmark-format. */
#include "results/formats.h"

#include <string.h>

typedef struct {
    Reading *reading;
    GString *package, *name; /* the second is the first with a benchmark's own name after it */
    GString *awaited;        /* a benchmark whose output came between its name and its figures */
    GHashTable *units;       /* from a text to its Unit */
    gssize indent;           /* of the results; what a benchmark logs stands further in */
    const char *logged;      /* the first line that was further in since a benchmark was named, or NULL */
    bool package_failed;
} Go;

static bool is_blank(char c) { return c == ' ' || c == '\t'; }

static char *skip_blanks(const char *text) {
    while (is_blank(*text)) text++;
    return (char *)text;
}

static char *word_end(const char *text) {
    while (*text && !is_blank(*text)) text++;
    return (char *)text;
}

static bool is_name(const char *text) {
    return *text == 'B' && !strncmp(text, "Benchmark", strlen("Benchmark")) &&
           !g_ascii_islower(text[strlen("Benchmark")]);
}

/* Past the iterations, if a value and a unit follow them. */
static char *find_figures(const char *text) {
    const char *count = skip_blanks(text), *end = count;
    while (g_ascii_isdigit(*end)) end++;
    if (end == count || !is_blank(*end)) return NULL;
    char *value = skip_blanks(end), *unit = skip_blanks(word_end(value));
    bool is_value = g_ascii_isdigit(value[*value == '-']) || !strncmp(value, "NaN", 3) || !strncmp(value, "+Inf", 4);
    return is_value && *unit && !g_ascii_isdigit(*unit) ? value : NULL;
}

static bool recognises(const char *line) {
    const char *figures = is_name(line) ? find_figures(word_end(line)) : NULL;
    return (figures && strchr(figures, '/')) || g_str_has_prefix(line, "goos: ") ||
           g_str_has_prefix(line, "--- FAIL: Benchmark");
}

/* The -8 is GOMAXPROCS, which is left out when it is 1. */
static void select_benchmark(Go *go, const char *own_name) {
    GString *name = g_string_append_len(g_string_truncate(go->name, 0), go->package->str, (gssize)go->package->len);
    g_string_append(name->len ? g_string_append_c(name, '.') : name, own_name);
    if (!reading_select(go->reading, name->str, AXES_NONE)) return;
    char *dash = strrchr(name->str, '-');
    bool has_procs = dash && dash[1] > '0' && dash[-1] != '=' && !dash[1 + strspn(dash + 1, G_CSET_DIGITS)];
    if (has_procs) *dash = '\0';
    reading_axes_of(go->reading, name->str, AXES_EQUALS | AXES_NUMBERS);
    if (has_procs) reading_axis(go->reading, "procs", dash + 1, AXIS_IMPLIED);
}

static void read_figure(Go *go, double value, const char *unit_name) {
    Reading *reading = go->reading;
    if (g_str_equal(unit_name, "ns/op")) {
        reading_sample(reading, METRIC_TIME, NANOSECONDS, value);
    } else if (g_str_equal(unit_name, "B/op")) {
        reading_sample(reading, METRIC_ALLOCATED, BYTES, value);
    } else if (g_str_equal(unit_name, "allocs/op")) {
        reading_sample(reading, METRIC_ALLOCATIONS, COST, value);
    } else if (g_str_equal(unit_name, "MB/s")) {
        reading_sample(reading, METRIC_BYTE_RATE, BYTES_PER_SECOND, 1e6 * value);
    } else if (g_str_equal(unit_name, "sec/op")) {
        reading_sample(reading, METRIC_TIME, SECONDS, value);
    } else {
        Unit *unit = g_hash_table_lookup(go->units, unit_name);
        if (!unit) {
            char *key = g_strdup(unit_name);
            g_hash_table_insert(go->units, key, unit = g_new(Unit, 1));
            *unit = unit_parse_other(key);
        }
        if (!g_str_equal(unit_name, METRIC_TIME)) reading_sample(reading, unit_name, *unit, value);
    }
}

static void read_figures(Go *go, const char *name, char *text) {
    select_benchmark(go, name);
    g_string_truncate(go->awaited, 0);
    while (*text) {
        const char *rest;
        double value = number_read(text, &rest);
        char *unit = skip_blanks(word_end(text)), *end = word_end(unit);
        bool sound = isnan(value) ? !strncmp(text, "NaN", 3) || !strncmp(text + 1, "Inf", 3) : is_blank(*rest);
        if (!sound || !*unit) {
            reading_fail(go->reading, "\"%.80s\" is not a number and its unit", text);
            return;
        }
        text = skip_blanks(end);
        *end = '\0';
        read_figure(go, value, unit);
    }
}

/* The benchmark's first message follows, further in. With -v or -json it came before. */
static void read_outcome(Go *go, char *name, bool failed) {
    Reading *reading = go->reading;
    *word_end(name) = '\0';
    select_benchmark(go, name);
    const char *message = skip_blanks(reading->next);
    bool has_message = message - reading->next > MAX(go->indent, 0) && *message != '-';
    if (!has_message) message = go->logged;
    g_autofree char *reason = message ? g_strchomp(g_strndup(message, strcspn(message, "\n"))) : NULL;
    (failed ? reading_failed : reading_skipped)(reading, reason);
    go->package_failed |= failed;
    g_string_truncate(go->awaited, 0);
}

/* A panic or a failed build ends a package with no word on any one benchmark. */
static void read_package_end(Go *go, char *line) {
    char *package = skip_blanks(line + strlen("FAIL"));
    if (*line == 'F' && *package && !go->package_failed) {
        g_autofree char *whole_line = g_strdelimit(g_strdup(line), "\t", ' ');
        *word_end(package) = '\0';
        reading_select(go->reading, package, AXES_NONE);
        reading_failed(go->reading, whole_line);
    }
    go->package_failed = false;
    g_string_truncate(go->awaited, 0);
}

static void read_other_line(Go *go, char *line) {
    char *outcome = strstr(line, "--- FAIL: Benchmark") ?: strstr(line, "--- SKIP: Benchmark");
    char *figures = go->awaited->len && strstr(line, " ns/op") ? find_figures(line) : NULL;
    if (outcome) {
        read_outcome(go, outcome + strlen("--- FAIL: "), outcome[4] == 'F');
    } else if (figures) {
        read_figures(go, go->awaited->str, figures);
    } else if (go->awaited->len && strstr(line, "panic: ")) {
        select_benchmark(go, go->awaited->str);
        reading_failed(go->reading, strstr(line, "panic: "));
        go->package_failed = true;
    } else if (g_str_has_prefix(line, "pkg: ")) {
        g_string_assign(go->package, skip_blanks(line + strlen("pkg: ")));
    } else if (g_str_has_prefix(line, "cpu: ")) {
        context_set(&go->reading->set->context, FACT_CPU, line + strlen("cpu: "));
    } else if (g_str_has_prefix(line, "goarch: ")) {
        context_set(&go->reading->set->context, FACT_ISA, line + strlen("goarch: "));
    } else if ((g_str_has_prefix(line, "FAIL") && is_blank(line[4])) || g_str_has_prefix(line, "ok  ")) {
        read_package_end(go, line);
    }
}

static void read_text(Reading *reading) {
    g_autoptr(GString) package = g_string_new(NULL), name = g_string_new(NULL), awaited = g_string_new(NULL);
    g_autoptr(GHashTable) units = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    Go go = {reading, package, name, awaited, units, -1, NULL, false};
    for (char *line; (line = reading_line(reading));) {
        gssize indent = skip_blanks(reading->at) - reading->at;
        if (go.indent < 0 && g_str_has_prefix(line, "goos: ")) go.indent = indent;
        bool named = is_name(line) && (go.indent < 0 || indent < go.indent + 4);
        char *name_end = word_end(line), *figures = named ? find_figures(name_end) : NULL;
        if (named) go.logged = NULL;
        if (!go.logged && *line && indent >= MAX(go.indent, 0) + 4) go.logged = reading->at + indent;
        if (figures) {
            go.indent = indent;
            *name_end = '\0';
            read_figures(&go, line, figures);
            continue;
        }
        if (named && memchr(reading->at, '\t', (size_t)(reading->next - reading->at)))
            g_string_append_len(g_string_truncate(awaited, 0), line, name_end - line);
        read_other_line(&go, line);
    }
}

const TextFormat go_text = {recognises, read_text};
