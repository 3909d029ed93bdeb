/* The one model of results. A figure that is not known is NaN, and a text that is not known is NULL. */
#ifndef LAB_RESULTS_H
#define LAB_RESULTS_H

#include <glib.h>
#include <stdbool.h>

#define METRIC_TIME "time"
#define METRIC_CPU_TIME "cpu_time"
#define METRIC_BYTE_RATE "bytes_per_second"
#define METRIC_ITEM_RATE "items_per_second"
#define METRIC_ALLOCATED "allocated"
#define METRIC_ALLOCATIONS "allocations"
#define METRIC_INSTRUCTIONS "instructions"

/* Of our own JSON. Raised only by a change that a reader of the last version would misread. */
enum { RESULTS_VERSION = 1 };

typedef enum { TIME_BY_WALL, TIME_BY_CPU, TIME_BY_CALLER, CLOCK_COUNT } Clock;

const char *clock_name(Clock clock);

/* Where results came from. */
typedef enum {
    FACT_LABEL,
    FACT_CPU,
    FACT_ISA,
    FACT_COMPILER,
    FACT_FLAGS,
    FACT_COMMIT,
    FACT_ENVIRONMENT,
    FACT_COUNT
} Fact;

typedef struct {
    char *facts[FACT_COUNT];
} Context;

const char *fact_name(Fact fact);
void context_set(Context *context, Fact fact, const char *value);
Context context_copy(const Context *context);
void context_clear(Context *context);

/* A format that does not name the processor gives "HOST: 8 CPUs, ..." or "HOST: " UNNAMED_CPU. */
#define UNNAMED_CPU "unnamed CPU"

/* The processor without a host's name, or NULL. It points into `context`. */
const char *context_processor(const Context *context);

/* Why a benchmark has no result. */
typedef struct {
    char *name, *reason;
} Remark;

/* All that a measurement has to say beside its figures. */
typedef struct {
    GPtrArray *skipped, *failed; /* Remark */
    GPtrArray *warnings;         /* char */
    GPtrArray *shards;           /* Shard; none unless the suite was split */
    double seconds;              /* spent measuring */
} Notes;

Notes notes_new(void);
void notes_clear(Notes *notes);
void notes_warn(Notes *notes, const char *format, ...) G_GNUC_PRINTF(2, 3);
void notes_remark(GPtrArray *remarks, const char *name, const char *reason);

typedef enum { BETTER_LOWER, BETTER_HIGHER, BETTER_UNKNOWN } Direction;

/* NULL for BETTER_UNKNOWN. */
const char *direction_name(Direction direction);

/* What one sample is. Batches of one process say nothing of how the next process will differ. */
typedef enum { SAMPLE_BATCH, SAMPLE_RESTART } SampleKind;

const char *sample_kind_name(SampleKind kind);

/* The one lasting copy of a text, so that equal ones are equal pointers. g_intern_string will not do for a file's
 * texts: its memory grows with the square of their number. */
const char *result_intern(const char *text);

/* Both texts are from result_intern. */
typedef struct {
    const char *name, *value;
} Axis;

/* One metric of one benchmark. Times are in ns, and sizes in bytes. */
typedef struct {
    char *name, *metric, *unit;
    const char *family; /* the name without its axis values; interned */
    GArray *axes;       /* Axis */
    Direction direction;
    GArray *samples; /* double */
    SampleKind sample_kind;
    double mean, median;
    double deviation, count; /* the standard deviation of the samples and their number, given or not */
    double noise;            /* half the 95% interval, as a share of the value */
    Clock clock;
    double items_per_second, bytes_per_second, copy_share;
} Result;

typedef struct {
    Context context;
    GPtrArray *results; /* Result */
    Notes notes;
} ResultSet;

ResultSet *result_set_new(void);
void result_set_free(ResultSet *set);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ResultSet, result_set_free)

/* The new result has no samples and no axes, lower is better, and every figure is unknown. */
Result *result_set_add(ResultSet *set, const char *name, const char *metric, const char *unit);

/* For a table by name and metric, of results or of anything else that starts as they do. */
#define STARTS_AS_RESULT(Type) G_STATIC_ASSERT(offsetof(Type, name) == 0 && offsetof(Type, metric) == sizeof(char *))
STARTS_AS_RESULT(Result);
guint result_hash(gconstpointer key);
gboolean result_equal(gconstpointer left, gconstpointer right);

/* The median, or else the mean. */
double result_value(const Result *result);

/* Works out from the samples each of the mean, median, deviation and count that is not known yet. */
void result_summarise(Result *result);

#endif
