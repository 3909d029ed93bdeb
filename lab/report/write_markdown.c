/* GitHub's dialect. Users' text goes in code spans, where no markup, link or @mention comes alive. */
#include "report/writers.h"

#include <string.h>

/* Longer than any run of backticks in the text. */
static char *fence_for(const char *text, size_t shortest) {
    for (const char *run = strchr(text, '`'); run; run = strchr(run + strspn(run, "`"), '`'))
        shortest = MAX(shortest, strspn(run, "`") + 1);
    return g_strnfill(shortest, '`');
}

static void append_code(GString *out, const char *text, bool in_table) {
    g_autofree char *fence = fence_for(text, 1);
    const char *padding = fence[1] ? " " : "";
    g_string_append(g_string_append(out, fence), padding);
    for (; *text; text++) g_string_append_c(in_table && *text == '|' ? g_string_append_c(out, '\\') : out, *text);
    g_string_append(g_string_append(out, padding), fence);
}

static void append_prose(GString *out, const char *text) {
    for (; *text; text++) {
        if (strchr("\\`*_[]<>|~&#$", *text)) g_string_append_c(out, '\\');
        g_string_append_c(out, *text);
        /* No escape stops a mention, but an unseen joiner does. */
        if (*text == '@' && g_ascii_isalnum(text[1])) g_string_append(out, "\u2060");
    }
}

static void append_span(GString *out, const Span *span, bool in_table) {
    if (!*span->text) return;
    const char *emphasis = in_table && span->tone == TONE_BAD ? "**" : "";
    g_string_append(g_string_append(out, emphasis), span->link ? "[" : "");
    if (span->literal)
        append_code(out, span->text, in_table);
    else
        append_prose(out, span->text);
    if (span->link) g_string_append_printf(out, "](%s)", span->link);
    g_string_append(out, emphasis);
}

static void append_table(GString *out, const Block *table) {
    g_autoptr(GString) rule = g_string_new("|\n");
    g_autofree bool *shown = g_new(bool, table->column_count);
    for (size_t column = 0; column < table->column_count; column++) {
        shown[column] = table_shows_column(table, column);
        if (!shown[column]) continue;
        Span heading = {.text = (char *)table->columns[column].heading, .literal = table->kind == BLOCK_HEAT_MAP};
        append_span(g_string_append(out, "| "), &heading, true);
        g_string_append_c(out, ' ');
        g_string_append(rule, table->columns[column].numeric ? "|--:" : "|:--");
    }
    g_string_append(out, rule->str);
    for (size_t cell = 0; cell < table->spans->len;) {
        g_string_append(out, "|\n");
        for (size_t column = 0; column < table->column_count; column++, cell++) {
            if (!shown[column]) continue;
            append_span(g_string_append(out, "| "), block_span(table, cell), true);
            g_string_append_c(out, ' ');
        }
    }
    g_string_append_c(out, '|');
}

static void append_listing(GString *out, const char *text) {
    g_autofree char *fence = fence_for(text, 3);
    g_string_append_printf(out, "%s\n%s\n%s", fence, text, fence);
}

/* Forges colour the lines that begin with + and -. */
static void append_diff(GString *out, const Block *block) {
    g_autoptr(GString) lines = g_string_new(NULL);
    for (size_t span = 0; span < block->spans->len; span++)
        g_string_append(g_string_append(lines, block_span(block, span)->text), span % 2 ? "\n" : "");
    g_autofree char *fence = fence_for(lines->str, 3);
    g_string_append_printf(out, "%sdiff\n%s%s", fence, lines->str, fence);
}

static void open_fold(GString *out, const char *title) {
    g_autofree char *escaped = g_markup_escape_text(title, -1);
    g_string_append_printf(out, "<details><summary>%s</summary>\n\n", escaped);
}

void write_markdown(const Report *report, GString *out) {
    for (guint i = 0; i < report->blocks->len; i++) {
        const Block *block = report->blocks->pdata[i];
        if (block->audience == FOR_PAGE) continue;
        if (i > 0) g_string_append_c(out, '\n');
        if (block->folds_in_markdown) open_fold(out, block->fold);
        if (block->kind == BLOCK_HEADLINE) g_string_append(out, "### ");
        if (block->kind == BLOCK_HEADING) g_string_append(out, "#### ");
        if (block->column_count)
            append_table(out, block);
        else if (block->kind == BLOCK_CODE)
            append_diff(out, block);
        else if (block->kind == BLOCK_LISTING)
            append_listing(out, block_span(block, 0)->text);
        else
            for (size_t span = 0; span < block->spans->len; span++) append_span(out, block_span(block, span), false);
        g_string_append(out, block->folds_in_markdown ? "\n\n</details>\n" : "\n");
    }
}
