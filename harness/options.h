/* A benchmark program's command line. */
#ifndef LANELAB_OPTIONS_H
#define LANELAB_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char **filters, **axes;
    size_t filter_count, axis_count;
    bool list, json, cold, serve;
    const char *output_path;
    double noise;   /* a share of the median */
    double seconds; /* for each benchmark */
} harness_options;

/* Ends the program on --help or a mistake. */
harness_options harness_parse_options(int argc, char **argv);

#endif
