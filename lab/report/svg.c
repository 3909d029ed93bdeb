#include "report/svg.h"

#include "base/text.h"

#include <math.h>

enum { INTERVAL_WIDTH = 220, INTERVAL_REACH = 94, ROW_HEIGHT = 24, TICK_GAP = 42, BIN_WIDTH = 4 };
enum { CELL_HEIGHT = 28, LEAST_CELL_WIDTH = 62, LETTER_WIDTH = 8, LABEL_PADDING = 12, MOST_LETTERS = 26 };

const char *tone_class(Tone tone) {
    static const char *const classes[TONE_COUNT] = {"plain", "good", "bad", "doubt", "quiet"};
    return classes[tone];
}

void append_escaped(GString *out, const char *text) {
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append(out, escaped);
}

static void open_svg(GString *out, const char *class, int width, int height) {
    g_string_append_printf(out, "<svg class=\"%s\" width=\"%d\" height=\"%d\">", class, width, height);
}

/* Even up to a few percent and ever tighter beyond, so that 2% and 20x can share a column. */
static int place_of(const Plot *plot, double log_ratio) {
    static const double even_within = 0.1;
    double share = asinh(log_ratio / even_within) / asinh(plot->interval.extent / even_within);
    return INTERVAL_WIDTH / 2 +
           (int)lround(fmin(fmax(INTERVAL_REACH * share, -INTERVAL_WIDTH / 2.0), INTERVAL_WIDTH / 2.0));
}

static void append_interval(GString *out, const Plot *plot, Tone tone) {
    int middle = INTERVAL_WIDTH / 2, band = place_of(plot, plot->interval.threshold) - middle;
    open_svg(out, tone_class(tone), INTERVAL_WIDTH, ROW_HEIGHT);
    g_string_append_printf(out, "<path class=\"band\" d=\"M%d 0h%dv%dH%dzM%d 0v%d\"/>", middle - band, 2 * band,
                           ROW_HEIGHT, middle - band, middle, ROW_HEIGHT);
    bool has_ends = !isnan(plot->interval.low) && !isnan(plot->interval.high);
    if (has_ends)
        g_string_append_printf(out, "<path class=\"range\" d=\"M%d %dH%d\"/>", place_of(plot, plot->interval.low),
                               ROW_HEIGHT / 2, place_of(plot, plot->interval.high));
    g_string_append_printf(out, "<circle%s cx=\"%d\" cy=\"%d\" r=\"3.5\"/></svg>", has_ends ? "" : " class=\"open\"",
                           place_of(plot, plot->interval.centre), ROW_HEIGHT / 2);
}

static void append_histograms(GString *out, const Plot *plot) {
    open_svg(out, "samples", PLOT_BINS * BIN_WIDTH, ROW_HEIGHT);
    for (int side = 0; side < 2; side++) {
        g_string_append_printf(out, "<path class=\"%s\" d=\"", side ? "after" : "before");
        for (int bin = 0; bin < PLOT_BINS; bin++)
            if (plot->bars[side][bin])
                g_string_append_printf(out, "M%d %dv%d", bin * BIN_WIDTH + BIN_WIDTH / 2, PLOT_BAR_HEIGHT + side,
                                       (side ? 1 : -1) * plot->bars[side][bin]);
        g_string_append(out, "\"/>");
    }
    g_string_append(out, "</svg>");
}

/* The line after the step has the cell's tone. */
static void append_history(GString *out, const Plot *plot, Tone tone) {
    open_svg(out, tone_class(tone), 2 * PLOT_POINTS, ROW_HEIGHT);
    for (int side = 0; side < 2; side++) {
        int begin = side ? plot->history.step - 1 : 0, end = side ? plot->history.count : plot->history.step;
        g_string_append_printf(out, "<path class=\"trace%s\" d=\"M", side ? "" : " before");
        for (int i = begin; i < end; i++)
            g_string_append_printf(out, " %d %d", 1 + (2 * PLOT_POINTS - 2) * i / (plot->history.count - 1),
                                   2 + PLOT_LINE_HEIGHT - plot->history.heights[i]);
        g_string_append(out, "\"/>");
    }
    g_string_append(out, "</svg>");
}

void svg_append_plot(GString *out, const Plot *plot, Tone tone) {
    if (plot->kind == PLOT_INTERVAL) append_interval(out, plot, tone);
    if (plot->kind == PLOT_SAMPLES) append_histograms(out, plot);
    if (plot->kind == PLOT_HISTORY) append_history(out, plot, tone);
}

static void append_tick(GString *out, int x, const char *label) {
    g_string_append_printf(out, "<text x=\"%d\" y=\"14\">%s</text><path class=\"band\" d=\"M%d 18v6\"/>", x, label, x);
}

