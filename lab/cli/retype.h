/* Options spelled out again, as a shell would take them. */
#ifndef LAB_RETYPE_H
#define LAB_RETYPE_H

#include "cli/measuring.h"

/* Each word has a space before it. A value of NULL adds nothing. */
void retype_option(GString *words, const char *option, const char *value);
void retype_options(GString *words, const char *option, char *const *values);

/* Those that say how a revision is built and run. */
GString *retype_building(const Measuring *measuring);

#endif
