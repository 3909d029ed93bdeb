/* Stored results of any harness, recognised by their content. */
#ifndef LAB_READ_H
#define LAB_READ_H

#include "base/error.h"
#include "results/results.h"

/* A file, every result file in a folder, or "-" for stdin. */
ResultSet *results_read(const char *path, GError **error);

/* `source` names the text in errors, and labels the results. */
ResultSet *results_parse(const char *source, const char *text, size_t size, GError **error);

#endif
