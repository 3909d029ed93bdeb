/* Finding the format of one file's bytes. */
#ifndef LAB_PARSE_H
#define LAB_PARSE_H

#include "base/error.h"
#include "results/results.h"

/* Text that is empty, or is none, gives LAB_ERROR_NO_RESULTS. */
bool parse_decode(const char *source, GString *text, GError **error);

/* `text` is decoded. If it is in no known format, the error is LAB_ERROR_NO_RESULTS. `suite` is as in Reading. */
ResultSet *parse_results(const char *source, const char *suite, const GString *text, GError **error);

#endif
