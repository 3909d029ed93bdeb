/* The comparisons in one text. */
#ifndef LAB_COMPARE_PARSE_H
#define LAB_COMPARE_PARSE_H

#include "compare/merge.h"

/* Adds each one that it finds in `text`, which is decoded. To find none is no error. */
bool parse_comparisons(const char *source, const GString *text, Merger *merger, GError **error);

#endif
