/* Keeping some items of an array, in order. Manual: docs/scan.md.
 *
 * Each function returns how many it kept. Every destination needs room for n items, and what lies past the count is
 * unspecified. A destination may be exactly a source of the same width. b128 is any item of 16 bytes. */
#ifndef LANE_SELECT_H
#define LANE_SELECT_H

#include <lane/pool.h>

/* The items whose flag is not zero. */
LANE_API size_t lane_select_flagged_i8(lane_pool *pool, int8_t *dst, const int8_t *x, const uint8_t *flags, size_t n);
LANE_API size_t lane_select_flagged_i16(lane_pool *pool, int16_t *dst, const int16_t *x, const uint8_t *flags,
                                        size_t n);
LANE_API size_t lane_select_flagged_i32(lane_pool *pool, int32_t *dst, const int32_t *x, const uint8_t *flags,
                                        size_t n);
LANE_API size_t lane_select_flagged_i64(lane_pool *pool, int64_t *dst, const int64_t *x, const uint8_t *flags,
                                        size_t n);
LANE_API size_t lane_select_flagged_u8(lane_pool *pool, uint8_t *dst, const uint8_t *x, const uint8_t *flags, size_t n);
LANE_API size_t lane_select_flagged_u16(lane_pool *pool, uint16_t *dst, const uint16_t *x, const uint8_t *flags,
                                        size_t n);
LANE_API size_t lane_select_flagged_u32(lane_pool *pool, uint32_t *dst, const uint32_t *x, const uint8_t *flags,
                                        size_t n);
LANE_API size_t lane_select_flagged_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, const uint8_t *flags,
                                        size_t n);
LANE_API size_t lane_select_flagged_f32(lane_pool *pool, float *dst, const float *x, const uint8_t *flags, size_t n);
LANE_API size_t lane_select_flagged_f64(lane_pool *pool, double *dst, const double *x, const uint8_t *flags, size_t n);
LANE_API size_t lane_select_flagged_b128(lane_pool *pool, void *dst, const void *x, const uint8_t *flags, size_t n);

/* The items for which `x[i] test value` holds. None passes a test that is not a lane_test. */
LANE_API size_t lane_select_if_i8(lane_pool *pool, int8_t *dst, const int8_t *x, lane_test test, int8_t value,
                                  size_t n);
LANE_API size_t lane_select_if_i16(lane_pool *pool, int16_t *dst, const int16_t *x, lane_test test, int16_t value,
                                   size_t n);
LANE_API size_t lane_select_if_i32(lane_pool *pool, int32_t *dst, const int32_t *x, lane_test test, int32_t value,
                                   size_t n);
LANE_API size_t lane_select_if_i64(lane_pool *pool, int64_t *dst, const int64_t *x, lane_test test, int64_t value,
                                   size_t n);
LANE_API size_t lane_select_if_u8(lane_pool *pool, uint8_t *dst, const uint8_t *x, lane_test test, uint8_t value,
                                  size_t n);
LANE_API size_t lane_select_if_u16(lane_pool *pool, uint16_t *dst, const uint16_t *x, lane_test test, uint16_t value,
                                   size_t n);
LANE_API size_t lane_select_if_u32(lane_pool *pool, uint32_t *dst, const uint32_t *x, lane_test test, uint32_t value,
                                   size_t n);
LANE_API size_t lane_select_if_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, lane_test test, uint64_t value,
                                   size_t n);
LANE_API size_t lane_select_if_f32(lane_pool *pool, float *dst, const float *x, lane_test test, float value, size_t n);
LANE_API size_t lane_select_if_f64(lane_pool *pool, double *dst, const double *x, lane_test test, double value,
                                   size_t n);

/* The same choices, giving each i in place of x[i]. */
LANE_API size_t lane_select_indices_flagged(lane_pool *pool, uint64_t *dst, const uint8_t *flags, size_t n);
LANE_API size_t lane_select_indices_if_i8(lane_pool *pool, uint64_t *dst, const int8_t *x, lane_test test, int8_t value,
                                          size_t n);
LANE_API size_t lane_select_indices_if_i16(lane_pool *pool, uint64_t *dst, const int16_t *x, lane_test test,
                                           int16_t value, size_t n);
LANE_API size_t lane_select_indices_if_i32(lane_pool *pool, uint64_t *dst, const int32_t *x, lane_test test,
                                           int32_t value, size_t n);
LANE_API size_t lane_select_indices_if_i64(lane_pool *pool, uint64_t *dst, const int64_t *x, lane_test test,
                                           int64_t value, size_t n);
LANE_API size_t lane_select_indices_if_u8(lane_pool *pool, uint64_t *dst, const uint8_t *x, lane_test test,
                                          uint8_t value, size_t n);
LANE_API size_t lane_select_indices_if_u16(lane_pool *pool, uint64_t *dst, const uint16_t *x, lane_test test,
                                           uint16_t value, size_t n);
LANE_API size_t lane_select_indices_if_u32(lane_pool *pool, uint64_t *dst, const uint32_t *x, lane_test test,
                                           uint32_t value, size_t n);
LANE_API size_t lane_select_indices_if_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, lane_test test,
                                           uint64_t value, size_t n);
LANE_API size_t lane_select_indices_if_f32(lane_pool *pool, uint64_t *dst, const float *x, lane_test test, float value,
                                           size_t n);
LANE_API size_t lane_select_indices_if_f64(lane_pool *pool, uint64_t *dst, const double *x, lane_test test,
                                           double value, size_t n);

