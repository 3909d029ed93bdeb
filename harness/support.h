/* The harness cannot go on without memory or with a wrong command line, so these end the program. */
#ifndef LANELAB_SUPPORT_H
#define LANELAB_SUPPORT_H

#include <stddef.h>

enum { HARNESS_EXIT_TROUBLE = 2 };

__attribute__((noreturn, format(printf, 1, 2))) void harness_die(const char *format, ...);
__attribute__((returns_nonnull, format(printf, 1, 2))) char *harness_format(const char *format, ...);

/* `array` holds `count` items; the result has room for one more. */
__attribute__((returns_nonnull)) void *harness_grow(void *array, size_t count, size_t item_size);
__attribute__((returns_nonnull)) void *harness_allocate(size_t size);

/* Sorts `values`. */
double harness_median(double *values, size_t count);

#endif
