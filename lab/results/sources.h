/* From the paths that a user names to the decoded text of each file. */
#ifndef LAB_SOURCES_H
#define LAB_SOURCES_H

#include "base/error.h"
#include "results/results.h"

/* A folder's file is passed over if this gives LAB_ERROR_NO_RESULTS. `suite` is as in Reading. */
typedef bool TakeText(void *state, const char *source, const char *suite, const GString *text, GError **error);

typedef struct {
    TakeText *take;
    void *state;
    guint taken, passed_over;
    const char *first_passed_over;
} Harvest;

/* Files, folders, or "-" for stdin. `paths` ends with NULL. */
bool harvest_paths(Harvest *harvest, const char *const *paths, GError **error);
bool harvest_text(Harvest *harvest, const char *source, const char *text, size_t size, GError **error);

/* Of the files that were passed over. */
void harvest_warn(const Harvest *harvest, Notes *notes);

char *harvest_label(const char *const *paths);

#endif
