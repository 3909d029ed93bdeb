#include "report/site/packing.h"

#include "results/records.h"

#include <math.h>

typedef struct {
    GString *text;
    gint64 last;
} Packed;

/* As in an encoded polyline: the difference from the number before, its sign in the lowest bit, five bits a character,
 * with a sixth that says more follow. */
static void pack(Packed *packed, gint64 number) {
    gint64 difference = number - packed->last;
    guint64 folded = difference < 0 ? (guint64)(-2 * difference - 1) : (guint64)(2 * difference);
    for (; folded >= 32; folded >>= 5) g_string_append_c(packed->text, (char)('?' + 32 + (folded & 31)));
    g_string_append_c(packed->text, (char)('?' + folded));
    packed->last = number;
}

static void record_packed(json_object *record, const char *key, Packed packed) {
    record_text(record, key, packed.text->str);
    g_string_free(packed.text, TRUE);
}

/* Keeps five digits of the smallest value and four of the range, and counts whole; but no more than fifteen digits of
 * the largest, so that a script's doubles hold each folded difference exactly. */
static int choose_exponent(const Series *series) {
    double low = INFINITY, high = -INFINITY, smallest = INFINITY;
    bool whole = true;
    for (guint i = 0; i < series->points->len; i++) {
        double value = g_array_index(series->points, Point, i).value;
        low = MIN(low, value);
        high = MAX(high, value);
        if (value != 0) smallest = MIN(smallest, fabs(value));
        whole &= value == floor(value);
    }
    double exponent = floor(log10(smallest)) - 4;
    if (high > low) exponent = fmin(exponent, floor(log10(high - low)) - 3);
    if (whole) exponent = g_str_equal(series->unit, "ns") ? fmax(exponent, 0) : 0;
    return (int)CLAMP(fmax(exponent, floor(log10(fmax(-low, high))) - 14), -300, 300);
}

void record_points(json_object *record, const Series *series) {
    const Point *points = (const Point *)(void *)series->points->data;
    guint count = series->points->len;
    int exponent = choose_exponent(series);
    double quantum = pow(10, exponent);
    Packed values = {g_string_sized_new(3 * (gsize)count), 0}, runs = {g_string_new(NULL), 0};
    for (guint i = 0; i < count; i++) {
        guint position = points[i].position;
        pack(&values, llrint(points[i].value / quantum));
        if (i == 0 || points[i - 1].position + 1 != position) pack(&runs, position);
        if (i + 1 == count || points[i + 1].position != position + 1) pack(&runs, (gint64)position + 1);
    }
    record_figure(record, "exponent", exponent);
    record_packed(record, "values", values);
    record_packed(record, "runs", runs);
}
