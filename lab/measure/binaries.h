#ifndef LAB_BINARIES_H
#define LAB_BINARIES_H

#include "measure/side.h"

/* Whether two sides load the same code and data from their programs and libraries, whose paths the lists hold.
 * Debugging information, build ids and the folder that a side was built in do not count. */
bool binaries_identical(const Side *a, const GPtrArray *objects_a, const Side *b, const GPtrArray *objects_b);

#endif
