/* liblane: vector primitives for C and C++. Manual: docs/arrays.md.
 *
 * The destination comes first, then sources, scalars and the count. Any alignment and any count are fine, 0 with null
 * pointers included. The destination may be exactly a source of the same width, and may not overlap one otherwise.
 * No byte outside the arrays is touched. Array calls never allocate, and are thread-safe. */
#ifndef LANE_LANE_H
#define LANE_LANE_H

#include <lane/arithmetic.h>
#include <lane/base.h>
#include <lane/bits.h>
#include <lane/convert.h>
#include <lane/division.h>
#include <lane/flags.h>
#include <lane/format.h>
#include <lane/generic.h>
#include <lane/isa.h>
#include <lane/maths.h>
#include <lane/order.h>
#include <lane/parse.h>
#include <lane/pool.h>
#include <lane/reduce.h>
#include <lane/rounding.h>
#include <lane/scan.h>
#include <lane/select.h>

#endif
