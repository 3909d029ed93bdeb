/* One page that needs no other file, and runs no script but that of its flame graphs. */
#include "base/text.h"
#include "report/svg.h"
#include "report/writers.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'";

static const char style[] = {
#include "report.css.inc"
};

static void append_span(GString *out, const Span *span) {
    if (span->link) {
        append_escaped(g_string_append(out, "<a href=\""), span->link);
        g_string_append(out, "\">");
    }
    if (span->literal)
        g_string_append(out, "<code>");
    else if (span->tone != TONE_PLAIN)
        g_string_append_printf(out, "<span class=\"%s\">", tone_class(span->tone));
    append_escaped(out, span->text);
    g_string_append(out, span->literal ? "</code>" : span->tone != TONE_PLAIN ? "</span>" : "");
    if (span->link) g_string_append(out, "</a>");
}

static void open_cell(GString *out, const char *tag, const Block *table, size_t column) {
    static const char *const classes[2][2] = {{">", " class=\"detail\">"},
                                              {" class=\"numeric\">", " class=\"numeric detail\">"}};
    bool detail = column < 64 && table->details >> column & 1;
    g_string_append(g_string_append(out, tag), classes[table->columns[column].numeric][detail]);
}

static const Plot *first_plot(const Block *table, size_t column) {
    for (size_t cell = column; cell < table->spans->len; cell += table->column_count)
        if (block_span(table, cell)->plot) return block_span(table, cell)->plot;
    return NULL;
}

static void append_table(GString *out, const Block *table) {
    g_autofree bool *shown = g_new(bool, table->column_count);
    g_string_append(out, "<table>\n<tr>");
    for (size_t column = 0; column < table->column_count; column++) {
        const Plot *plot = first_plot(table, column);
        shown[column] = plot || table_shows_column(table, column);
        if (!shown[column]) continue;
        open_cell(out, "<th", table, column);
        append_escaped(out, table->columns[column].heading);
        if (plot) svg_append_legend(out, plot);
    }
    for (size_t cell = 0; cell < table->spans->len;) {
        g_string_append(out, "\n<tr>");
        for (size_t column = 0; column < table->column_count; column++, cell++) {
            const Span *span = block_span(table, cell);
            if (!shown[column]) continue;
            open_cell(out, "<td", table, column);
            if (span->plot)
                svg_append_plot(out, span->plot, span->tone);
            else
                append_span(out, span);
        }
    }
    g_string_append(out, "</table>");
}

/* A bar behind each line shows its heat. */
static void append_code(GString *out, const Block *block) {
    for (size_t span = 0; span < block->spans->len; span += 2) {
        const Span *code = block_span(block, span), *note = block_span(block, span + 1);
        g_string_append(out, "<div");
        if (code->tone != TONE_PLAIN) g_string_append_printf(out, " class=\"%s\"", tone_class(code->tone));
        if (code->heat > 0) g_string_append_printf(out, " style=\"--heat:%.0f\"", 100 * code->heat);
        append_escaped(g_string_append_c(out, '>'), code->text);
        if (*note->text) append_span(out, note);
        g_string_append(out, "</div>");
    }
}

static void append_block(GString *out, const Block *block) {
    static const char *const tags[] = {[BLOCK_HEADLINE] = "h1", [BLOCK_HEADING] = "h2", [BLOCK_LINE] = "p",
                                       [BLOCK_LISTING] = "pre", [BLOCK_TABLE] = "div",  [BLOCK_HEAT_MAP] = "div",
                                       [BLOCK_CODE] = "div",    [BLOCK_FLAMES] = "div", [BLOCK_DRAWING] = "div"};
    const char *class = block->column_count || block->drawing ? " class=\"wide\""
                        : block->continues                    ? " class=\"more\""
                                                              : "";
    if (block->kind == BLOCK_CODE) class = " class=\"code\"";
    if (block->kind == BLOCK_FLAMES) class = " class=\"flames\"";
    g_string_append_printf(out, "<%s%s>", tags[block->kind], class);
    if (block->kind == BLOCK_TABLE)
        append_table(out, block);
    else if (block->kind == BLOCK_CODE)
        append_code(out, block);
    else if (block->drawing)
        g_string_append(out, block->drawing);
    else if (block->kind == BLOCK_HEAT_MAP)
        svg_append_heat_map(out, block);
    else
        for (size_t span = 0; span < block->spans->len; span++) append_span(out, block_span(block, span));
    g_string_append_printf(out, "</%s>\n", tags[block->kind]);
}

static void append_title(GString *out, const Report *report) {
    const Block *first = report->blocks->len ? report->blocks->pdata[0] : NULL;
    g_string_append(out, "<title>lanelab");
    for (size_t span = 0; first && first->kind == BLOCK_HEADLINE && span < first->spans->len; span++)
        append_escaped(g_string_append(out, span ? "" : ": "), block_span(first, span)->text);
    g_string_append(out, "</title>\n");
}

/* The policy names the script by its hash, so nothing else on the page could run even if it were not escaped. */
static void append_head(GString *out, const char *script) {
    g_string_append(out, head);
    if (script) {
        g_autofree char *encoded = text_digest(script);
        g_string_append_printf(out, "; script-src 'sha256-%s'", encoded);
    }
    g_string_append(out, "\">\n");
}

void write_html(const Report *report, GString *out) {
    append_head(out, report->script);
    append_title(out, report);
    g_string_append_printf(out, "<style>\n%s%s</style>\n", style, report->style ?: "");
    for (guint i = 0; i < report->blocks->len; i++) {
        const Block *block = report->blocks->pdata[i];
        if (block->audience == FOR_PLAIN_TEXT) continue;
        /* A browser lays out nothing that is folded, yet still searches it. */
        if (block->fold) {
            append_escaped(g_string_append(out, "<details><summary>"), block->fold);
            g_string_append(out, "</summary>");
        }
        append_block(out, block);
        if (block->fold) g_string_append(out, "</details>\n");
    }
    if (report->script) g_string_append_printf(out, "<script>%s</script>\n", report->script);
    g_string_append(out, "</html>\n");
}
