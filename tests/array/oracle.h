/* What each operation does, in scalar C that shares nothing with the kernels. Compiled once for each type, with
 * -fwrapv. These are also the plain loops that bench/array races, so write them as a user would. The includer defines
 * ALLOW_ERROR(relative, absolute), for the few results that are not specified to the bit. */
#ifndef TESTS_ARRAY_ORACLE_H
#define TESTS_ARRAY_ORACLE_H

#include "oracles/arithmetic.h"
#include "oracles/bits.h"
#include "oracles/convert.h"
#include "oracles/flags.h"
#include "oracles/order.h"
#include "oracles/reduce.h"
#include "oracles/rounding.h"

#endif
