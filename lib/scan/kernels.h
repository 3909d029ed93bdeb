/* The prototype of every scan and select kernel, and the way to the one in use. */
#ifndef LANE_SCAN_KERNELS_H
#define LANE_SCAN_KERNELS_H

#include "dispatch/dispatch.h"
#include "scan/job.h"

/* The sign never reaches a kernel: the job's operands stand in for it. */
#define DECLARE_FOR_WIDTHS(name, parameters)                                                                           \
    DECLARE_KERNELS(void, lane_##name##_u8, parameters)                                                                \
    DECLARE_KERNELS(void, lane_##name##_u16, parameters)                                                               \
    DECLARE_KERNELS(void, lane_##name##_u32, parameters)                                                               \
    DECLARE_KERNELS(void, lane_##name##_u64, parameters)
#define DECLARE_FOR_NUMBERS(name, parameters)                                                                          \
    DECLARE_FOR_WIDTHS(name, parameters)                                                                               \
    DECLARE_KERNELS(void, lane_##name##_f32, parameters)                                                               \
    DECLARE_KERNELS(void, lane_##name##_f64, parameters)

#define TILE_PARAMETERS (const job *work, cursor *at, size_t begin, size_t end)
#define DELIVERY_PARAMETERS (const job *work, const delivery *goods)

DECLARE_FOR_NUMBERS(inclusive_sum, TILE_PARAMETERS)
DECLARE_FOR_NUMBERS(exclusive_sum, TILE_PARAMETERS)
DECLARE_FOR_NUMBERS(inclusive_extreme, TILE_PARAMETERS)
DECLARE_FOR_NUMBERS(exclusive_extreme, TILE_PARAMETERS)
DECLARE_FOR_WIDTHS(select_flagged, TILE_PARAMETERS)
DECLARE_FOR_WIDTHS(partition_flagged, TILE_PARAMETERS)
DECLARE_FOR_NUMBERS(select_if, TILE_PARAMETERS)
DECLARE_FOR_NUMBERS(select_indices_if, TILE_PARAMETERS)
DECLARE_FOR_NUMBERS(partition_if, TILE_PARAMETERS)
DECLARE_FOR_NUMBERS(unique, TILE_PARAMETERS)
DECLARE_FOR_NUMBERS(run_length_encode, TILE_PARAMETERS)
DECLARE_KERNELS(void, lane_select_indices_flagged_u8, TILE_PARAMETERS)
DECLARE_KERNELS(void, lane_select_flagged_two_u64, TILE_PARAMETERS)
DECLARE_KERNELS(void, lane_partition_flagged_two_u64, TILE_PARAMETERS)

DECLARE_FOR_NUMBERS(deliver_sum, DELIVERY_PARAMETERS)
DECLARE_FOR_NUMBERS(deliver_extreme, DELIVERY_PARAMETERS)
DECLARE_KERNELS(void, lane_deliver_unchanged_u8, DELIVERY_PARAMETERS)

#endif
