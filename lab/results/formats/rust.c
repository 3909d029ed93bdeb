/* What `cargo bench` prints, from libtest or from criterion. One log can hold both. */
#include "base/text.h"
#include "results/formats.h"

#include <string.h>

typedef struct {
    Reading *reading;
    GString *last_line;
    GString *running; /* announced, and without a result yet */
} Rust;

typedef struct {
    double values[3]; /* an estimate between the bounds of its 95% interval */
    Unit unit;
} Estimate;

static Unit unit_of_estimate(const char *name) {
    static const char prefixes[] = "KMG";
    if (!g_str_has_suffix(name, "elem/s")) return unit_parse(name);
    const char *prefix = strchr(prefixes, *name);
    return (Unit){UNIT_RATE, "/s", prefix ? pow(1000, (double)(prefix - prefixes + 1)) : 1, BETTER_HIGHER};
}

/* "[320.62 ps 323.90 ps 1.0275 ns]". Changes in percent have the same labels, and no units. */
static bool read_estimate(const char *text, Estimate *estimate) {
    text = text_skip_blanks(text);
    if (*text++ != '[') return false;
    for (int i = 0; i < 3; i++) {
        double value = number_read(text_skip_blanks(text), &text);
        text = text_skip_blanks(text);
        char name[16] = "";
        size_t size = strcspn(text, " ]");
        memcpy(name, text, size < sizeof name ? size : 0);
        text += size;
        Unit unit = unit_of_estimate(name);
        if (isnan(value) || (unit.kind != UNIT_TIME && unit.kind != UNIT_BYTE_RATE && !g_str_equal(unit.name, "/s")))
            return false;
        estimate->values[i] = unit_convert(unit, value);
        estimate->unit = unit.kind == UNIT_TIME ? NANOSECONDS : unit.kind == UNIT_RATE ? PER_SECOND : BYTES_PER_SECOND;
    }
    return true;
}

static const char *find_criterion_time(const char *line, Estimate *estimate) {
    const char *label = g_strrstr(line, "time:");
    return label && read_estimate(label + strlen("time:"), estimate) && estimate->unit.kind == UNIT_TIME ? label : NULL;
}

static bool recognises(const char *line) {
    return (g_str_has_prefix(line, "test ") && (strstr(line, " ... bench:") || strstr(line, " ... FAILED"))) ||
           (g_str_has_prefix(line, "Benchmarking ") && strstr(line, ": Warming up")) ||
           (strstr(line, "time:") && find_criterion_time(line, &(Estimate){0}));
}

static void add_estimate(Reading *reading, const char *metric, const Estimate *estimate) {
    const double *values = estimate->values;
    reading_lone_value(reading, metric, estimate->unit, values[1])->noise = (values[2] - values[0]) / 2 / values[1];
}

static void open_running(Rust *rust) {
    reading_open(rust->reading, g_strstrip(rust->running->str), AXES_EQUALS | AXES_NUMBERS);
    g_string_truncate(rust->running, 0);
}

/* "3,296.5 ns/iter (+/- 521) = 310 MB/s": Rust groups with commas in every locale. */
static void read_libtest_figures(Rust *rust, const char *text) {
    Numeral time = numeral_read(text_skip_blanks(text));
    const char *spread = strstr(time.rest, "(+/- "), *rate = strstr(time.rest, ") = ");
    g_autofree char *unit_name = g_strndup(time.rest, strcspn(time.rest, " "));
    Unit unit = unit_parse(unit_name);
    if (isnan(time.value) || !strchr(unit_name, '/')) reading_fail(rust->reading, "\"%.80s\" is not a time", text);
    open_running(rust);
    double value = numeral_value(time, '.');
    reading_lone_value(rust->reading, unit_metric(unit), unit, value)->noise =
        spread ? numeral_value(numeral_read(spread + strlen("(+/- ")), '.') / value : NAN;
    if (rate && g_str_has_suffix(rate, " MB/s"))
        reading_lone_value(rust->reading, METRIC_BYTE_RATE, BYTES_PER_SECOND,
                           1e6 * numeral_value(numeral_read(rate + strlen(") = ")), '.'));
}

/* What a benchmark prints can come between its name and its outcome. "ignored" is also said of every plain test. */
static void read_libtest(Rust *rust, const char *line) {
    const char *dots = g_str_has_prefix(line, "test ") ? g_strrstr(line, " ...") : NULL, *name = line + strlen("test ");
    if (dots && dots >= name) g_string_append_len(g_string_truncate(rust->running, 0), name, dots - name);
    const char *outcome = dots ? text_skip_blanks(dots + strlen(" ...")) : line;
    if (!rust->running->len) return;
    if (g_str_has_prefix(outcome, "bench:")) {
        read_libtest_figures(rust, outcome + strlen("bench:"));
    } else if (g_str_has_prefix(outcome, "FAILED")) {
        open_running(rust);
        reading_failed(rust->reading, NULL);
    } else if (g_str_has_prefix(outcome, "ignored") || g_str_equal(outcome, "ok")) {
        g_string_truncate(rust->running, 0);
    }
}

/* A long name stands on the line before its time. */
static void read_criterion(Rust *rust, const char *line) {
    Estimate estimate;
    const char *label = find_criterion_time(line, &estimate), *warming = strstr(line, ": Warming up");
    if (label) {
        g_string_append_len(g_string_truncate(rust->running, 0), line, label - line);
        if (label == line) g_string_assign(rust->running, rust->last_line->str);
        open_running(rust);
        add_estimate(rust->reading, METRIC_TIME, &estimate);
    } else if (g_str_has_prefix(line, "thrpt:") && strstr(rust->last_line->str, "time:") && rust->reading->current &&
               read_estimate(line + strlen("thrpt:"), &estimate) && estimate.unit.kind != UNIT_TIME) {
        add_estimate(rust->reading, estimate.unit.kind == UNIT_RATE ? METRIC_ITEM_RATE : METRIC_BYTE_RATE, &estimate);
    } else if (g_str_has_prefix(line, "Benchmarking ") && warming >= line + strlen("Benchmarking ")) {
        const char *name = line + strlen("Benchmarking ");
        g_string_append_len(g_string_truncate(rust->running, 0), name, warming - name);
    } else if (strstr(line, "time:   [") && !strchr(line, '%')) {
        reading_fail(rust->reading, "\"%.80s\" is not three times with their units", strstr(line, "time:"));
    }
}

/* criterion dies with the benchmark that it is running. */
static void read_panic(Rust *rust, const char *line) {
    const char *panic = strstr(line, "thread 'main' ");
    if (!rust->running->len || !((panic && strstr(panic, "panicked")) || g_str_has_prefix(line, "error: bench failed")))
        return;
    open_running(rust);
    reading_failed(rust->reading, panic ?: line);
}

static void read_text(Reading *reading) {
    g_autoptr(GString) last_line = g_string_new(NULL), running = g_string_new(NULL);
    Rust rust = {reading, last_line, running};
    for (const char *line; (line = reading_line(reading));) {
        read_libtest(&rust, line);
        read_criterion(&rust, line);
        read_panic(&rust, line);
        if (*line) g_string_assign(last_line, line);
    }
}

const TextFormat rust_text = {recognises, read_text};
