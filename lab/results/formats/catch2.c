/* Catch2's --reporter xml, versions 2 and 3. Times are in ns. */
#include "results/formats.h"

#include <string.h>

typedef struct {
    Reading *reading;
    GPtrArray *path; /* the names of the test case and its open sections */
    int depth;
    bool in_benchmark, failure_told, done;
    double samples, mean, deviation, margin;
} TestRun;

static const char *find_root(const char *text) {
    for (; (text = strstr(text, "<Catch")); text++)
        if (!strncmp(text, "<Catch2TestRun", strlen("<Catch2TestRun")) || strchr(" >\n", text[strlen("<Catch")]))
            return text;
    return NULL;
}

static bool recognises(const char *line) { return find_root(line); }

typedef struct {
    const char **names, **values;
} Attributes;

static const char *attribute(Attributes attributes, const char *name) {
    for (size_t i = 0; attributes.names[i]; i++)
        if (g_str_equal(attributes.names[i], name)) return attributes.values[i];
    return "";
}

static double figure(Attributes attributes, const char *name, GError **error) {
    const char *text = attribute(attributes, name);
    double value = number_whole(text);
    if (isnan(value) && g_ascii_isdigit(*text) && !*error) lab_fail(error, "\"%.80s\" is not a plain number", text);
    return value;
}

static void open_path(TestRun *run, const char *last) {
    g_autoptr(GString) name = g_string_new(NULL);
    for (guint i = 0; i < run->path->len; i++)
        g_string_append_printf(name, i ? "/%s" : "%s", (char *)run->path->pdata[i]);
    if (last) g_string_append_printf(name, name->len ? "/%s" : "%s", last);
    reading_open(run->reading, name->str, AXES_EQUALS);
}

static void start_in_benchmark(TestRun *run, const char *element, Attributes attributes, GError **error) {
    /* --benchmark-no-analysis writes zeros for what it did not work out. */
    double level = figure(attributes, "ci", error);
    if (g_str_equal(element, "mean")) run->mean = figure(attributes, "value", error);
    if (g_str_equal(element, "mean") && level == 0.95)
        run->margin = (figure(attributes, "upperBound", error) - figure(attributes, "lowerBound", error)) / 2;
    if (g_str_equal(element, "standardDeviation") && level != 0) run->deviation = figure(attributes, "value", error);
    if (g_str_equal(element, "failed")) reading_failed(run->reading, attribute(attributes, "message"));
}

static bool is_scope(const char *element) {
    return g_str_equal(element, "TestCase") || g_str_equal(element, "Section");
}

static void start(GMarkupParseContext *context G_GNUC_UNUSED, const char *element, const char **names,
                  const char **values, void *data, GError **error) {
    TestRun *run = data;
    Attributes attributes = {names, values};
    if (++run->depth > DEEPEST_NESTING) {
        lab_fail(error, "nesting too deep");
    } else if (is_scope(element)) {
        if (g_str_equal(element, "TestCase")) run->failure_told = false;
        g_ptr_array_add(run->path, g_strdup(attribute(attributes, "name")));
    } else if (g_str_equal(element, "BenchmarkResults")) {
        open_path(run, attribute(attributes, "name"));
        run->in_benchmark = true;
        run->mean = run->deviation = run->margin = NAN;
        run->samples = figure(attributes, "samples", error);
    } else if (run->in_benchmark) {
        start_in_benchmark(run, element, attributes, error);
    } else if (g_str_equal(element, "OverallResult") && g_str_equal(attribute(attributes, "success"), "false") &&
               !run->failure_told) {
        open_path(run, NULL);
        reading_failed(run->reading, "the test case failed");
    }
}

static void end(GMarkupParseContext *context G_GNUC_UNUSED, const char *element, void *data, GError **error) {
    TestRun *run = data;
    if (is_scope(element)) g_ptr_array_set_size(run->path, (gint)run->path->len - 1);
    if (g_str_equal(element, "BenchmarkResults")) {
        Result *time = reading_mean(run->reading, METRIC_TIME, NANOSECONDS, run->mean, run->deviation);
        time->count = run->samples;
        time->noise = run->margin / run->mean;
        run->in_benchmark = false;
        run->failure_told |= isnan(run->mean);
    }
    run->done = --run->depth == 0;
    if (run->done) lab_fail(error, "done"); /* a log may follow */
}

/* A line at a time, so that an error has its place. */
static void read_run(Reading *reading) {
    static const GMarkupParser parser = {.start_element = start, .end_element = end};
    g_autoptr(GPtrArray) path = g_ptr_array_new_with_free_func(g_free);
    TestRun run = {.reading = reading, .path = path};
    g_autoptr(GMarkupParseContext) context = g_markup_parse_context_new(&parser, 0, &run, NULL);
    g_autoptr(GError) error = NULL;
    while (!error && reading_line(reading))
        g_markup_parse_context_parse(context, reading->at, reading->next - reading->at, &error);
    if (run.done) return;
    if (error)
        reading_fail(reading, "broken XML: %s", error->message);
    else
        reading_fail(reading, "the XML stops short; was the run cut off?");
}

static void read_text(Reading *reading) {
    for (const char *root; !reading->error && (root = find_root(reading->next));) {
        reading->next = root;
        read_run(reading);
    }
}

const TextFormat catch2_xml = {recognises, read_text};
