#include "report/fit.h"

#include "base/text.h"
#include "report/writers.h"

enum { FEWEST_ROWS = 10, CHARACTERS_A_ROW = 100 };

/* How much is kept, in the order in which it is given up. */
typedef enum { KEPT_SPARE_BLOCKS, KEPT_ROWS, KEPT_BLOCKS, KEPT_COUNT } Kept;

static guint spans_a_row(const Block *block) { return block->kind == BLOCK_CODE ? 2 : (guint)block->column_count; }

/* The copy borrows all but its texts, which `texts` holds. */
static Block *cut_block(const Block *block, guint rows, GPtrArray *texts) {
    Block *copy = g_memdup2(block, sizeof *block);
    guint64 most_spans = spans_a_row(block) ? (guint64)rows * spans_a_row(block) : block->spans->len;
    copy->spans = g_array_new(FALSE, FALSE, sizeof(Span));
    g_array_append_vals(copy->spans, block->spans->data, (guint)MIN(most_spans, block->spans->len));
    for (guint i = 0; i < copy->spans->len; i++) {
        Span *span = &g_array_index(copy->spans, Span, i);
        g_ptr_array_add(texts, span->text = text_shortened(span->text, (glong)rows * CHARACTERS_A_ROW));
    }
    return copy;
}

static void copy_free(gpointer copy) {
    g_array_unref(((Block *)copy)->spans);
    g_free(copy);
}

static char *write_part(const Report *report, const guint kept[KEPT_COUNT]) {
    g_autoptr(GPtrArray) copies = g_ptr_array_new_with_free_func(copy_free);
    g_autoptr(GPtrArray) texts = g_ptr_array_new_with_free_func(g_free), blocks = g_ptr_array_new();
    g_autoptr(Report) remarks = report_new(NULL);
    for (guint i = 0, spare = 0; i < report->blocks->len && copies->len < kept[KEPT_BLOCKS]; i++) {
        const Block *block = report->blocks->pdata[i];
        if (block->audience == FOR_PAGE || (block->spare && spare++ >= kept[KEPT_SPARE_BLOCKS])) continue;
        Block *copy = cut_block(block, kept[KEPT_ROWS], texts);
        g_ptr_array_add(copies, copy);
        g_ptr_array_add(blocks, copy);
        guint lost = (block->spans->len - copy->spans->len) / MAX(spans_a_row(block), 1);
        if (lost == 0) continue;
        Block *remark = report_add(remarks, BLOCK_LINE);
        block_say(remark, TONE_QUIET, "… and %u more rows.", lost);
        g_ptr_array_add(blocks, remark);
    }
    Block *remark = report_add(remarks, BLOCK_LINE);
    block_say(remark, TONE_QUIET, "Some of this report is left out, to fit the limit on its length.");
    g_ptr_array_add(blocks, remark);
    GString *out = g_string_new(NULL);
    write_markdown(&(Report){.blocks = blocks}, out);
    return g_string_free(out, FALSE);
}

static bool fits(const char *text, size_t most) { return (size_t)g_utf8_strlen(text, -1) <= most; }

/* Lowers one amount to the most that fits, or else to `least` and gives NULL. */
static char *write_most(const Report *report, guint kept[KEPT_COUNT], Kept which, guint least, size_t most) {
    char *best = NULL;
    for (guint low = least, end = kept[which] + 1; low < end;) {
        kept[which] = best ? low + (end - low) / 2 : least;
        g_autofree char *text = write_part(report, kept);
        if (!fits(text, most)) {
            end = kept[which];
            continue;
        }
        g_free(best);
        best = g_steal_pointer(&text);
        low = kept[which] + 1;
    }
    return best;
}

char *markdown_fitted(const Report *report, size_t most) {
    g_autoptr(GString) whole = g_string_new(NULL);
    write_markdown(report, whole);
    if (fits(whole->str, most)) return g_strdup(whole->str);
    guint kept[KEPT_COUNT] = {report->blocks->len, (guint)MAX(most, FEWEST_ROWS), report->blocks->len};
    for (Kept which = 0; which < KEPT_COUNT; which++) {
        char *text = write_most(report, kept, which, which == KEPT_ROWS ? FEWEST_ROWS : 0, most);
        if (text) return text;
    }
    return g_strdup("");
}
