/* What Google Benchmark's three outputs share: rows that are repetitions, aggregates of them, or failures. */
#ifndef LAB_GBENCH_H
#define LAB_GBENCH_H

#include "results/reading.h"

typedef enum { ROW_UNLABELLED, ROW_REPETITION, ROW_AGGREGATE } RowKind;

typedef struct {
    const char *name; /* an aggregate's ends in _mean or the like */
    RowKind kind;
    const char *statistic; /* of an aggregate, if the file says */
    double iterations, repetitions;
    double instance; /* tells apart benchmarks that were registered under one name; 0 if the file does not */
} GbenchRow;

typedef struct Gbench Gbench;

Gbench *gbench_new(Reading *reading);

/* Also reads the rows that were held back. */
void gbench_end(Gbench *gbench);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Gbench, gbench_end)

/* Give a row's figures, and then the row. The texts must last until then. */
void gbench_times(Gbench *gbench, const char *unit, double real_time, double cpu_time);
void gbench_counter(Gbench *gbench, const char *name, double value, bool is_rate);
void gbench_row(Gbench *gbench, GbenchRow row);

void gbench_unmeasured(Gbench *gbench, const char *name, bool failed, const char *reason);

/* Takes the machine and the warnings from a line of the text above a table. */
void gbench_preamble(Reading *reading, const char *line);

/* The same from JSON. `host` may be NULL. */
void gbench_processors(Reading *reading, double count, const char *host);
void gbench_cache(Reading *reading, double level, double kibibytes);
void gbench_doubts(Reading *reading, bool scaling, bool debug);

#endif
