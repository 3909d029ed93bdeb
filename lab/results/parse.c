#include "results/parse.h"

#include "results/decode.h"
#include "results/document.h"
#include "results/formats.h"
#include "results/go_events.h"
#include "results/merge.h"

#include <string.h>

static bool keep(GPtrArray *sets, Reading *reading, GError **error) {
    ResultSet *set = reading_finish(reading, error);
    if (!set) return false;
    context_set(&set->context, FACT_LABEL, reading->source);
    g_ptr_array_add(sets, set);
    return true;
}

/* JSON that no format knows may be a line of a log, so its fault is only a `doubt`. */
static bool read_documents(const char *source, const GString *text, GPtrArray *sets, GError **doubt, GError **error) {
    for (const char *start = document_find(text->str); start;) {
        g_auto(Reading) reading = reading_new(source, text->str, text->len);
        reading.next = start;
        if (document_read(&reading, json_formats)) {
            if (!keep(sets, &reading, error)) return false;
        } else if (reading.error && !*doubt) {
            reading_finish(&reading, doubt);
        }
        start = document_find(reading.next);
    }
    return true;
}

static const TextFormat *find_text_format(Reading *reading) {
    for (const char *line; (line = reading_line(reading));)
        for (const TextFormat *const *format = text_formats; *line && *format; format++)
            if ((*format)->recognises(line)) return *format;
    return NULL;
}

static bool read_text(const char *source, const char *suite, const GString *text, GPtrArray *sets, GError **error) {
    g_auto(Reading) reading = reading_new(source, text->str, text->len);
    const TextFormat *format = find_text_format(&reading) ?: &plain_lines;
    reading.next = reading.text;
    reading.suite = suite;
    format->read(&reading);
    if (format == &plain_lines && !reading.current && !reading.error) return true;
    return keep(sets, &reading, error);
}

static ResultSet *no_results(const char *source, const char *cause, GError **error) {
    g_set_error(error, LAB_ERROR, LAB_ERROR_NO_RESULTS, "%s: %s", source, cause);
    return NULL;
}

bool parse_decode(const char *source, GString *text, GError **error) {
    if (!decode_source(source, 0, text, error)) return false;
    return text->str[strspn(text->str, " \t\n")] || no_results(source, "it is empty", error);
}

ResultSet *parse_results(const char *source, const char *suite, const GString *text, GError **error) {
    g_autoptr(GPtrArray) sets = g_ptr_array_new_with_free_func((GDestroyNotify)result_set_free);
    g_autoptr(GError) doubt = NULL;
    bool is_wrapped = go_events_found(text);
    g_autoptr(GString) unwrapped = is_wrapped ? go_events_unwrap(source, text, error) : NULL;
    if (is_wrapped && !(text = unwrapped)) return NULL;
    if (!read_documents(source, text, sets, &doubt, error)) return NULL;
    if (!sets->len && !read_text(source, suite, text, sets, error)) return NULL;
    if (!sets->len && doubt) {
        g_propagate_error(error, g_steal_pointer(&doubt));
        return NULL;
    }
    if (!sets->len)
        return no_results(source, "no results in a format that lanelab reads; `lanelab show --help` lists them", error);

    g_autoptr(ResultSet) set = results_merge(sets, source, error);
    if (set && !set->results->len && !set->notes.failed->len && !set->notes.skipped->len && !set->notes.shards->len)
        return no_results(source, "it holds no benchmarks", error);
    if (set && doubt) notes_warn(&set->notes, "a part was passed over: %s", doubt->message);
    return g_steal_pointer(&set);
}
