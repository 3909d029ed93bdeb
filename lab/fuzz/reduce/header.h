/* The comment at the top of a case. */
#ifndef LAB_FUZZ_HEADER_H
#define LAB_FUZZ_HEADER_H

#include "results/miscompile.h"

/* It ends with an empty line. No text of the finding can end the comment. */
char *header_write(const Miscompile *miscompile);

/* "5.2 KiB to 0.4 KiB in 1.3 s". */
char *header_reduction_text(const Miscompile *miscompile);

/* Sets what the text's header gives of the seed, features, runner and each side's ARGV. Anything may be
   missing, and nothing is checked. */
Miscompile *header_read(const char *text);

#endif
