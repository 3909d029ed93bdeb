#include "base/text.h"
#include "report/writers.h"

/* A cell that is wider sticks out, and does not pad every other row. */
enum { COLUMN_GAP = 3, WIDEST_COLUMN = 120 };

static void append_span(GString *out, const Span *span, bool coloured) {
    static const char *const colours[TONE_COUNT] = {
        [TONE_GOOD] = "32", [TONE_BAD] = "1;31", [TONE_DOUBT] = "33", [TONE_QUIET] = "2"};
    if (coloured && colours[span->tone] && *span->text)
        g_string_append_printf(out, "\033[%sm%s\033[0m", colours[span->tone], span->text);
    else
        g_string_append(out, span->text);
}

static void end_line(GString *out) {
    while (out->len && out->str[out->len - 1] == ' ') g_string_truncate(out, out->len - 1);
    g_string_append_c(out, '\n');
}

static void append_cell(GString *out, const Span *cell, bool numeric, int width, bool coloured) {
    if (width == 0) return;
    int padding = MAX(width - text_width(cell->text), 0);
    g_string_append_printf(out, "%*s", numeric ? padding : 0, "");
    append_span(out, cell, coloured);
    g_string_append_printf(out, "%*s", (numeric ? 0 : padding) + COLUMN_GAP, "");
}

static int column_width(const Block *table, size_t column) {
    if (!table_shows_column(table, column)) return 0;
    int width = text_width(table->columns[column].heading);
    for (size_t cell = column; cell < table->spans->len; cell += table->column_count)
        width = MAX(width, text_width(block_span(table, cell)->text));
    return MIN(width, WIDEST_COLUMN);
}

static void append_table(GString *out, const Block *table, bool coloured) {
    g_autofree int *widths = g_new(int, table->column_count);
    for (size_t column = 0; column < table->column_count; column++) {
        Span heading = {.text = (char *)table->columns[column].heading, .tone = TONE_QUIET};
        widths[column] = column_width(table, column);
        append_cell(out, &heading, table->columns[column].numeric, widths[column], coloured);
    }
    for (size_t cell = 0; cell < table->spans->len;) {
        end_line(out);
        for (size_t column = 0; column < table->column_count; column++, cell++)
            append_cell(out, block_span(table, cell), table->columns[column].numeric, widths[column], coloured);
    }
}

static void append_listing(GString *out, const char *text) {
    g_auto(GStrv) lines = g_strsplit(text, "\n", -1);
    for (char **line = lines; *line; line++) g_string_append_printf(out, "%s    %s", line == lines ? "" : "\n", *line);
}

static void append_code(GString *out, const Block *block, bool coloured) {
    for (size_t span = 0; span < block->spans->len; span++) {
        if (span && span % 2 == 0) end_line(out);
        append_span(out, block_span(block, span), coloured);
    }
}

static void append_blocks(const Report *report, GString *out, bool coloured) {
    for (guint i = 0; i < report->blocks->len; i++) {
        const Block *block = report->blocks->pdata[i];
        if (block->audience == FOR_PAGE) continue;
        if (i > 0 && !block->continues) end_line(out);
        if (block->column_count)
            append_table(out, block, coloured);
        else if (block->kind == BLOCK_CODE)
            append_code(out, block, coloured);
        else if (block->kind == BLOCK_LISTING)
            append_listing(out, block_span(block, 0)->text);
        else
            for (size_t span = 0; span < block->spans->len; span++) append_span(out, block_span(block, span), coloured);
        end_line(out);
    }
}

void write_text(const Report *report, GString *out) { append_blocks(report, out, false); }

void write_coloured_text(const Report *report, GString *out) { append_blocks(report, out, true); }
