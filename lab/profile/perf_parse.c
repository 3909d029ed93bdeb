/* The lines of `perf script`:
 *     6020 16196.558370532: PERF_RECORD_MMAP2 6020/6020: [0x55cfac408000(0x1000) @ 0x1000 fe:00 1 2]: r-xp /bin/x
 *     6020 16196.759743792:     flat:      55cfac408204 (/bin/x)
 *     6020 16196.759754138:     deep:
 *     <tab>            1204 (/bin/x)          and so on, for each caller */
#include "profile/perf.h"

#include "results/results.h"

#include <string.h>

typedef struct {
    PerfResult result;
    GArray *stack; /* Place; the offsets are as perf gives them */
    int64_t stack_time_ns;
    bool in_stack;
} Parser;

static const char *object_named(const char *name, uint64_t address) {
    if (address >> 63 && address != UINT64_MAX) return result_intern(PLACE_KERNEL);
    if (g_str_has_prefix(name, "/tmp/perf-") || g_str_has_prefix(name, "//anon"))
        return result_intern("[generated code]");
    return result_intern(*name == '/' || g_str_equal(name, "[vdso]") ? name : PLACE_UNKNOWN);
}

static bool parse_place(char *text, Place *place) {
    char *rest, *end = strrchr(text, ')');
    place->offset = g_ascii_strtoull(text, &rest, 16);
    if (!end || !g_str_has_prefix(rest, " (")) return false;
    *end = '\0';
    place->object = object_named(rest + 2, place->offset);
    return true;
}

static Place located(const Parser *parser, Place place, bool is_address) {
    if (*place.object != '/') return (Place){place.object, 0};
    return is_address ? recording_locate(parser->result.recording, place.object, place.offset) : place;
}

/* Some versions of perf give a stack as addresses, and some as offsets in files, which are never so large. */
static void end_stack(Parser *parser) {
    Place *places = (Place *)(gpointer)parser->stack->data;
    guint count = parser->stack->len, depth = 0;
    bool addresses = false;
    for (guint i = 0; i < count; i++) addresses |= *places[i].object == '/' && places[i].offset > UINT32_MAX;
    for (guint i = 0; i < count; i++) {
        bool within_kernel = depth && g_str_equal(places[i].object, PLACE_KERNEL);
        bool past_the_end = depth && g_str_equal(places[i].object, PLACE_UNKNOWN);
        if (!within_kernel && !past_the_end) places[depth++] = located(parser, places[i], addresses);
    }
    if (depth > 1) recording_add_sample(parser->result.recording, parser->stack_time_ns, 0, places, depth);
    g_array_set_size(parser->stack, 0);
    parser->in_stack = false;
}

static void parse_mapping(Parser *parser, const char *text, int64_t time_ns) {
    const char *range = strstr(text, ": ["), *size = strchr(text, '('), *offset = strstr(text, " @ ");
    const char *rights = strstr(text, "]: "), *path = rights ? strchr(rights + 3, ' ') : NULL;
    if (!range || !size || !offset || !path || path[1] != '/' || !memchr(rights, 'x', (size_t)(path - rights))) return;
    uint64_t start = g_ascii_strtoull(range + 3, NULL, 16);
    Place place = {object_named(path + 1, start), g_ascii_strtoull(offset + 3, NULL, 16)};
    Mapping mapping = {start, start + g_ascii_strtoull(size + 1, NULL, 16), place, time_ns};
    g_array_append_val(parser->result.recording->mappings, mapping);
}

static void parse_event(Parser *parser, char *line, int ignored) {
    char *at;
    gint64 process = g_ascii_strtoll(line, &at, 10), time_ns = g_ascii_strtoll(at, &at, 10) * 1000000000;
    if (*at != '.') return;
    time_ns += g_ascii_strtoll(at + 1, &at, 10);
    at += strspn(at, ": ");
    if (g_str_has_prefix(at, "PERF_RECORD_LOST lost "))
        parser->result.lost += g_ascii_strtoull(strrchr(at, ' '), NULL, 10);
    if (process == ignored) return;

    Place place;
    if (g_str_has_prefix(at, "PERF_RECORD_MMAP")) {
        parse_mapping(parser, at, time_ns);
    } else if (g_str_has_prefix(at, "deep")) {
        parser->in_stack = true;
        parser->stack_time_ns = time_ns;
    } else if (g_str_has_prefix(at, "flat") && parse_place(at + strcspn(at, " "), &place)) {
        parser->result.misses_kernel |= g_str_has_prefix(at, "flat:u");
        place = located(parser, place, true);
        recording_add_sample(parser->result.recording, time_ns, 1, &place, 1);
    }
}

PerfResult perf_parse(char *text, int ignored) {
    g_autoptr(GArray) stack = g_array_new(FALSE, FALSE, sizeof(Place));
    Parser parser = {.result.recording = recording_new(), .stack = stack};
    for (char *line; (line = strsep(&text, "\n"));) {
        Place place;
        if (*line != '\t') {
            end_stack(&parser);
            parse_event(&parser, line, ignored);
        } else if (parser.in_stack && parse_place(line, &place)) {
            g_array_append_val(stack, place);
        }
    }
    end_stack(&parser);
    return parser.result;
}