/* As select, and the other items go to `rejected`, also in order. */
LANE_API size_t lane_partition_flagged_i8(lane_pool *pool, int8_t *selected, int8_t *rejected, const int8_t *x,
                                          const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_i16(lane_pool *pool, int16_t *selected, int16_t *rejected, const int16_t *x,
                                           const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_i32(lane_pool *pool, int32_t *selected, int32_t *rejected, const int32_t *x,
                                           const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_i64(lane_pool *pool, int64_t *selected, int64_t *rejected, const int64_t *x,
                                           const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_u8(lane_pool *pool, uint8_t *selected, uint8_t *rejected, const uint8_t *x,
                                          const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_u16(lane_pool *pool, uint16_t *selected, uint16_t *rejected, const uint16_t *x,
                                           const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_u32(lane_pool *pool, uint32_t *selected, uint32_t *rejected, const uint32_t *x,
                                           const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_u64(lane_pool *pool, uint64_t *selected, uint64_t *rejected, const uint64_t *x,
                                           const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_f32(lane_pool *pool, float *selected, float *rejected, const float *x,
                                           const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_f64(lane_pool *pool, double *selected, double *rejected, const double *x,
                                           const uint8_t *flags, size_t n);
LANE_API size_t lane_partition_flagged_b128(lane_pool *pool, void *selected, void *rejected, const void *x,
                                            const uint8_t *flags, size_t n);

LANE_API size_t lane_partition_if_i8(lane_pool *pool, int8_t *selected, int8_t *rejected, const int8_t *x,
                                     lane_test test, int8_t value, size_t n);
LANE_API size_t lane_partition_if_i16(lane_pool *pool, int16_t *selected, int16_t *rejected, const int16_t *x,
                                      lane_test test, int16_t value, size_t n);
LANE_API size_t lane_partition_if_i32(lane_pool *pool, int32_t *selected, int32_t *rejected, const int32_t *x,
                                      lane_test test, int32_t value, size_t n);
LANE_API size_t lane_partition_if_i64(lane_pool *pool, int64_t *selected, int64_t *rejected, const int64_t *x,
                                      lane_test test, int64_t value, size_t n);
LANE_API size_t lane_partition_if_u8(lane_pool *pool, uint8_t *selected, uint8_t *rejected, const uint8_t *x,
                                     lane_test test, uint8_t value, size_t n);
LANE_API size_t lane_partition_if_u16(lane_pool *pool, uint16_t *selected, uint16_t *rejected, const uint16_t *x,
                                      lane_test test, uint16_t value, size_t n);
LANE_API size_t lane_partition_if_u32(lane_pool *pool, uint32_t *selected, uint32_t *rejected, const uint32_t *x,
                                      lane_test test, uint32_t value, size_t n);
LANE_API size_t lane_partition_if_u64(lane_pool *pool, uint64_t *selected, uint64_t *rejected, const uint64_t *x,
                                      lane_test test, uint64_t value, size_t n);
LANE_API size_t lane_partition_if_f32(lane_pool *pool, float *selected, float *rejected, const float *x, lane_test test,
                                      float value, size_t n);
LANE_API size_t lane_partition_if_f64(lane_pool *pool, double *selected, double *rejected, const double *x,
                                      lane_test test, double value, size_t n);

/* The first item of each run of equal ones, by C's ==: every NaN is a run, and -0 equals +0. */
LANE_API size_t lane_unique_i8(lane_pool *pool, int8_t *dst, const int8_t *x, size_t n);
LANE_API size_t lane_unique_i16(lane_pool *pool, int16_t *dst, const int16_t *x, size_t n);
LANE_API size_t lane_unique_i32(lane_pool *pool, int32_t *dst, const int32_t *x, size_t n);
LANE_API size_t lane_unique_i64(lane_pool *pool, int64_t *dst, const int64_t *x, size_t n);
LANE_API size_t lane_unique_u8(lane_pool *pool, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API size_t lane_unique_u16(lane_pool *pool, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API size_t lane_unique_u32(lane_pool *pool, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API size_t lane_unique_u64(lane_pool *pool, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API size_t lane_unique_f32(lane_pool *pool, float *dst, const float *x, size_t n);
LANE_API size_t lane_unique_f64(lane_pool *pool, double *dst, const double *x, size_t n);

/* As unique, with each run's length. */
LANE_API size_t lane_run_length_encode_i8(lane_pool *pool, int8_t *values, uint64_t *lengths, const int8_t *x,
                                          size_t n);
LANE_API size_t lane_run_length_encode_i16(lane_pool *pool, int16_t *values, uint64_t *lengths, const int16_t *x,
                                           size_t n);
LANE_API size_t lane_run_length_encode_i32(lane_pool *pool, int32_t *values, uint64_t *lengths, const int32_t *x,
                                           size_t n);
LANE_API size_t lane_run_length_encode_i64(lane_pool *pool, int64_t *values, uint64_t *lengths, const int64_t *x,
                                           size_t n);
LANE_API size_t lane_run_length_encode_u8(lane_pool *pool, uint8_t *values, uint64_t *lengths, const uint8_t *x,
                                          size_t n);
LANE_API size_t lane_run_length_encode_u16(lane_pool *pool, uint16_t *values, uint64_t *lengths, const uint16_t *x,
                                           size_t n);
LANE_API size_t lane_run_length_encode_u32(lane_pool *pool, uint32_t *values, uint64_t *lengths, const uint32_t *x,
                                           size_t n);
LANE_API size_t lane_run_length_encode_u64(lane_pool *pool, uint64_t *values, uint64_t *lengths, const uint64_t *x,
                                           size_t n);
LANE_API size_t lane_run_length_encode_f32(lane_pool *pool, float *values, uint64_t *lengths, const float *x, size_t n);
LANE_API size_t lane_run_length_encode_f64(lane_pool *pool, double *values, uint64_t *lengths, const double *x,
                                           size_t n);

#endif
