/* Finding the format of one file's bytes. */
#ifndef LAB_PARSE_H
#define LAB_PARSE_H

#include "base/error.h"
#include "results/results.h"

/* Changes `text`. Text in no known format gives LAB_ERROR_NO_RESULTS. `suite` is as in Reading. */
ResultSet *parse_results(const char *source, const char *suite, GString *text, GError **error);

#endif
