#include "report/flame.h"

#include "base/text.h"
#include "report/svg.h"

#include <harness/units.h>

const char flame_style[] = {
#include "flame.css.inc"
};

const char flame_script[] = {
#include "flame.js.inc"
};

enum { ROW = 19, BAR = 30, LONGEST_LABEL = 200 };

/* Of the graph's width. */
static const double narrowest = 2e-4;

typedef struct {
    GString *out;
    FlameView view;
    GHashTable *widths; /* a CallTree to its double */
    double whole, largest_change;
    int rows;
} Painter;

char *time_change_text(double ns) { return g_strconcat(ns < 0 ? "-" : "+", units_time(fabs(ns)).text, NULL); }

static double width_of(const Painter *painter, const CallTree *node) {
    return *(const double *)g_hash_table_lookup(painter->widths, node);
}

/* In a difference, each function is as wide as on its slower side, so that what has gone still shows. */
static double measure(Painter *painter, const CallTree *node) {
    const double *own = node->own.ns;
    double width = painter->view == FLAME_DIFFERENCE ? fmax(own[0], own[1]) : own[painter->view];
    for (guint i = 0; i < node->children->len; i++) width += measure(painter, node->children->pdata[i]);
    if (node->has_changed) painter->largest_change = fmax(painter->largest_change, fabs(portion_change(&node->total)));
    g_hash_table_insert(painter->widths, (gpointer)node, g_memdup2(&width, sizeof width));
    return width;
}

static bool is_drawn(const Painter *painter, const CallTree *node) {
    return width_of(painter, node) > narrowest * painter->whole;
}

static int rows_of(const Painter *painter, const CallTree *node) {
    int above = 0;
    for (guint i = 0; i < node->children->len; i++) {
        int rows = is_drawn(painter, node->children->pdata[i]) ? rows_of(painter, node->children->pdata[i]) : 0;
        above = MAX(above, rows);
    }
    return above + 1;
}

/* A name keeps its hue from graph to graph. */
static void append_colour(const Painter *painter, const CallTree *node, bool is_root) {
    const char *inlined = node->inlined ? " inlined" : "";
    double change = portion_change(&node->total);
    if (painter->view == FLAME_DIFFERENCE && node->has_changed)
        g_string_append_printf(painter->out, " class=\"frame %s%s\" style=\"--heat:%.2f\"",
                               change > 0 ? "more" : "less", inlined,
                               0.25 + 0.6 * fabs(change) / painter->largest_change);
    else if (painter->view != FLAME_DIFFERENCE && !is_root && !g_str_equal(node->name, "[kernel]"))
        g_string_append_printf(painter->out, " class=\"frame warm%s\" style=\"--hue:%u\"", inlined,
                               14 + (g_str_hash(node->name) * 2654435761U >> 16) % 32);
    else
        g_string_append_printf(painter->out, " class=\"frame%s\"", inlined);
}

static char *figures_of(const Painter *painter, const CallTree *node) {
    const double *total = node->total.ns;
    if (painter->view != FLAME_DIFFERENCE)
        return g_strdup_printf("%s (%.1f%%), %s in itself", units_time(total[painter->view]).text,
                               100 * total[painter->view] / painter->whole,
                               units_time(node->own.ns[painter->view]).text);
    g_autofree char *change = time_change_text(portion_change(&node->total));
    return g_strdup_printf("%s → %s (%s%s)", units_time(total[0]).text, units_time(total[1]).text, change,
                           node->has_changed ? "" : ", within noise");
}

/* A frame is an <svg> of its own, which clips its label at any width of the page. */
static void paint(const Painter *painter, const CallTree *node, double left, int depth) {
    GString *out = painter->out;
    g_autofree char *figures = figures_of(painter, node), *label = text_shortened(node->name, LONGEST_LABEL);
    g_string_append_printf(out, "<svg x=\"%.4f%%\" y=\"%d\" width=\"%.4f%%\" height=\"%d\"",
                           100 * left / painter->whole, BAR + (painter->rows - 1 - depth) * ROW,
                           100 * width_of(painter, node) / painter->whole, ROW);
    append_colour(painter, node, depth == 0);
    append_escaped(g_string_append(out, " data-name=\""), node->name);
    append_escaped(g_string_append(out, "\"><title>"), label);
    g_string_append_printf(out,
                           "%s: %s</title><rect width=\"100%%\" height=\"100%%\" rx=\"3\"/><text x=\"5\" y=\"13.5\">",
                           node->inlined ? ", inlined" : "", figures);
    append_escaped(out, label);
    g_autofree char *change = time_change_text(portion_change(&node->total));
    if (painter->view == FLAME_DIFFERENCE && node->has_changed)
        g_string_append_printf(out, "<tspan font-weight=\"700\"> %s</tspan>", change);
    g_string_append(out, "</text></svg>\n");
    for (guint i = 0; i < node->children->len; i++) {
        const CallTree *child = node->children->pdata[i];
        if (is_drawn(painter, child)) paint(painter, child, left, depth + 1);
        left += width_of(painter, child);
    }
}

static void open_bar(GString *out, int y, const char *class) {
    g_string_append_printf(out,
                           "<foreignObject y=\"%d\" width=\"100%%\" height=\"%d\"><div "
                           "xmlns=\"http://www.w3.org/1999/xhtml\" class=\"%s\">",
                           y, BAR - 3, class);
}

static void append_printable(GString *out, const char *text) {
    g_autofree char *printable = text_printable(text, false);
    append_escaped(out, printable);
}

static GString *draw_unclosed(const CallTree *tree, FlameView view, const char *title, const char *subtitle) {
    g_autoptr(GHashTable) widths = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    GString *out = g_string_new(NULL);
    Painter painter = {.out = out, .view = view, .widths = widths};
    painter.whole = fmax(measure(&painter, tree), G_MINDOUBLE);
    painter.rows = rows_of(&painter, tree);
    int bottom = BAR + painter.rows * ROW;
    g_string_append_printf(
        out, "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"flames\" width=\"100%%\" height=\"%d\">\n",
        bottom + BAR);
    open_bar(out, 0, "bar");
    append_printable(g_string_append(out, "<b>"), title);
    append_printable(g_string_append(out, "</b><span>"), subtitle);
    g_string_append(out, "</span><button hidden=\"\">Zoom out</button><output></output><input type=\"search\" "
                         "placeholder=\"Search\" aria-label=\"Search for a function\"/></div></foreignObject>\n");
    paint(&painter, tree, 0, 0);
    open_bar(out, bottom, "bar status");
    g_string_append_printf(
        out, "<span>%s Click to zoom. Inlined functions are in italics.</span></div></foreignObject>\n",
        view == FLAME_DIFFERENCE ? "Red takes more time a call, green less, and grey is within noise."
                                 : "Width is time, and callers lie below.");
    return out;
}

char *flame_draw(const CallTree *tree, FlameView view, const char *title, const char *subtitle) {
    return g_string_free(g_string_append(draw_unclosed(tree, view, title, subtitle), "</svg>"), FALSE);
}

char *flame_draw_alone(const CallTree *tree, FlameView view, const char *title, const char *subtitle) {
    GString *out = draw_unclosed(tree, view, title, subtitle);
    g_string_append_printf(out, "<style>%s</style>\n<script><![CDATA[%s]]></script>\n</svg>\n", flame_style,
                           flame_script);
    return g_string_free(out, FALSE);
}
