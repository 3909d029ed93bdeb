/* The prototypes of the kernels in the file of rows that ROWS names, so that a template cannot disagree with its rows.
 * A template names only its own family, since reading them all would be a good part of its build. */
#ifndef LANE_ARRAY_KERNELS_H
#define LANE_ARRAY_KERNELS_H

#include "array/signatures.h"
#include "dispatch/dispatch.h"

#ifdef ROWS
#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    DECLARE_KERNELS(RETURN_TYPE(returns, K), lane_##name##_##K, PARAMETERS(operands, K))
#include ROWS
#undef ROUTINE
#endif

#endif
