/* Three significant digits and a unit. The lab prints figures with the same code. */
#ifndef LANELAB_UNITS_H
#define LANELAB_UNITS_H

#include <math.h>
#include <stdio.h>

typedef struct {
    char text[40];
} units_figure;

static inline int units_decimals(double value) {
    return value >= 99.95 ? 0 : value >= 9.995 ? 1 : value >= 0.9995 ? 2 : 3;
}

static inline units_figure units_scaled(double value, const char *const *prefixes, const char *unit) {
    units_figure figure = {"unavailable"};
    if (!isfinite(value)) return figure;
    for (; value >= 999.5 && prefixes[1]; prefixes++) value /= 1000;
    snprintf(figure.text, sizeof figure.text, "%.*f %s%s", units_decimals(value), value, *prefixes, unit);
    return figure;
}

static inline units_figure units_time(double nanoseconds) {
    static const char *const prefixes[] = {"n", "µ", "m", "", NULL};
    return units_scaled(nanoseconds, prefixes, "s");
}

/* Rounded up, so that no margin reads as none. */
static inline units_figure units_margin(double share) {
    units_figure figure = {"unavailable"};
    if (isfinite(share)) snprintf(figure.text, sizeof figure.text, "±%.1f%%", fmax(ceil(1000 * share), 1) / 10);
    return figure;
}

/* `unit` is "/s" or "B/s". */
static inline units_figure units_rate(double per_second, const char *unit) {
    static const char *const prefixes[] = {"", "k", "M", "G", "T", NULL};
    return units_scaled(per_second, prefixes, unit);
}

#endif
