/* What this process's descendants use at one moment, all together. Resource limits bound only one process each. */
#ifndef LAB_BOT_CENSUS_H
#define LAB_BOT_CENSUS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    guint64 threads, resident_bytes;
} Census;

bool census_is_possible(void);

/* Stops counting once past `most_threads`. */
Census census_of_descendants(guint64 most_threads);

#endif
