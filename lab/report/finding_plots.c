#include "report/finding_plots.h"

#include "base/text.h"
#include "report/amounts.h"
#include "report/repro.h"
#include "report/svg.h"

#include <math.h>

enum { SPARKS_A_SIDE = 8, POINTS_A_SPARK = 4, PLOTTED_A_SIDE = 150, MOST_IN_HISTOGRAM = 300, LONGEST_LABEL = 14 };
enum { LEFT = 76, RIGHT = 700, MIDDLE_OF_BARS = 780, BAR_LENGTH = 60, WIDTH = 850, TOP = 22, BOTTOM = 162, ROWS = 28 };

const char finding_plots_style[] = {
#include "findings.css.inc"
};

static const char *const sparks[] = {"▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"};

Tone finding_tone(const Finding *finding) {
    if (finding->kind == FINDING_IMPROVEMENT && finding->status <= STATUS_CONFIRMED) return TONE_GOOD;
    return finding_is_open(finding) ? TONE_BAD : finding->status <= STATUS_CONFIRMED ? TONE_DOUBT : TONE_PLAIN;
}

/* The points of a series to either side of a step. */
typedef struct {
    guint begin, index, end;
} Window;

static Window window_of(const Finding *finding, guint reach) {
    guint index = finding->step.index;
    return (Window){index - MIN(index, reach), index, MIN(index + reach, finding->series->points->len)};
}

/* The same, as far as its two levels last. */
static Window levels_of(const Finding *finding, guint reach) {
    Window window = window_of(finding, reach);
    return (Window){MAX(window.begin, finding->step.begin), window.index, MIN(window.end, finding->step.end)};
}

static double value_at(const Finding *finding, guint index) {
    return g_array_index(finding->series->points, Point, index).value;
}

typedef struct {
    double low, high;
} Extent;

/* Holds both levels and their neighbours, and leaves a far spike off the edge. */
static Extent axis_for(const Finding *finding, Window window) {
    const Step *step = &finding->step;
    double low = fmin(step->before, step->after), high = fmax(step->before, step->after);
    double reach = fmax(2 * (high - low), 4 * step->noise * fmax(fabs(low), fabs(high)));
    Extent axis = {low, high};
    for (guint i = window.begin; i < window.end; i++) {
        double value = CLAMP(value_at(finding, i), low - reach, high + reach);
        axis = (Extent){fmin(axis.low, value), fmax(axis.high, value)};
    }
    return axis;
}

/* From 0 to `most`. */
static int place_on(Extent axis, double value, int most) {
    return (int)lround(most * fmin(fmax((value - axis.low) / (axis.high - axis.low), 0), 1));
}

/* Each spark is the median of a few points, and none spans the step. */
static char *sparkline(const Finding *finding) {
    Window window = levels_of(finding, SPARKS_A_SIDE * POINTS_A_SPARK);
    guint bounds[] = {window.begin, window.index, window.end}, count = 0;
    double medians[2 * SPARKS_A_SIDE];
    Extent axis = {fmin(finding->step.before, finding->step.after), fmax(finding->step.before, finding->step.after)};
    for (int side = 0; side < 2; side++) {
        guint start = bounds[side], points = bounds[side + 1] - start, cells = MIN(points, SPARKS_A_SIDE);
        for (guint cell = 0; cell < cells; cell++, count++) {
            medians[count] =
                series_median(finding->series, start + points * cell / cells, start + points * (cell + 1) / cells);
            axis = (Extent){fmin(axis.low, medians[count]), fmax(axis.high, medians[count])};
        }
    }
    GString *line = g_string_new(NULL);
    for (guint i = 0; i < count; i++)
        g_string_append(line, sparks[place_on(axis, medians[i], G_N_ELEMENTS(sparks) - 1)]);
    return g_string_free(line, FALSE);
}

