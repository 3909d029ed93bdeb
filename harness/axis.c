#include "axis.h"

#include "support.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_EXPONENT = 62 };

static lane_bench_axis *new_axis(const char *name, harness_axis_kind kind) {
    lane_bench_axis *axis = harness_allocate(sizeof *axis);
    axis->name = harness_format("%s", name);
    axis->kind = kind;
    return axis;
}

static void add_value(lane_bench_axis *axis, harness_value value) {
    axis->values = harness_grow(axis->values, axis->count, sizeof value);
    axis->values[axis->count++] = value;
}

static void add_integer(lane_bench_axis *axis, int64_t value) {
    bool as_power = axis->kind == AXIS_POWERS && value > 0 && (value & (value - 1)) == 0;
    char *label =
        as_power ? harness_format("2^%d", __builtin_ctzll((uint64_t)value)) : harness_format("%" PRId64, value);
    add_value(axis, (harness_value){label, value, (double)value});
}

static void add_power(lane_bench_axis *axis, int64_t exponent) {
    if (exponent < 0 || exponent > LARGEST_EXPONENT)
        harness_die("axis %s: the exponent %" PRId64 " is not from 0 to %d", axis->name, exponent, LARGEST_EXPONENT);
    add_integer(axis, INT64_C(1) << exponent);
}

/* The label has as few digits as tell this value from every other. */
static void add_float(lane_bench_axis *axis, double value) {
    char *label = harness_format("%.15g", value);
    if (strtod(label, NULL) != value) {
        free(label);
        label = harness_format("%.17g", value);
    }
    add_value(axis, (harness_value){label, 0, value});
}

static void add_string(lane_bench_axis *axis, const char *value) {
    add_value(axis, (harness_value){harness_format("%s", value), 0, 0});
}

lane_bench_axis *lane_bench_axis_ints(const char *name, const int64_t *values, size_t count) {
    lane_bench_axis *axis = new_axis(name, AXIS_INTS);
    for (size_t i = 0; i < count; i++) add_integer(axis, values[i]);
    return axis;
}

lane_bench_axis *lane_bench_axis_powers(const char *name, const int64_t *exponents, size_t count) {
    lane_bench_axis *axis = new_axis(name, AXIS_POWERS);
    for (size_t i = 0; i < count; i++) add_power(axis, exponents[i]);
    return axis;
}

lane_bench_axis *lane_bench_axis_floats(const char *name, const double *values, size_t count) {
    lane_bench_axis *axis = new_axis(name, AXIS_FLOATS);
    for (size_t i = 0; i < count; i++) add_float(axis, values[i]);
    return axis;
}

lane_bench_axis *lane_bench_axis_strings(const char *name, const char *const *values, size_t count) {
    lane_bench_axis *axis = new_axis(name, AXIS_STRINGS);
    for (size_t i = 0; i < count; i++) add_string(axis, values[i]);
    return axis;
}

static void add_parsed_integer(lane_bench_axis *axis, const char *text) {
    bool is_power = strncmp(text, "2^", 2) == 0;
    const char *digits = is_power ? text + 2 : text;
    char *end;
    errno = 0;
    int64_t value = strtoll(digits, &end, 10);
    if (end == digits || *end || errno)
        harness_die("--axis %s: \"%s\" is not a 64-bit integer such as 1000 or 2^20", axis->name, text);
    (is_power ? add_power : add_integer)(axis, value);
}

static void add_parsed_float(lane_bench_axis *axis, const char *text) {
    char *end;
    double value = strtod(text, &end);
    if (end == text || *end || !isfinite(value)) harness_die("--axis %s: \"%s\" is not a number", axis->name, text);
    add_float(axis, value);
}

static char *trimmed(char *text) {
    text += strspn(text, " ");
    for (size_t length = strlen(text); length && text[length - 1] == ' ';) text[--length] = '\0';
    return text;
}

void harness_axis_override(lane_bench_axis *axis, const char *list) {
    while (axis->count) free(axis->values[--axis->count].label);
    char *copy = harness_format("%s", list);
    for (char *item = copy, *rest; item; item = rest) {
        rest = strchr(item, ',');
        if (rest) *rest++ = '\0';
        const char *text = trimmed(item);
        switch (axis->kind) {
        case AXIS_INTS:
        case AXIS_POWERS: add_parsed_integer(axis, text); break;
        case AXIS_FLOATS: add_parsed_float(axis, text); break;
        case AXIS_STRINGS: add_string(axis, text); break;
        }
    }
    free(copy);
}
