/* The public array functions. Including their header holds each row against its prototype. */
#define ROWS "array/operations.def"
#include "array/kernels.h"

#include <lane/lane.h>

#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    DEFINE_ENTRY(RETURN_TYPE(returns, T), lane_##name##_##T, PARAMETERS(operands, T), ARGUMENTS(operands, T, n),       \
                 lane_##name##_##K, ARGUMENTS(operands, K, (sizeof(T) / sizeof(K)) * n))
#include "array/operations.def"
