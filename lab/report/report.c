#include "report/report.h"

#include "base/text.h"

static void span_clear(gpointer data) {
    Span *span = data;
    g_free(span->text);
    g_free(span->plot);
    g_free(span->link);
}

static void block_free(gpointer data) {
    Block *block = data;
    for (size_t column = 0; column < block->column_count; column++) g_free((char *)block->columns[column].heading);
    g_free(block->columns);
    g_free(block->fold);
    g_free(block->drawing);
    g_array_unref(block->spans);
    g_free(block);
}

Report *report_new(const char *const *row_keys) {
    Report *report = g_new(Report, 1);
    *report = (Report){.blocks = g_ptr_array_new_with_free_func(block_free),
                       .data = json_object_new_object(),
                       .rows = json_object_new_array(),
                       .row_keys = row_keys};
    return report;
}

void report_free(Report *report) {
    g_ptr_array_unref(report->blocks);
    json_object_put(report->data);
    json_object_put(report->rows);
    if (report->first_rows.free_data) report->first_rows.free_data(report->first_rows.data);
    g_free(report);
}

void report_append(Report *report, Report *more) {
    g_ptr_array_extend_and_steal(report->blocks, more->blocks);
    more->blocks = g_ptr_array_new_with_free_func(block_free);
    json_object_object_foreach(more->data, key, value)
        json_object_object_add(report->data, key, json_object_get(value));
    if (more->style) report->style = more->style;
    if (more->script) report->script = more->script;
}

static int print_stream(json_object *list, struct printbuf *out, int level G_GNUC_UNUSED, int flags) {
    const RecordSource *source = json_object_get_userdata(list);
    printbuf_strappend(out, "[");
    for (size_t i = 0; i < source->count; i++) {
        json_object *record = source->make(source->data, i);
        size_t size;
        const char *text = json_object_to_json_string_length(record, flags & ~JSON_C_TO_STRING_PRETTY, &size);
        sprintbuf(out, "%s\n    ", i ? "," : "");
        printbuf_memappend(out, text, (int)size);
        json_object_put(record);
    }
    return printbuf_strappend(out, "\n  ]");
}

void report_stream(Report *report, const char *key, RecordSource source) {
    json_object *list = json_object_new_array();
    report->first_rows = source;
    json_object_set_serializer(list, print_stream, &report->first_rows, NULL);
    json_object_object_add(report->data, key, list);
}

typedef struct {
    GPtrArray *items;
    json_object *(*make)(const void *item);
} ArraySource;

static json_object *make_of_item(void *data, size_t index) {
    const ArraySource *source = data;
    return source->make(source->items->pdata[index]);
}

static void array_source_free(void *source) {
    g_ptr_array_unref(((ArraySource *)source)->items);
    g_free(source);
}

void report_stream_array(Report *report, const char *key, GPtrArray *items, json_object *(*make)(const void *item)) {
    ArraySource source = {g_ptr_array_ref(items), make};
    report_stream(report, key,
                  (RecordSource){make_of_item, g_memdup2(&source, sizeof source), items->len, array_source_free});
}

Block *report_add(Report *report, BlockKind kind) {
    Block *block = g_new(Block, 1);
    *block = (Block){.kind = kind, .spans = g_array_new(FALSE, FALSE, sizeof(Span))};
    g_array_set_clear_func(block->spans, span_clear);
    g_ptr_array_add(report->blocks, block);
    return block;
}

Block *report_continue(Report *report, BlockKind kind) {
    Block *block = report_add(report, kind);
    block->continues = true;
    return block;
}

Block *report_add_for(Report *report, BlockKind kind, Audience audience) {
    Block *block = report_add(report, kind);
    block->audience = audience;
    return block;
}

Block *report_add_table(Report *report, const Column *columns, size_t column_count) {
    Block *table = report_add(report, BLOCK_TABLE);
    table->columns = g_memdup2(columns, column_count * sizeof *columns);
    for (size_t i = 0; i < column_count; i++) table->columns[i].heading = text_printable(columns[i].heading, false);
    table->column_count = column_count;
    return table;
}

static void add_span(Block *block, const char *text, Tone tone, bool literal) {
    Span span = {.text = text_printable(text, block->kind == BLOCK_LISTING), .tone = tone, .literal = literal};
    g_array_append_val(block->spans, span);
}

void block_say(Block *block, Tone tone, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    add_span(block, text, tone, false);
}

void block_quote(Block *block, const char *literal) { add_span(block, literal, TONE_PLAIN, true); }

void report_add_captioned(Report *report, Tone tone, const char *prose, const char *literal, const char *listing) {
    Block *line = report_add(report, BLOCK_LINE);
    block_say(line, tone, "%s", prose);
    if (literal) block_quote(line, literal);
    block_quote(report_continue(report, BLOCK_LISTING), listing);
}

void block_add_code(Block *block, Tone tone, double heat, const char *code, const char *note) {
    add_span(block, code, tone, false);
    g_array_index(block->spans, Span, block->spans->len - 1).heat = heat;
    add_span(block, note ? note : "", TONE_QUIET, false);
}

void block_link(Block *block, const char *address) {
    if (address && text_is_web_address(address))
        g_array_index(block->spans, Span, block->spans->len - 1).link =
            g_uri_escape_string(address, ":/?#@!&+,;=%", FALSE);
}

void block_draw(Block *block, Plot plot) {
    g_array_index(block->spans, Span, block->spans->len - 1).plot = g_memdup2(&plot, sizeof plot);
}

const Span *block_span(const Block *block, size_t index) { return &g_array_index(block->spans, Span, index); }

bool table_shows_column(const Block *table, size_t column) {
    for (size_t cell = column; cell < table->spans->len; cell += table->column_count)
        if (*block_span(table, cell)->text) return true;
    return false;
}
