#include "base/spelling.h"

#include <string.h>

enum { MOST_SLIPS = 3, MOST_SUGGESTIONS = 4, FAR = 100 };

/* The fewest letters to add, drop, change or swap with a neighbour. */
static size_t count_slips(const char *a, const char *b) {
    size_t rows = strlen(a) + 1, columns = strlen(b) + 1;
    if (rows > columns + MOST_SLIPS) return FAR;
    g_autofree size_t *slips = g_new0(size_t, rows * columns);
    for (size_t i = 0; i < rows; i++)
        for (size_t j = 0; j < columns; j++) {
            size_t at = i * columns + j, best = i + j;
            if (i && j)
                best =
                    MIN(MIN(slips[at - 1], slips[at - columns]) + 1, slips[at - columns - 1] + (a[i - 1] != b[j - 1]));
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, slips[at - 2 * columns - 2] + 1);
            slips[at] = best;
        }
    return slips[rows * columns - 1];
}

static size_t distance(const char *word, const char *known) {
    g_autofree char *typed = g_ascii_strdown(word + strspn(word, "-"), -1);
    known += strspn(known, "-");
    size_t length = strlen(typed), slips = count_slips(typed, known);
    if (length > 1 && g_str_has_prefix(known, typed)) return MIN(slips, 1);
    return slips <= CLAMP(length / 3, 1, MOST_SLIPS) ? slips : FAR;
}

char *spelling_suggestion(const char *word, const GPtrArray *known) {
    size_t least = FAR, count = 0;
    for (guint i = 0; i < known->len; i++) least = MIN(least, distance(word, known->pdata[i]));
    if (least == FAR) return NULL;
    GString *text = g_string_new("did you mean");
    for (guint i = 0; i < known->len && count < MOST_SUGGESTIONS; i++)
        if (distance(word, known->pdata[i]) == least)
            g_string_append_printf(text, count++ ? " or `%s`" : " `%s`", (const char *)known->pdata[i]);
    return g_string_free(g_string_append_c(text, '?'), FALSE);
}
