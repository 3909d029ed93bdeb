/* The prototype of every array kernel, so that a template cannot disagree with its row. */
#ifndef LANE_ARRAY_KERNELS_H
#define LANE_ARRAY_KERNELS_H

#include "array/signatures.h"
#include "dispatch/dispatch.h"

#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    DECLARE_KERNELS(RETURN_TYPE(returns, K), lane_##name##_##K, PARAMETERS(operands, K))
#include "array/operations.def"
#undef ROUTINE

#endif
