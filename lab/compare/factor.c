#include "compare/factor.h"

#include "base/order.h"

#include <math.h>

typedef struct {
    Texts value; /* first, so that a Class passes for its Texts */
    Tally tally;
    double number;
    int place;
} Class;

const char *change_value_on(const Change *change, const char *axis) {
    for (guint i = 0; i < change->axes->len; i++)
        if (g_array_index(change->axes, Axis, i).name == axis) return g_array_index(change->axes, Axis, i).value;
    return g_str_equal(axis, FAMILY_AXIS) ? change->family : NULL;
}

static guint texts_hash(gconstpointer key) {
    const Texts *texts = key;
    return g_direct_hash(texts->texts[0]) + 1000003 * g_direct_hash(texts->texts[1]);
}

gboolean texts_equal(gconstpointer left, gconstpointer right) {
    const Texts *a = left, *b = right;
    return a->texts[0] == b->texts[0] && a->texts[1] == b->texts[1];
}

char *texts_spell(const Texts *texts) {
    return texts->texts[1] ? g_strdup_printf("(%s,%s)", texts->texts[0], texts->texts[1]) : g_strdup(texts->texts[0]);
}

static Factor *factor_new(const char *first, const char *second) {
    Factor *factor = g_new(Factor, 1);
    *factor = (Factor){{{first, second}},
                       g_ptr_array_new_with_free_func(g_free),
                       g_array_new(FALSE, FALSE, sizeof(Tally)),
                       0,
                       g_hash_table_new(texts_hash, texts_equal),
                       NULL};
    return factor;
}

void factor_free(Factor *factor) {
    g_hash_table_unref(factor->index);
    g_ptr_array_unref(factor->values);
    g_array_unref(factor->tallies);
    g_free(factor);
}

static void factor_add(Factor *factor, Texts value, const Change *change, double log_ratio) {
    Class *class = g_hash_table_lookup(factor->index, &value);
    if (!class) {
        class = g_new(Class, 1);
        *class = (Class){.value = value};
        g_ptr_array_add(factor->values, class);
        g_hash_table_add(factor->index, class);
    }
    tally_add(&class->tally, log_ratio);
    factor->covered++;
    factor->latest = change;
}

static int smallest_first(gconstpointer left, gconstpointer right) {
    double a = (*(Class *const *)left)->number, b = (*(Class *const *)right)->number;
    return ORDER(a, b);
}

static void factor_finish(Factor *factor) {
    bool numeric = !factor->axes.texts[1];
    for (guint i = 0; numeric && i < factor->values->len; i++) {
        Class *class = factor->values->pdata[i];
        char *end;
        class->number = g_ascii_strtod(class->value.texts[0], &end);
        numeric = !*end && isfinite(class->number);
    }
    if (numeric) g_ptr_array_sort(factor->values, smallest_first);
    for (guint i = 0; i < factor->values->len; i++) {
        Class *class = factor->values->pdata[i];
        class->place = (int)i;
        g_array_append_val(factor->tallies, class->tally);
    }
}

static void add_to_axis(GPtrArray *factors, GHashTable *by_axis, Axis axis, const Change *change, double log_ratio) {
    Factor *factor = g_hash_table_lookup(by_axis, axis.name);
    if (!factor) {
        factor = factor_new(axis.name, NULL);
        g_ptr_array_add(factors, factor);
        g_hash_table_insert(by_axis, (gpointer)axis.name, factor);
    }
    if (factor->latest != change) factor_add(factor, (Texts){{axis.value}}, change, log_ratio);
}

GPtrArray *factors_of(const GPtrArray *changes) {
    GPtrArray *factors = g_ptr_array_new_with_free_func((GDestroyNotify)factor_free);
    g_autoptr(GHashTable) by_axis = g_hash_table_new(NULL, NULL);
    const char *family = result_intern(FAMILY_AXIS);
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        double log_ratio = log(change->ratio.estimate);
        for (guint axis = 0; axis < change->axes->len; axis++)
            add_to_axis(factors, by_axis, g_array_index(change->axes, Axis, axis), change, log_ratio);
        add_to_axis(factors, by_axis, (Axis){family, change->family}, change, log_ratio);
    }
    for (guint i = 0; i < factors->len; i++) factor_finish(factors->pdata[i]);
    return factors;
}

static bool value_of(const Factor *factor, const Change *change, Texts *value) {
    const char *second = factor->axes.texts[1];
    *value = (Texts){{change_value_on(change, factor->axes.texts[0]), second ? change_value_on(change, second) : NULL}};
    return value->texts[0] && (!second || value->texts[1]);
}

Factor *factor_of(const GPtrArray *changes, const char *first, const char *second) {
    Factor *factor = factor_new(first, second);
    for (guint i = 0; i < changes->len; i++) {
        const Change *change = changes->pdata[i];
        Texts value;
        if (value_of(factor, change, &value)) factor_add(factor, value, change, log(change->ratio.estimate));
    }
    factor_finish(factor);
    return factor;
}

bool factor_has_amounts(const Factor *factor) {
    for (guint i = 0; i < factor->values->len; i++) {
        const Texts *value = factor->values->pdata[i];
        if (value->texts[1] || !g_ascii_isdigit(value->texts[0][value->texts[0][0] == '-'])) return false;
    }
    return true;
}

int factor_class_of(const Factor *factor, const Change *change) {
    Texts value;
    const Class *class = value_of(factor, change, &value) ? g_hash_table_lookup(factor->index, &value) : NULL;
    return class ? class->place : -1;
}

Tally tally_of(const GPtrArray *changes) {
    Tally tally = {0};
    for (guint i = 0; i < changes->len; i++) tally_add(&tally, log(((Change *)changes->pdata[i])->ratio.estimate));
    return tally;
}
