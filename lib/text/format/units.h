/* For each exponent field of an f32, the unit in the last place, scaled by a power of ten to lie from 0.1 to 1. */
#ifndef LANE_TEXT_FORMAT_UNITS_H
#define LANE_TEXT_FORMAT_UNITS_H

#include "text/format/common.h"

/* In 64 bits of fraction, rounded down. It is what float_type.h finds in lane_powers_of_ten, in one step. */
extern HIDDEN const u64 lane_f32_units[256];

#endif
