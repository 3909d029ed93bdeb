/* Short stretches are aligned exactly. Long ones are first cut at runs that occur once on each side, as in patience
 * diff, and what is still long is aligned through a sliding window. */
#include "profile/assembly/align.h"

#include <stdbool.h>

enum { WINDOW = 1024, RUN = 8, EXACT_SCORE = 3, ROUGH_SCORE = 2 };

typedef struct {
    int a, b;
} Point;

typedef struct {
    const AlignKey *a, *b;
    int *matches;
} Alignment;

static int match_score(AlignKey a, AlignKey b) {
    return a.rough != b.rough ? 0 : a.exact == b.exact ? EXACT_SCORE : ROUGH_SCORE;
}

/* Aligns `size` items from `from` on, but keeps only the path's first `steps` on either side. Gives where it stops. */
static Point align_window(const Alignment *alignment, Point from, Point size, int steps) {
    const AlignKey *a = alignment->a + from.a, *b = alignment->b + from.b;
    size_t width = (size_t)size.b + 1;
    g_autofree guint16 *best = g_new0(guint16, ((size_t)size.a + 1) * width); /* of the two tails from here on */
    for (int i = size.a - 1; i >= 0; i--) {
        guint16 *row = best + (size_t)i * width, *below = row + width;
        for (int j = size.b - 1; j >= 0; j--) {
            int matched = below[j + 1] + match_score(a[i], b[j]), skipped = MAX(below[j], row[j + 1]);
            row[j] = (guint16)MAX(matched, skipped);
        }
    }
    int i = 0, j = 0;
    while (i < MIN(size.a, steps) && j < MIN(size.b, steps)) {
        const guint16 *row = best + (size_t)i * width, *below = row + width;
        int score = match_score(a[i], b[j]);
        if (row[j] == below[j + 1] + score) {
            if (score) alignment->matches[from.a + i] = from.b + j;
            i++, j++;
        } else if (row[j] == below[j])
            i++;
        else
            j++;
    }
    return (Point){from.a + i, from.b + j};
}

static void trim_equal_ends(const Alignment *alignment, Point *from, Point *to) {
    const AlignKey *a = alignment->a, *b = alignment->b;
    while (from->a < to->a && from->b < to->b && a[from->a].exact == b[from->b].exact)
        alignment->matches[from->a++] = from->b++;
    while (from->a < to->a && from->b < to->b && a[to->a - 1].exact == b[to->b - 1].exact)
        alignment->matches[--to->a] = --to->b;
}

static void align_stretch(const Alignment *alignment, Point from, Point to) {
    for (trim_equal_ends(alignment, &from, &to); from.a < to.a && from.b < to.b;) {
        Point size = {MIN(to.a - from.a, WINDOW), MIN(to.b - from.b, WINDOW)};
        bool last = from.a + size.a == to.a && from.b + size.b == to.b;
        from = align_window(alignment, from, size, last ? WINDOW : WINDOW / 2);
    }
}

typedef struct {
    guint64 hash;
    int count[2], at[2];
} Run;

static Run *note_run(GHashTable *runs, const AlignKey *keys, int side, int at) {
    guint64 hash = 0;
    for (int i = 0; i < RUN; i++) hash = (hash + keys[at + i].rough) * 0x9e3779b97f4a7c15;
    Run *run = g_hash_table_lookup(runs, &hash);
    if (!run) g_hash_table_add(runs, run = g_memdup2(&(Run){.hash = hash}, sizeof *run));
    run->count[side]++;
    run->at[side] = at;
    return run;
}

/* Points, in a's order. */
static GArray *unique_runs(const Alignment *alignment, Point from, Point to) {
    g_autoptr(GHashTable) runs = g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    g_autoptr(GPtrArray) in_order = g_ptr_array_new();
    for (int i = from.a; i + RUN <= to.a; i++) g_ptr_array_add(in_order, note_run(runs, alignment->a, 0, i));
    for (int j = from.b; j + RUN <= to.b; j++) note_run(runs, alignment->b, 1, j);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(Point));
    for (guint i = 0; i < in_order->len; i++) {
        const Run *run = in_order->pdata[i];
        Point point = {run->at[0], run->at[1]};
        if (run->count[0] == 1 && run->count[1] == 1) g_array_append_val(points, point);
    }
    return points;
}

/* Aligns the stretches between the longest chain of points that rises on both sides. */
static void align_between(const Alignment *alignment, const Point *points, int count, Point from, Point to) {
    g_autofree int *chain_ends = g_new(int, count + 1), *previous = g_new(int, count + 1);
    int longest = 0;
    for (int i = 0; i < count; i++) {
        int low = 0, high = longest;
        while (low < high) {
            int middle = low + (high - low) / 2;
            if (points[chain_ends[middle]].b < points[i].b)
                low = middle + 1;
            else
                high = middle;
        }
        previous[i] = low ? chain_ends[low - 1] : -1;
        chain_ends[low] = i;
        longest = MAX(longest, low + 1);
    }
    for (int i = longest ? chain_ends[longest - 1] : -1; i >= 0; i = previous[i]) {
        align_stretch(alignment, points[i], to);
        to = points[i];
    }
    align_stretch(alignment, from, to);
}

int *align_sequences(const AlignKey *a, int a_count, const AlignKey *b, int b_count) {
    Alignment alignment = {a, b, g_new(int, a_count + 1)};
    for (int i = 0; i < a_count; i++) alignment.matches[i] = -1;
    Point from = {0, 0}, to = {a_count, b_count};
    trim_equal_ends(&alignment, &from, &to);
    bool is_long = to.a - from.a > WINDOW || to.b - from.b > WINDOW;
    g_autoptr(GArray) points = unique_runs(&alignment, from, is_long ? to : from);
    align_between(&alignment, (Point *)(void *)points->data, (int)points->len, from, to);
    return alignment.matches;
}
