#include "compare/heat_map.h"

#include "compare/factor.h"

#include <math.h>

enum { MOST_ROWS = 24, MOST_COLUMNS = 12 };

static const char *choose_axis(const GPtrArray *members, const GPtrArray *preferred, const char *taken) {
    g_autoptr(GPtrArray) factors = factors_of(members);
    Tally whole = tally_of(members);
    const char *best = NULL;
    guint best_rank = G_MAXUINT;
    double most_explained = -INFINITY;
    for (guint i = 0; i < factors->len; i++) {
        const Factor *factor = factors->pdata[i];
        const char *axis = factor->axes.texts[0];
        guint rank, classes = factor->values->len;
        if (!g_ptr_array_find((GPtrArray *)preferred, axis, &rank)) rank = preferred->len;
        if (axis == taken || classes < 2 || (rank == preferred->len && 2 * classes > factor->covered)) continue;
        double explained = split_explained((const Tally *)factor->tallies->data, classes, whole);
        if (rank > best_rank || (rank == best_rank && explained <= most_explained)) continue;
        best = axis;
        best_rank = rank;
        most_explained = explained;
    }
    return best;
}

static GPtrArray *members_with(const GPtrArray *members, const char *axis) {
    GPtrArray *kept = g_ptr_array_new();
    for (guint i = 0; axis && i < members->len; i++)
        if (change_value_on(members->pdata[i], axis)) g_ptr_array_add(kept, members->pdata[i]);
    return kept;
}

static guint values_per_label(const Factor *factor, guint most) {
    return MAX((factor->values->len + most - 1) / most, 1);
}

static Edge edge_of(const Factor *factor, guint most) {
    Edge edge = {factor->axes.texts[0], g_ptr_array_new_with_free_func(g_free)};
    guint step = values_per_label(factor, most), count = factor->values->len;
    for (guint i = 0; i < count; i += step) {
        const Texts *first = factor->values->pdata[i], *last = factor->values->pdata[MIN(i + step, count) - 1];
        g_ptr_array_add(edge.labels, g_strconcat(first->texts[0], first == last ? NULL : "…", last->texts[0], NULL));
    }
    return edge;
}

static HeatMap *lay_out(const GPtrArray *members, const Factor *rows, const Factor *columns, double threshold) {
    HeatMap *map = g_new(HeatMap, 1);
    map->rows = edge_of(rows, MOST_ROWS);
    map->columns = edge_of(columns, MOST_COLUMNS);
    guint width = map->columns.labels->len, count = width * map->rows.labels->len;
    GPtrArray *cells[MOST_ROWS * MOST_COLUMNS] = {0};
    for (guint i = 0; i < members->len; i++) {
        guint row = (guint)factor_class_of(rows, members->pdata[i]) / values_per_label(rows, MOST_ROWS);
        guint column = (guint)factor_class_of(columns, members->pdata[i]) / values_per_label(columns, MOST_COLUMNS);
        GPtrArray **cell = &cells[row * width + column];
        if (!*cell) *cell = g_ptr_array_new();
        g_ptr_array_add(*cell, members->pdata[i]);
    }
    map->cells = g_new0(Effect, count);
    for (guint i = 0; i < count; i++) {
        g_autoptr(GPtrArray) cell = cells[i];
        if (cell) map->cells[i] = effect_of(cell, threshold);
    }
    return map;
}

HeatMap *heat_map_new(const GPtrArray *members, const GPtrArray *preferred, double threshold) {
    const char *first = choose_axis(members, preferred, NULL);
    g_autoptr(GPtrArray) with_first = members_with(members, first);
    const char *second = choose_axis(with_first, preferred, first);
    if (!second) return NULL;
    g_autoptr(GPtrArray) with_both = members_with(with_first, second);
    g_autoptr(Factor) a = factor_of(with_both, first, NULL);
    g_autoptr(Factor) b = factor_of(with_both, second, NULL);
    return a->values->len >= b->values->len ? lay_out(with_both, a, b, threshold) : lay_out(with_both, b, a, threshold);
}

void heat_map_free(HeatMap *map) {
    g_ptr_array_unref(map->rows.labels);
    g_ptr_array_unref(map->columns.labels);
    g_free(map->cells);
    g_free(map);
}
