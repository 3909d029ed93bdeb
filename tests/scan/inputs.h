/* Seeded inputs that take a routine down each of its paths. */
#ifndef TESTS_SCAN_INPUTS_H
#define TESTS_SCAN_INPUTS_H

#include "routines.h"

/* For a scan, the share is that of items which differ from the one before. */
typedef enum { SHARE_NONE, SHARE_FEW, SHARE_HALF, SHARE_MOST, SHARE_ALL, SHARE_IN_PATCHES, SHARE_COUNT } share;

/* Fills x, flags and the value that c points to, and sets its test. */
void make_inputs(const routine *r, share chosen, u64 seed, u8 *x, u8 *flags, u64 *value, call *c);

/* The values at the ends of a type's range and round zero; for floats, infinities, NaNs and subnormals too. */
enum { AWKWARD_VALUES = 16 };
u64 awkward_value(item_type type, size_t which);

#endif
