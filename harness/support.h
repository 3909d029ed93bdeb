/* The harness cannot go on without memory or with a wrong command line, so these end the program. */
#ifndef LANELAB_SUPPORT_H
#define LANELAB_SUPPORT_H

#include <stdio.h>

/* To gcc, "printf" on Windows means Microsoft's dialect, which MinGW replaces. */
#ifdef __MINGW_PRINTF_FORMAT
#define FORMATS_LIKE_PRINTF __attribute__((format(__MINGW_PRINTF_FORMAT, 1, 2)))
#else
#define FORMATS_LIKE_PRINTF __attribute__((format(printf, 1, 2)))
#endif

enum { HARNESS_EXIT_TROUBLE = 2 };

FORMATS_LIKE_PRINTF __attribute__((noreturn)) void harness_die(const char *format, ...);
FORMATS_LIKE_PRINTF __attribute__((returns_nonnull)) char *harness_format(const char *format, ...);

/* `array` holds `count` items; the result has room for one more. */
__attribute__((returns_nonnull)) void *harness_grow(void *array, size_t count, size_t item_size);
__attribute__((returns_nonnull)) void *harness_allocate(size_t size);

/* Sorts `values`. */
double harness_median(double *values, size_t count);

#endif
