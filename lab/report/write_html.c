/* One page that needs no other file. */
#include "report/writers.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n<title>lanelab</title>\n<style>\n"
    ":root { color-scheme: light dark; --good: #1a7f37; --bad: #cf222e; --doubt: #9a6700; --quiet: #656d76 }\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  :root { --good: #3fb950; --bad: #ff7b72; --doubt: #d29922; --quiet: #9198a1 }\n}\n"
    "body { font: 15px/1.5 system-ui, sans-serif; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }\n"
    "h1 { font-size: 1.4rem } pre, table { display: block; overflow-x: auto } table { border-collapse: collapse }\n"
    "th, td { padding: .25rem .7rem; text-align: left; white-space: nowrap; border-bottom: 1px solid #8884 }\n"
    "pre { padding: .7rem; background: #8882 } .numeric { text-align: right; font-variant-numeric: tabular-nums }\n"
    ".good { color: var(--good) } .bad { color: var(--bad); font-weight: 600 }\n"
    ".doubt { color: var(--doubt) } .quiet { color: var(--quiet) }\n</style>\n";

static void append_span(GString *out, const Span *span) {
    static const char *const classes[TONE_COUNT] = {"plain", "good", "bad", "doubt", "quiet"};
    g_autofree char *escaped = g_markup_escape_text(span->text, -1);
    if (span->literal)
        g_string_append_printf(out, "<code>%s</code>", escaped);
    else
        g_string_append_printf(out, "<span class=\"%s\">%s</span>", classes[span->tone], escaped);
}

static void append_cell(GString *out, const char *tag, const Column *column, const Span *span) {
    g_string_append_printf(out, column->numeric ? "<%s class=\"numeric\">" : "<%s>", tag);
    append_span(out, span);
}

static void append_rows(GString *out, const Block *table) {
    g_autofree bool *shown = g_new(bool, table->column_count);
    g_string_append(out, "\n<tr>");
    for (size_t column = 0; column < table->column_count; column++) {
        shown[column] = table_shows_column(table, column);
        Span heading = {.text = (char *)table->columns[column].heading};
        if (shown[column]) append_cell(out, "th", &table->columns[column], &heading);
    }
    for (size_t cell = 0; cell < table->spans->len;) {
        g_string_append(out, "\n<tr>");
        for (size_t column = 0; column < table->column_count; column++, cell++)
            if (shown[column]) append_cell(out, "td", &table->columns[column], block_span(table, cell));
    }
}

void write_html(const Report *report, GString *out) {
    static const char *const tags[] = {
        [BLOCK_HEADLINE] = "h1", [BLOCK_LINE] = "p", [BLOCK_LISTING] = "pre", [BLOCK_TABLE] = "table"};
    g_string_append(out, head);
    for (guint i = 0; i < report->blocks->len; i++) {
        const Block *block = report->blocks->pdata[i];
        g_string_append_printf(out, "<%s>", tags[block->kind]);
        if (block->kind == BLOCK_TABLE)
            append_rows(out, block);
        else
            for (size_t span = 0; span < block->spans->len; span++) append_span(out, block_span(block, span));
        g_string_append_printf(out, "</%s>\n", tags[block->kind]);
    }
    g_string_append(out, "</html>\n");
}
