#include "history/chain.h"

#include "base/order.h"
#include "stats/summary.h"

#include <math.h>

/* The points on each side of a hole that set its levels: the fewest whose median one spike cannot move. */
enum { BRIDGE_POINTS = 3 };

typedef struct {
    double level;    /* NaN until it is known */
    guint first_end; /* of its links, from 1; 0 for none */
    bool reached, shown;
} Node;

/* Link i has the ends 2i + 1, at its baseline, and 2i + 2, at its commit. */
typedef struct {
    const Link *links;
    Node *nodes;
    guint *next_end;
    GArray *scratch; /* double */
} Chain;

static int compare_links(gconstpointer left, gconstpointer right) {
    const Link *a = left, *b = right;
    return (int)a->commit - (int)b->commit ?: (int)a->baseline - (int)b->baseline ?: ORDER(a->before, b->before);
}

static int compare_positions(gconstpointer a, gconstpointer b) {
    return (int)*(const guint *)a - (int)*(const guint *)b;
}

static double take_median(GArray *values) {
    double median = values->len == 1 ? *(double *)values->data : stats_median((double *)values->data, values->len);
    g_array_set_size(values, 0);
    return median;
}

/* No ratio leads to or from 0, so there the figure itself stands. */
static double follow(double level, double ratio, double figure) {
    double next = level * ratio;
    return isfinite(next) && next != 0 ? next : figure;
}

static void reach(Chain *chain, guint position, GArray *piece) {
    if (!chain->nodes[position].reached) g_array_append_val(piece, position);
    chain->nodes[position].reached = true;
}

/* Spreads outwards from a link's baseline. A commit's level is the median of what its known neighbours give it. */
static void level_piece(Chain *chain, const Link *first, GArray *piece) {
    reach(chain, first->baseline, piece);
    for (guint i = 0; i < piece->len; i++) {
        Node *node = &chain->nodes[g_array_index(piece, guint, i)];
        for (guint end = node->first_end; end; end = chain->next_end[end]) {
            const Link *link = &chain->links[(end - 1) / 2];
            bool at_baseline = end % 2;
            guint other = at_baseline ? link->commit : link->baseline;
            reach(chain, other, piece);
            double known = chain->nodes[other].level;
            if (isnan(known)) continue;
            double level =
                at_baseline ? follow(known, 1 / link->ratio, link->before) : follow(known, link->ratio, link->after);
            g_array_append_val(chain->scratch, level);
        }
        node->level = i == 0 ? first->before : take_median(chain->scratch);
    }
    g_array_sort(piece, compare_positions);
}

/* Scales a piece to go on from the points before `start`, its first measured commit. A baseline among those points
 * is not shown, and one after them is where the piece is joined on. */
static void join_piece(Chain *chain, const GArray *piece, guint start) {
    guint latest = 0;
    for (guint at = start; at > 0 && chain->scratch->len < BRIDGE_POINTS; at--) {
        if (!chain->nodes[at - 1].shown) continue;
        latest = MAX(latest, at);
        g_array_append_val(chain->scratch, chain->nodes[at - 1].level);
    }
    /* The mean of two could be a level that the series never had. */
    if (chain->scratch->len == 2) g_array_set_size(chain->scratch, 1);
    double before = take_median(chain->scratch);
    for (guint i = 0; i < piece->len && chain->scratch->len < BRIDGE_POINTS; i++) {
        guint position = g_array_index(piece, guint, i);
        if (position < latest) continue;
        g_array_append_val(chain->scratch, chain->nodes[position].level);
        if (position < start) break;
    }
    double scale = before / take_median(chain->scratch);
    for (guint i = 0; i < piece->len; i++) {
        Node *node = &chain->nodes[g_array_index(piece, guint, i)];
        node->level = follow(node->level, scale, node->level);
        node->shown = g_array_index(piece, guint, i) >= latest;
    }
}

void chain_links(GArray *links, GArray *points) {
    g_array_sort(links, compare_links);
    const Link *all = (const Link *)links->data;
    guint count = 0;
    for (guint i = 0; i < links->len; i++) count = MAX(count, MAX(all[i].baseline, all[i].commit) + 1);
    g_autofree Node *nodes = g_new(Node, count);
    g_autofree guint *next_end = g_new(guint, 2 * links->len + 1);
    g_autoptr(GArray) scratch = g_array_new(FALSE, FALSE, sizeof(double)),
                      piece = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = 0; i < count; i++) nodes[i] = (Node){.level = NAN};
    for (guint end = 2 * links->len; end > 0; end--) {
        Node *node = &nodes[end % 2 ? all[(end - 1) / 2].baseline : all[(end - 1) / 2].commit];
        next_end[end] = node->first_end;
        node->first_end = end;
    }

    Chain chain = {all, nodes, next_end, scratch};
    for (guint i = 0; i < links->len; i++) {
        if (nodes[all[i].commit].reached) continue;
        level_piece(&chain, &all[i], g_array_set_size(piece, 0));
        join_piece(&chain, piece, all[i].commit);
    }
    for (guint position = 0; position < count; position++)
        if (nodes[position].shown) g_array_append_vals(points, &(Point){nodes[position].level, position}, 1);
}
