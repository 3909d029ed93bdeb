/* Reads back what print.h writes. */
#ifndef LAB_FUZZ_PARSE_H
#define LAB_FUZZ_PARSE_H

#include "fuzz/language/tree.h"

/* A plain case, with any comments and layout. Its seed is 0 and its features are those it needs. An error names
   `source` and the line. */
FuzzTest *fuzz_parse_case(const char *text, const char *source, GError **error);

/* Puts a test's OUTPUT in the values of its results, ready for them to become constants. That overwrites a shuffle's
   pattern, so give it a copy. False if the text is no output of this test. */
bool fuzz_parse_output(FuzzTest *test, const char *output);

#endif
