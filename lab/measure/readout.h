/* What one launch wrote, by benchmark and metric. */
#ifndef LAB_READOUT_H
#define LAB_READOUT_H

#include "base/error.h"
#include "results/results.h"

typedef struct {
    ResultSet *set;
    GHashTable *results;          /* Result */
    GHashTable *failures, *skips; /* a name to its Remark */
} Readout;

/* `source` names the text in errors. */
Readout *readout_parse(const char *source, const GString *text, GError **error);
void readout_free(Readout *readout);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Readout, readout_free)

/* A result with a usable value, or NULL with the benchmark's skip or failure. */
const Result *readout_find(const Readout *readout, const char *name, const char *metric, GError **error);

#endif