static void append_ticks(GString *out, const Plot *plot, int sign) {
    static const struct {
        double ratio;
        const char *label;
    } ticks[2][11] = {{{1e-3, "÷1000"},
                       {0.01, "÷100"},
                       {0.1, "÷10"},
                       {0.2, "÷5"},
                       {0.5, "÷2"},
                       {0.7, "−30%"},
                       {0.8, "−20%"},
                       {0.9, "−10%"},
                       {0.95, "−5%"},
                       {0.98, "−2%"},
                       {0.99, "−1%"}},
                      {{1e3, "×1000"},
                       {100, "×100"},
                       {10, "×10"},
                       {5, "×5"},
                       {2, "×2"},
                       {1.4, "+40%"},
                       {1.2, "+20%"},
                       {1.1, "+10%"},
                       {1.05, "+5%"},
                       {1.02, "+2%"},
                       {1.01, "+1%"}}};
    int room = INTERVAL_REACH;
    for (size_t i = 0; i < G_N_ELEMENTS(ticks[0]); i++) {
        int x = place_of(plot, log(ticks[sign > 0][i].ratio)), distance = sign * (x - INTERVAL_WIDTH / 2);
        if (distance > room || distance < 3 * TICK_GAP / 4) continue;
        append_tick(out, x, ticks[sign > 0][i].label);
        room = distance - TICK_GAP;
    }
}

void svg_append_legend(GString *out, const Plot *plot) {
    if (plot->kind == PLOT_HISTORY) return;
    if (plot->kind == PLOT_SAMPLES) {
        g_string_append(out, "<span class=\"before\">▲ before</span> <span class=\"after\">▼ after</span>");
        return;
    }
    open_svg(out, "scale", INTERVAL_WIDTH, ROW_HEIGHT);
    append_tick(out, INTERVAL_WIDTH / 2, "0");
    append_ticks(out, plot, -1);
    append_ticks(out, plot, 1);
    g_string_append(out, "</svg>");
}

static int label_width(const char *text) { return LETTER_WIDTH * MIN(text_width(text), MOST_LETTERS) + LABEL_PADDING; }

/* A long label keeps its end, where names tend to differ, and shows whole under the pointer. */
static void append_label(GString *out, const char *class, int x, int row, const char *text) {
    glong excess = g_utf8_strlen(text, -1) - MOST_LETTERS;
    g_string_append_printf(out, "<text class=\"%s\" x=\"%d\" y=\"%d\">", class, x, row * CELL_HEIGHT + 18);
    if (excess > 0) {
        append_escaped(g_string_append(out, "<title>"), text);
        g_string_append(out, "</title>…");
    }
    append_escaped(out, excess > 0 ? g_utf8_offset_to_pointer(text, excess + 1) : text);
    g_string_append(out, "</text>");
}

static void append_shaded_cell(GString *out, const Span *cell, int x, int row, int width) {
    if (!cell->plot) return;
    double shade = cell->plot->shade;
    g_string_append_printf(out, "<rect class=\"%s\" x=\"%d\" y=\"%d\" width=\"%d\" height=\"%d\" rx=\"3\" ",
                           shade > 0 ? "worse" : "better", x + 1, row * CELL_HEIGHT + 1, width - 2, CELL_HEIGHT - 2);
    g_string_append_printf(out, "fill-opacity=\"%.0f%%\"/>", 70 * fabs(shade));
    append_label(out, cell->tone == TONE_GOOD || cell->tone == TONE_BAD ? "sure" : "unsure", x + width / 2, row,
                 cell->text);
}

void svg_append_heat_map(GString *out, const Block *map) {
    int columns = (int)map->column_count, rows = (int)map->spans->len / columns;
    int left = 0, width = LEAST_CELL_WIDTH;
    for (int row = 0; row < rows; row++) left = MAX(left, label_width(block_span(map, (size_t)row * columns)->text));
    for (int column = 1; column < columns; column++) width = MAX(width, label_width(map->columns[column].heading));
    int whole_width = left + (columns - 1) * width, height = (rows + 1) * CELL_HEIGHT;
    g_string_append_printf(out, "<svg class=\"map\" viewBox=\"0 0 %d %d\" style=\"max-width:%dpx;min-width:%dpx\">",
                           whole_width, height, whole_width, whole_width * 3 / 4);
    for (int column = 1; column < columns; column++)
        append_label(out, "name", left + (column - 1) * width + width / 2, 0, map->columns[column].heading);
    for (int row = 0; row < rows; row++) {
        const Span *cells = block_span(map, (size_t)row * columns);
        append_label(g_string_append_c(out, '\n'), "name side", left - LABEL_PADDING / 2, row + 1, cells->text);
        for (int column = 1; column < columns; column++)
            append_shaded_cell(out, &cells[column], left + (column - 1) * width, row + 1, width);
    }
    g_string_append(out, "</svg>");
}
