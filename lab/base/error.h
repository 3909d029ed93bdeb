#ifndef LAB_ERROR_H
#define LAB_ERROR_H

#include <glib.h>
#include <stdbool.h>

#define LAB_ERROR lab_error_quark()
GQuark lab_error_quark(void);

typedef enum {
    LAB_ERROR_TROUBLE,
    LAB_ERROR_INTERRUPTED,
    LAB_ERROR_NO_ROOM,    /* to build in, which says nothing about what was being built */
    LAB_ERROR_NO_RESULTS, /* a text is in no format that we read */
    LAB_ERROR_SKIPPED     /* a benchmark chose not to run */
} LabError;

/* These set `error` and return false. */
bool lab_fail(GError **error, const char *format, ...) G_GNUC_PRINTF(2, 3);
bool lab_fail_errno(GError **error, const char *subject);

#endif