void draw_history(Block *table, const Finding *finding) {
    g_autofree char *line = sparkline(finding);
    Window window = window_of(finding, PLOT_POINTS / 2);
    Extent axis = axis_for(finding, window);
    Plot plot = {PLOT_HISTORY, .history = {.step = window.index - window.begin, .count = window.end - window.begin}};
    for (guint i = window.begin; i < window.end; i++)
        plot.history.heights[i - window.begin] = (guint8)place_on(axis, value_at(finding, i), PLOT_LINE_HEIGHT);
    block_say(table, finding_tone(finding), "%s", line);
    block_draw(table, plot);
}

static GArray *values_between(const Finding *finding, guint begin, guint end) {
    g_autofree double *values = series_values(finding->series, begin, end);
    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(double)), values, end - begin);
}

static Plot histograms(const Finding *finding) {
    Window window = levels_of(finding, MOST_IN_HISTOGRAM);
    g_autoptr(GArray) before = values_between(finding, window.begin, window.index);
    g_autoptr(GArray) after = values_between(finding, window.index, window.end);
    return plot_samples((const GArray *[]){before, after}, (double[]){finding->step.before, finding->step.after});
}

void draw_histograms(Block *table, const Finding *finding) {
    block_say(table, TONE_PLAIN, "%s", "");
    block_draw(table, histograms(finding));
}

char *histograms_text(const Finding *finding) {
    const Step *step = &finding->step;
    Plot plot = histograms(finding);
    GString *text = g_string_new(NULL);
    for (int side = 0; side < 2; side++) {
        g_string_append(text, side ? "\nafter  |" : "before |");
        for (int bin = 0; bin < PLOT_BINS; bin++) {
            int bar = plot.bars[side][bin];
            g_string_append(text, bar ? sparks[(bar * G_N_ELEMENTS(sparks) - 1) / PLOT_BAR_HEIGHT] : " ");
        }
        g_autofree char *level = amount_text(side ? step->after : step->before, finding->series->unit);
        guint points = side ? step->end - step->index : step->index - step->begin;
        g_string_append_printf(text, "| %u point%s around %s", points, text_plural(points), level);
    }
    return g_string_free(text, FALSE);
}

typedef struct {
    const Finding *finding;
    Window window;
    Extent axis;
    GString *out;
} Canvas;

static int x_of(const Canvas *canvas, guint index) {
    Window window = canvas->window;
    return LEFT + (int)((RIGHT - LEFT) * (CLAMP(index, window.begin, window.end - 1) - window.begin) /
                        (window.end - 1 - window.begin));
}

static int y_of(const Canvas *canvas, double value) { return BOTTOM - place_on(canvas->axis, value, BOTTOM - TOP); }

static void add_label(Canvas *canvas, const char *class, int x, int y, const char *text) {
    g_autofree char *brief = text_brief(text, LONGEST_LABEL);
    g_string_append_printf(canvas->out, "<text class=\"%s\" x=\"%d\" y=\"%d\">", class, x, y);
    append_escaped(canvas->out, brief);
    g_string_append(canvas->out, "</text>");
}

/* The two levels, and the ends of the axis where those leave room. */
static void add_value_axis(Canvas *canvas) {
    enum { LINE = 15 };
    const Step *step = &canvas->finding->step;
    double values[] = {step->before, step->after, canvas->axis.low, canvas->axis.high};
    for (size_t i = 0; i < G_N_ELEMENTS(values); i++) {
        int y = y_of(canvas, values[i]);
        bool crowded = false;
        for (size_t earlier = 0; earlier < i; earlier++) crowded |= abs(y - y_of(canvas, values[earlier])) < LINE;
        if (crowded) continue;
        g_autofree char *label = amount_text(values[i], canvas->finding->series->unit);
        g_string_append_printf(canvas->out, "<path class=\"grid\" d=\"M%d %dH%d\"/>", LEFT, y, WIDTH - 10);
        add_label(canvas, "side", LEFT - 8, y + 4, label);
    }
}

