/* A benchmark program's own output. */
#ifndef LANELAB_PRINT_H
#define LANELAB_PRINT_H

#include "sample.h"

#include <stdio.h>

void harness_print_heading(FILE *out, int name_width);
void harness_print_row(FILE *out, const harness_result *result, int name_width);

/* The same layout as `lanelab run --format json`; see docs/formats.md. */
void harness_print_json(FILE *out, const harness_result *results, size_t count);

#endif
