/* One page that needs no other file, and runs no script but that of its flame graphs. */
#include "base/text.h"
#include "report/svg.h"
#include "report/writers.h"

static const char head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'";

static const char style[] =
    "<style>\n"
    ":root { color-scheme: light dark; --ink: #1f2328; --page: #fff; --good: #1a7f37; --bad: #cf222e;\n"
    "  --doubt: #9a6700; --quiet: #656d76; --after: #0969da; --worse: #f0503c; --better: #2aa58a }\n"
    "@media (prefers-color-scheme: dark) {\n"
    "  :root { --ink: #e6edf3; --page: #0d1117; --good: #3fb950; --bad: #ff7b72; --doubt: #d29922;\n"
    "    --quiet: #9198a1; --after: #58a6ff }\n}\n"
    "body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--page); max-width: 78rem;\n"
    "  margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }\n"
    "h1 { font-size: 1.6rem; margin: 0 } h2 { font-size: 1.1rem; margin: 2rem 0 .4rem } p { margin: 1rem 0 0 }\n"
    "h2 + p, p.more { margin-top: .2rem } code, pre, .name { font: 13px ui-monospace, monospace }\n"
    "h2 code { font-size: 1rem; font-weight: inherit } a { color: var(--after) }\n"
    "pre { padding: .7rem; margin: .3rem 0; background: #8882; white-space: pre-wrap }\n"
    ".wide { overflow-x: auto; margin: .7rem 0 } table { border-collapse: collapse; font-size: 14px }\n"
    "th, td { padding: .2rem .55rem; text-align: left; white-space: nowrap; border-bottom: 1px solid #8883 }\n"
    "th { color: var(--quiet); font-weight: 500; font-size: 13px } tr:hover td { background: #8881 }\n"
    "td:first-child { white-space: normal; min-width: 9rem; padding-left: 0 } th:first-child { padding-left: 0 }\n"
    ".numeric { text-align: right; font-variant-numeric: tabular-nums }\n"
    "details { display: inline-block; margin-right: 1.5rem } details[open] { display: block; margin-right: 0 }\n"
    "summary { cursor: pointer; padding: .25rem 0; color: var(--after) }\n"
    ".code { white-space: pre; overflow-x: auto; font: 12.5px/1.4 ui-monospace, monospace; margin: .3rem 0;\n"
    "  padding: .5rem 0; background: #8881 }\n"
    ".code div { width: max-content; min-width: 100%; box-sizing: border-box; padding: 0 .7rem;\n"
    "  background: linear-gradient(#f938, #f938) 0 / calc(var(--heat, 0) * 1.3ch / 8) no-repeat }\n"
    ".code div.bad { background-color: #f8514926 } .code div.good { background-color: #2ea04326 }\n"
    ".code div.bad, .code div.good { color: inherit; font-weight: inherit }\n"
    ".good { color: var(--good) } .bad { color: var(--bad); font-weight: 600 } .doubt { color: var(--doubt) }\n"
    ".quiet, .before { color: var(--quiet) } .after { color: var(--after) }\n"
    "svg { display: block; fill: currentColor } text { text-anchor: middle; font-size: 12px }\n"
    ".band { fill: #8882; stroke: #8885 } .range { stroke: currentColor; stroke-width: 2 }\n"
    ".open { fill: var(--page); stroke: currentColor } .samples path { stroke: currentColor; stroke-width: 3 }\n"
    ".map rect { stroke: #8883 } .worse { fill: var(--worse) } .better { fill: var(--better) }\n"
    ".side { text-anchor: end } .sure { font-weight: 700 } .unsure { opacity: .8 }\n"
    "@media (max-width: 40rem) { body { margin: 1rem auto } h1 { font-size: 1.3rem } th, td { padding: .2rem .3rem }\n"
    "  td code { font-size: 11px } td:first-child { line-height: 1.1 } .detail { display: none }\n"
    "  td .quiet { white-space: normal; overflow-wrap: normal } }\n"
    "</style>\n";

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
    g_string_append(out, style);
    if (report->style) g_string_append_printf(out, "<style>\n%s</style>\n", report->style);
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
