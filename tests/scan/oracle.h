/* The answers, worked out one item at a time. */
#ifndef TESTS_SCAN_ORACLE_H
#define TESTS_SCAN_ORACLE_H

#include "routines.h"

/* The outputs must not overlap the inputs. */
size_t oracle(const routine *r, const call *c);

/* `a test b`, by C's operators. */
bool oracle_passes(item_type type, const void *a, lane_test test, const void *b);

#endif
