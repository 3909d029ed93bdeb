/* What a format's reader works with: the text, its place in it, and the results so far.
 *
 * A reader names a benchmark, which becomes the current one, and then gives its figures. The first error sticks, and
 * ends the lines, rows or items that the reader is given, so a reader need not pass it up. */
#ifndef LAB_READING_H
#define LAB_READING_H

#include "base/error.h"
#include "results/quantity.h"

#include <math.h>

typedef struct Benchmark Benchmark;

typedef struct {
    const char *source;
    const char *text, *end; /* UTF-8 with \n at the ends of lines, and a terminator at `end` */
    const char *at;         /* errors name its line */
    const char *next;       /* the line that reading_line gives next */
    const char *suite;      /* stands before the names of a format that leaves out their class; may be NULL */
    ResultSet *set;
    char *error; /* the cause of the first, which is at `error_at` */
    const char *error_at;
    void *state; /* a reader's own, between its calls */

    GString *line;
    Benchmark *current;
    GPtrArray *benchmarks;
    GHashTable *by_name, *entries;
} Reading;

Reading reading_new(const char *source, const char *text, size_t size);
void reading_clear(Reading *reading);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, reading_clear)

/* Gives the first error, with its file and line. */
bool reading_check(const Reading *reading, GError **error);

/* Settles the names, and works out what the samples give. */
ResultSet *reading_finish(Reading *reading, GError **error);

/* The next line, less the spaces around it, for the caller to cut up. NULL at the end. */
char *reading_line(Reading *reading);

/* Gives false. */
bool reading_fail(Reading *reading, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Which parts of a name, between its slashes, are axes. */
typedef enum { AXES_NONE = 0, AXES_EQUALS = 1, AXES_COLON = 2, AXES_NUMBERS = 4 } AxisStyle;

/* A new benchmark. If its name proves to be taken, it gets " #2". */
void reading_open(Reading *reading, const char *name, AxisStyle style);

/* The last benchmark that was opened under this name, or else a new one. True if it is new. */
bool reading_select(Reading *reading, const char *name, AxisStyle style);

typedef enum {
    AXIS_NAMED,     /* adds /name=value to the name */
    AXIS_IMPLIED,   /* the name tells it already */
    AXIS_IF_VARIED, /* named if the file has more than one value of it, and otherwise dropped */
} AxisUse;

void reading_axis(Reading *reading, const char *name, const char *value, AxisUse use);
/* Takes the family and axes from `name`, for a format whose names hold more than those. */
void reading_axes_of(Reading *reading, const char *name, AxisStyle style);
void reading_family(Reading *reading, const char *family);

void reading_failed(Reading *reading, const char *reason);
void reading_skipped(Reading *reading, const char *reason);

/* The current benchmark's result for the metric, new if need be. The caller converts what it puts there. */
Result *reading_result(Reading *reading, const char *metric, Unit unit);

/* These convert. A time that is not finite, or is negative, makes its benchmark a failed one. */
Result *reading_sample(Reading *reading, const char *metric, Unit unit, double value);
Result *reading_lone_value(Reading *reading, const char *metric, Unit unit, double value);
Result *reading_mean(Reading *reading, const char *metric, Unit unit, double mean, double deviation);

#endif
