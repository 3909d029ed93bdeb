/* The time that steps_find takes, by the length and shape of the series. */
#include "stats/steps.h"

#include <math.h>
#include <stdio.h>

enum { POINTS = 1000000 };

static double steady(int i G_GNUC_UNUSED, double noise) { return 100 + noise; }
static double constant(int i G_GNUC_UNUSED, double noise G_GNUC_UNUSED) { return 100; }
static double some_steps(int i, double noise) { return (100 + noise) * pow(1.1, i / 120 % 16); }
static double many_steps(int i, double noise) { return (100 + noise) * pow(1.1, i / 10 % 64); }
static double two_modes(int i, double noise) { return (100 + noise) * (i / 6 % 2 ? 1.2 : 1); }
static double drift(int i, double noise) { return (100 + noise) * exp(1e-4 * i); }

int main(void) {
    static const struct {
        const char *name;
        double (*value)(int i, double noise);
    } shapes[] = {{"steady", steady},           {"constant", constant},   {"a step in 120", some_steps},
                  {"a step in 10", many_steps}, {"two modes", two_modes}, {"drift", drift}};
    static const int lengths[] = {340, 10000, POINTS};
    g_autoptr(GRand) source = g_rand_new_with_seed(1);
    g_autofree double *values = g_new(double, POINTS);
    printf("%-14s %8s %10s %10s %8s\n", "shape", "points", "ms", "ns/point", "steps");
    for (size_t shape = 0; shape < G_N_ELEMENTS(shapes); shape++) {
        for (int i = 0; i < POINTS; i++) values[i] = shapes[shape].value(i, -log(1 - g_rand_double(source)));
        for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
            int length = lengths[i], series = MAX(1, POINTS / 10 / length);
            double found = 0;
            gint64 start = g_get_monotonic_time();
            for (int first = 0; first < series * length; first += length) {
                g_autoptr(GArray) steps = steps_find(values + first, length, &(StepOptions){STEP_RULE_ROBUST, NAN});
                found += steps->len;
            }
            double ms = (double)(g_get_monotonic_time() - start) / 1e3 / series;
            printf("%-14s %8d %10.3f %10.0f %8.1f\n", shapes[shape].name, length, ms, 1e6 * ms / length,
                   found / series);
        }
    }
    return 0;
}