static void add_commit_axis(Canvas *canvas) {
    const Finding *finding = canvas->finding;
    int from = x_of(canvas, finding->step.earliest - 1), to = x_of(canvas, finding->step.latest);
    g_string_append_printf(canvas->out, "<path class=\"band\" d=\"M%d %dH%dV%dH%dz\"/>", from, TOP - 4, to, BOTTOM + 4,
                           from);
    g_autofree char *likeliest = commit_label(series_commit(finding->series, finding->step.index));
    g_autofree char *oldest = commit_label(series_commit(finding->series, canvas->window.begin));
    g_autofree char *newest = commit_label(series_commit(finding->series, canvas->window.end - 1));
    add_label(canvas, "name", x_of(canvas, finding->step.index), TOP - 9, likeliest);
    add_label(canvas, "name start", LEFT, BOTTOM + 20, oldest);
    add_label(canvas, "name side", RIGHT, BOTTOM + 20, newest);
    add_label(canvas, "side", MIDDLE_OF_BARS - 4, BOTTOM + 20, "before");
    add_label(canvas, "start", MIDDLE_OF_BARS + 4, BOTTOM + 20, "after");
}

static void add_points(Canvas *canvas, guint begin, guint end) {
    for (int dots = 0; dots < 2; dots++) {
        g_string_append(canvas->out, dots ? "<path class=\"dots\" d=\"" : "<path class=\"trace\" d=\"M");
        for (guint i = begin; i < end; i++)
            g_string_append_printf(canvas->out, dots ? "M%d %dh0" : " %d %d", x_of(canvas, i),
                                   y_of(canvas, value_at(canvas->finding, i)));
        g_string_append(canvas->out, "\"/>");
    }
}

/* The histogram lies on its side, and shares the history's axis. */
static void add_level(Canvas *canvas, guint begin, guint end, double level, int sign) {
    guint counts[ROWS + 1] = {0}, most = 1;
    for (guint i = begin; i < end; i++) {
        guint count = ++counts[place_on(canvas->axis, value_at(canvas->finding, i), ROWS)];
        most = MAX(most, count);
    }
    g_string_append_printf(canvas->out, "<path class=\"level\" d=\"M%d %dH%d\"/><path class=\"bars\" d=\"",
                           x_of(canvas, begin), y_of(canvas, level), x_of(canvas, end - 1));
    for (int row = 0; row <= ROWS; row++)
        if (counts[row])
            g_string_append_printf(canvas->out, "M%d %dh%d", MIDDLE_OF_BARS + sign,
                                   BOTTOM - row * (BOTTOM - TOP) / ROWS,
                                   sign * (int)((BAR_LENGTH * counts[row] + most - 1) / most));
    g_string_append(canvas->out, "\"/>");
}

void report_add_history_plot(Report *report, const Finding *finding) {
    Window window = window_of(finding, PLOTTED_A_SIDE), levels = levels_of(finding, MOST_IN_HISTOGRAM);
    Canvas canvas = {finding, window, axis_for(finding, window), g_string_new(NULL)};
    g_string_printf(canvas.out,
                    "<svg class=\"history\" role=\"img\" aria-label=\"History and histograms\" viewBox=\"0 0 %d %d\">",
                    WIDTH, BOTTOM + 26);
    add_value_axis(&canvas);
    add_commit_axis(&canvas);
    g_string_append(canvas.out, "<g class=\"before\">");
    add_points(&canvas, window.begin, window.index);
    if (levels.end < window.end) add_points(&canvas, levels.end, window.end);
    add_level(&canvas, levels.begin, levels.index, finding->step.before, -1);
    g_string_append_printf(canvas.out, "</g><g class=\"%s\">", tone_class(finding_tone(finding)));
    add_points(&canvas, window.index, MIN(levels.end, window.end));
    add_level(&canvas, levels.index, levels.end, finding->step.after, 1);
    report_add_for(report, BLOCK_DRAWING, FOR_PAGE)->drawing =
        g_string_free(g_string_append(canvas.out, "</g></svg>"), FALSE);
}
