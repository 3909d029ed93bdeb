#include "compare/output.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

/* A stretch of values of one kind and tolerance. */
typedef struct {
    ValueKind kind;
    double tolerance;
    size_t start, end; /* in bytes */
} Part;

struct Output {
    GString *bytes;
    GArray *parts;
};

static const struct {
    const char *name;
    size_t size;
    int digits;
} kinds[] = {{"byte", 1, 3}, {"f32", sizeof(float), 9}, {"f64", sizeof(double), 17}};

Output *output_new(void) {
    Output *output = g_new(Output, 1);
    *output = (Output){g_string_new(NULL), g_array_new(FALSE, FALSE, sizeof(Part))};
    return output;
}

void output_free(Output *output) {
    g_string_free(output->bytes, TRUE);
    g_array_unref(output->parts);
    g_free(output);
}

size_t output_size(const Output *output) { return output->bytes->len; }

void *output_extend(Output *output, ValueKind kind, double tolerance, size_t size) {
    Part part = {kind, tolerance, output->bytes->len, output->bytes->len + size};
    Part *last = output->parts->len ? &g_array_index(output->parts, Part, output->parts->len - 1) : NULL;
    if (last && last->kind == kind && last->tolerance == tolerance)
        last->end = part.end;
    else
        g_array_append_val(output->parts, part);
    return g_string_set_size(output->bytes, part.end)->str + part.start;
}

static double value_at(const Output *output, ValueKind kind, size_t offset) {
    union {
        unsigned char byte;
        float f32;
        double f64;
    } value;
    memcpy(&value, output->bytes->str + offset, kinds[kind].size);
    return kind == VALUES_BYTES ? value.byte : kind == VALUES_F32 ? value.f32 : value.f64;
}

/* Values near zero are what cancellation leaves of larger ones, so their error is held to that larger scale.
 * The cap of 1 keeps one huge value from excusing all the rest. */
static double scale_near_zero(const Output *output, Part part) {
    double largest = 0;
    for (size_t at = part.start; at < part.end && largest < 1; at += kinds[part.kind].size) {
        double value = value_at(output, part.kind, at);
        if (isfinite(value)) largest = fmax(largest, fabs(value));
    }
    return fmin(largest, 1);
}

static bool values_match(double a, double b, double tolerance, double least_scale) {
    if (!isfinite(a) || !isfinite(b)) return a == b || (isnan(a) && isnan(b));
    return fabs(a - b) <= tolerance * fmax(fmax(fabs(a), fabs(b)), least_scale);
}

static char *find_difference_in(const Output *a, const Output *b, Part part) {
    if (memcmp(a->bytes->str + part.start, b->bytes->str + part.start, part.end - part.start) == 0) return NULL;
    double least_scale = scale_near_zero(a, part);
    size_t step = kinds[part.kind].size, first = 0, differing = 0;
    for (size_t at = part.start; at < part.end; at += step) {
        if (values_match(value_at(a, part.kind, at), value_at(b, part.kind, at), part.tolerance, least_scale)) continue;
        if (differing++ == 0) first = at;
    }
    if (differing == 0) return NULL;
    int digits = kinds[part.kind].digits;
    return g_strdup_printf("%s %zu is %.*g on A and %.*g on B (%zu of %zu differ)", kinds[part.kind].name,
                           (first - part.start) / step, digits, value_at(a, part.kind, first), digits,
                           value_at(b, part.kind, first), differing, (part.end - part.start) / step);
}

/* Walks the stretches in which neither side changes its kind or tolerance. */
static char *find_difference(const Output *a, const Output *b) {
    if (output_size(a) != output_size(b))
        return g_strdup_printf("A gave %zu bytes and B gave %zu", output_size(a), output_size(b));
    const Part *in_a = (const Part *)a->parts->data, *in_b = (const Part *)b->parts->data;
    for (size_t at = 0; at < output_size(a);) {
        while (in_a->end <= at) in_a++;
        while (in_b->end <= at) in_b++;
        if (in_a->kind != in_b->kind)
            return g_strdup_printf("A gave %s values where B gave %s", kinds[in_a->kind].name, kinds[in_b->kind].name);
        Part shared = {in_a->kind, fmin(in_a->tolerance, in_b->tolerance), at, MIN(in_a->end, in_b->end)};
        g_autofree char *difference = find_difference_in(a, b, shared);
        if (difference)
            return at ? g_strdup_printf("after %zu bytes, %s", at, difference) : g_steal_pointer(&difference);
        at = shared.end;
    }
    return NULL;
}

OutputMatch output_compare(const Output *a, const Output *b, char **detail) {
    bool from_a = a->parts->len > 0, from_b = b->parts->len > 0;
    if (from_a && from_b) {
        *detail = find_difference(a, b);
        return *detail ? OUTPUT_DIFFERENT : OUTPUT_SAME;
    }
    *detail = from_a || from_b ? g_strdup_printf("only %s calls lane_bench_output", from_a ? "A" : "B") : NULL;
    return OUTPUT_UNCHECKED;
}

const char *output_match_name(OutputMatch match) {
    static const char *const names[] = {"same", "different", "unchecked"};
    return names[match];
}
