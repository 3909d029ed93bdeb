/* What every part of liblane shares. */
#ifndef LANE_BASE_H
#define LANE_BASE_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define LANE_API extern "C" __attribute__((visibility("default")))
#else
#define LANE_API extern __attribute__((visibility("default")))
#endif

typedef enum lane_status {
    LANE_OK = 0,
    LANE_DIVIDE_BY_ZERO,
    LANE_OVERFLOW,
    LANE_BAD_ARGUMENT,
    LANE_DEVICE_ERROR
} lane_status;

/* How an item x is compared with a value: C's operators, so NaN passes LANE_NOT_EQUAL alone. */
typedef enum lane_test {
    LANE_LESS,
    LANE_LESS_EQUAL,
    LANE_EQUAL,
    LANE_NOT_EQUAL,
    LANE_GREATER_EQUAL,
    LANE_GREATER
} lane_test;

typedef enum lane_rounding {
    LANE_TO_NEAREST_EVEN,
    LANE_TO_NEAREST_AWAY, /* halves go away from zero */
    LANE_TOWARD_ZERO,
    LANE_DOWNWARD,
    LANE_UPWARD
} lane_rounding;

#endif
