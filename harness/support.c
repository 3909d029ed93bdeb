#include "support.h"

#include "system.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

void harness_die(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", harness_program_name());
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(HARNESS_EXIT_TROUBLE);
}

char *harness_format(const char *format, ...) {
    va_list arguments;
    char *text;
    va_start(arguments, format);
    if (vasprintf(&text, format, arguments) < 0) harness_die("out of memory");
    va_end(arguments);
    return text;
}

void *harness_grow(void *array, size_t count, size_t item_size) {
    if (count & (count - 1)) return array; /* the capacity is the next power of two */
    array = realloc(array, (count ? 2 * count : 1) * item_size);
    if (!array) harness_die("out of memory");
    return array;
}

void *harness_allocate(size_t size) {
    void *memory = calloc(1, size ? size : 1);
    if (!memory) harness_die("out of memory");
    return memory;
}

static int compare_doubles(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double harness_median(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_doubles);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}
