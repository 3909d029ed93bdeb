/* Scan and select on NVIDIA GPUs, in one pass and one kernel launch. Link liblane_cuda. Manual: docs/cuda.md.
 *
 * Every array, and every `count`, is in device memory. A call queues its work on the stream and returns at once:
 *   LANE_OK             queued
 *   LANE_BAD_ARGUMENT   a null or misaligned pointer (arrays may be null when n is 0), one array as both
 *                       destinations, an unknown test, n of 2^40 or more, or too little scratch
 *   LANE_DEVICE_ERROR   the CUDA runtime refused; see lane_cuda_last_error
 *
 * Arrays need only the alignment of their type, and b128's 16-byte items need none. A destination may be exactly a
 * source of the same width, and may not overlap one in any other way. Only the counted items of it are written. */
#ifndef LANE_CUDA_H
#define LANE_CUDA_H

#include <lane/base.h>

struct CUstream_st; /* what a cudaStream_t or a CUstream points to */

/* Calls that share a scratch must not run at the same time. One stream sees to that. `stream` may be changed between
 * calls, if the new one waits for the old; the other fields may not. */
typedef struct lane_cuda {
    struct CUstream_st *stream;
    void *scratch;
    size_t scratch_size;
} lane_cuda;

/* Bytes of scratch that serve any call on up to n items. n must be below 2^40. */
LANE_API size_t lane_cuda_scratch_size(size_t n);

/* Fills in *cuda, and queues the one zeroing that the scratch ever needs. The scratch is device memory aligned to
 * 16 bytes. It stays the caller's to free, and there is nothing else to release. */
LANE_API lane_status lane_cuda_init(lane_cuda *cuda, struct CUstream_st *stream, void *scratch, size_t scratch_size);

/* The CUDA runtime's words for this thread's last LANE_DEVICE_ERROR. */
LANE_API const char *lane_cuda_last_error(void);

/* dst[i] = x[0] + ... + x[i]. Integers wrap. Floats give the same bits in every run, at any alignment. */
LANE_API lane_status lane_cuda_inclusive_sum_i8(const lane_cuda *cuda, int8_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_sum_i16(const lane_cuda *cuda, int16_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_sum_i32(const lane_cuda *cuda, int32_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_sum_i64(const lane_cuda *cuda, int64_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_sum_u8(const lane_cuda *cuda, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_sum_u16(const lane_cuda *cuda, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_sum_u32(const lane_cuda *cuda, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_sum_u64(const lane_cuda *cuda, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_sum_f32(const lane_cuda *cuda, float *dst, const float *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_sum_f64(const lane_cuda *cuda, double *dst, const double *x, size_t n);

/* dst[i] = 0 + x[0] + ... + x[i - 1] */
LANE_API lane_status lane_cuda_exclusive_sum_i8(const lane_cuda *cuda, int8_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_sum_i16(const lane_cuda *cuda, int16_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_sum_i32(const lane_cuda *cuda, int32_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_sum_i64(const lane_cuda *cuda, int64_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_sum_u8(const lane_cuda *cuda, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_sum_u16(const lane_cuda *cuda, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_sum_u32(const lane_cuda *cuda, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_sum_u64(const lane_cuda *cuda, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_sum_f32(const lane_cuda *cuda, float *dst, const float *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_sum_f64(const lane_cuda *cuda, double *dst, const double *x, size_t n);

/* dst[i] = the least of x[0] ... x[i]. For floats, here and below, a NaN wins and -0 is less than +0. */
LANE_API lane_status lane_cuda_inclusive_min_i8(const lane_cuda *cuda, int8_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_min_i16(const lane_cuda *cuda, int16_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_min_i32(const lane_cuda *cuda, int32_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_min_i64(const lane_cuda *cuda, int64_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_min_u8(const lane_cuda *cuda, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_min_u16(const lane_cuda *cuda, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_min_u32(const lane_cuda *cuda, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_min_u64(const lane_cuda *cuda, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_min_f32(const lane_cuda *cuda, float *dst, const float *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_min_f64(const lane_cuda *cuda, double *dst, const double *x, size_t n);

/* dst[i] = the least of x[0] ... x[i - 1]; dst[0] is the type's maximum, or infinity. */
LANE_API lane_status lane_cuda_exclusive_min_i8(const lane_cuda *cuda, int8_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_min_i16(const lane_cuda *cuda, int16_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_min_i32(const lane_cuda *cuda, int32_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_min_i64(const lane_cuda *cuda, int64_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_min_u8(const lane_cuda *cuda, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_min_u16(const lane_cuda *cuda, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_min_u32(const lane_cuda *cuda, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_min_u64(const lane_cuda *cuda, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_min_f32(const lane_cuda *cuda, float *dst, const float *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_min_f64(const lane_cuda *cuda, double *dst, const double *x, size_t n);

/* dst[i] = the greatest of x[0] ... x[i] */
LANE_API lane_status lane_cuda_inclusive_max_i8(const lane_cuda *cuda, int8_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_max_i16(const lane_cuda *cuda, int16_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_max_i32(const lane_cuda *cuda, int32_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_max_i64(const lane_cuda *cuda, int64_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_max_u8(const lane_cuda *cuda, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_max_u16(const lane_cuda *cuda, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_max_u32(const lane_cuda *cuda, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_max_u64(const lane_cuda *cuda, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_max_f32(const lane_cuda *cuda, float *dst, const float *x, size_t n);
LANE_API lane_status lane_cuda_inclusive_max_f64(const lane_cuda *cuda, double *dst, const double *x, size_t n);

/* dst[i] = the greatest of x[0] ... x[i - 1]; dst[0] is the type's minimum, or minus infinity. */
LANE_API lane_status lane_cuda_exclusive_max_i8(const lane_cuda *cuda, int8_t *dst, const int8_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_max_i16(const lane_cuda *cuda, int16_t *dst, const int16_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_max_i32(const lane_cuda *cuda, int32_t *dst, const int32_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_max_i64(const lane_cuda *cuda, int64_t *dst, const int64_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_max_u8(const lane_cuda *cuda, uint8_t *dst, const uint8_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_max_u16(const lane_cuda *cuda, uint16_t *dst, const uint16_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_max_u32(const lane_cuda *cuda, uint32_t *dst, const uint32_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_max_u64(const lane_cuda *cuda, uint64_t *dst, const uint64_t *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_max_f32(const lane_cuda *cuda, float *dst, const float *x, size_t n);
LANE_API lane_status lane_cuda_exclusive_max_f64(const lane_cuda *cuda, double *dst, const double *x, size_t n);

/* The items whose flag is not zero, in order. */
LANE_API lane_status lane_cuda_select_flagged_i8(const lane_cuda *cuda, int8_t *dst, uint64_t *count, const int8_t *x,
                                                 const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_i16(const lane_cuda *cuda, int16_t *dst, uint64_t *count,
                                                  const int16_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_i32(const lane_cuda *cuda, int32_t *dst, uint64_t *count,
                                                  const int32_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_i64(const lane_cuda *cuda, int64_t *dst, uint64_t *count,
                                                  const int64_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_u8(const lane_cuda *cuda, uint8_t *dst, uint64_t *count, const uint8_t *x,
                                                 const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_u16(const lane_cuda *cuda, uint16_t *dst, uint64_t *count,
                                                  const uint16_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_u32(const lane_cuda *cuda, uint32_t *dst, uint64_t *count,
                                                  const uint32_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_u64(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                  const uint64_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_f32(const lane_cuda *cuda, float *dst, uint64_t *count, const float *x,
                                                  const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_f64(const lane_cuda *cuda, double *dst, uint64_t *count, const double *x,
                                                  const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_flagged_b128(const lane_cuda *cuda, void *dst, uint64_t *count, const void *x,
                                                   const uint8_t *flags, size_t n);

/* The items for which `x[i] test value` holds, in order. */
LANE_API lane_status lane_cuda_select_if_i8(const lane_cuda *cuda, int8_t *dst, uint64_t *count, const int8_t *x,
                                            lane_test test, int8_t value, size_t n);
LANE_API lane_status lane_cuda_select_if_i16(const lane_cuda *cuda, int16_t *dst, uint64_t *count, const int16_t *x,
                                             lane_test test, int16_t value, size_t n);
LANE_API lane_status lane_cuda_select_if_i32(const lane_cuda *cuda, int32_t *dst, uint64_t *count, const int32_t *x,
                                             lane_test test, int32_t value, size_t n);
LANE_API lane_status lane_cuda_select_if_i64(const lane_cuda *cuda, int64_t *dst, uint64_t *count, const int64_t *x,
                                             lane_test test, int64_t value, size_t n);
LANE_API lane_status lane_cuda_select_if_u8(const lane_cuda *cuda, uint8_t *dst, uint64_t *count, const uint8_t *x,
                                            lane_test test, uint8_t value, size_t n);
LANE_API lane_status lane_cuda_select_if_u16(const lane_cuda *cuda, uint16_t *dst, uint64_t *count, const uint16_t *x,
                                             lane_test test, uint16_t value, size_t n);
LANE_API lane_status lane_cuda_select_if_u32(const lane_cuda *cuda, uint32_t *dst, uint64_t *count, const uint32_t *x,
                                             lane_test test, uint32_t value, size_t n);
LANE_API lane_status lane_cuda_select_if_u64(const lane_cuda *cuda, uint64_t *dst, uint64_t *count, const uint64_t *x,
                                             lane_test test, uint64_t value, size_t n);
LANE_API lane_status lane_cuda_select_if_f32(const lane_cuda *cuda, float *dst, uint64_t *count, const float *x,
                                             lane_test test, float value, size_t n);
LANE_API lane_status lane_cuda_select_if_f64(const lane_cuda *cuda, double *dst, uint64_t *count, const double *x,
                                             lane_test test, double value, size_t n);

/* The same choices, giving each i in place of x[i]. */
LANE_API lane_status lane_cuda_select_indices_flagged(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                      const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_i8(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                    const int8_t *x, lane_test test, int8_t value, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_i16(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                     const int16_t *x, lane_test test, int16_t value, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_i32(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                     const int32_t *x, lane_test test, int32_t value, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_i64(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                     const int64_t *x, lane_test test, int64_t value, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_u8(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                    const uint8_t *x, lane_test test, uint8_t value, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_u16(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                     const uint16_t *x, lane_test test, uint16_t value, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_u32(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                     const uint32_t *x, lane_test test, uint32_t value, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_u64(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                     const uint64_t *x, lane_test test, uint64_t value, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_f32(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                     const float *x, lane_test test, float value, size_t n);
LANE_API lane_status lane_cuda_select_indices_if_f64(const lane_cuda *cuda, uint64_t *dst, uint64_t *count,
                                                     const double *x, lane_test test, double value, size_t n);

/* As select, and the other n - *count items go to `rejected`, also in order. */
LANE_API lane_status lane_cuda_partition_flagged_i8(const lane_cuda *cuda, int8_t *selected, int8_t *rejected,
                                                    uint64_t *count, const int8_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_partition_flagged_i16(const lane_cuda *cuda, int16_t *selected, int16_t *rejected,
                                                     uint64_t *count, const int16_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_partition_flagged_i32(const lane_cuda *cuda, int32_t *selected, int32_t *rejected,
                                                     uint64_t *count, const int32_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_partition_flagged_i64(const lane_cuda *cuda, int64_t *selected, int64_t *rejected,
                                                     uint64_t *count, const int64_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_partition_flagged_u8(const lane_cuda *cuda, uint8_t *selected, uint8_t *rejected,
                                                    uint64_t *count, const uint8_t *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_partition_flagged_u16(const lane_cuda *cuda, uint16_t *selected, uint16_t *rejected,
                                                     uint64_t *count, const uint16_t *x, const uint8_t *flags,
                                                     size_t n);
LANE_API lane_status lane_cuda_partition_flagged_u32(const lane_cuda *cuda, uint32_t *selected, uint32_t *rejected,
                                                     uint64_t *count, const uint32_t *x, const uint8_t *flags,
                                                     size_t n);
LANE_API lane_status lane_cuda_partition_flagged_u64(const lane_cuda *cuda, uint64_t *selected, uint64_t *rejected,
                                                     uint64_t *count, const uint64_t *x, const uint8_t *flags,
                                                     size_t n);
LANE_API lane_status lane_cuda_partition_flagged_f32(const lane_cuda *cuda, float *selected, float *rejected,
                                                     uint64_t *count, const float *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_partition_flagged_f64(const lane_cuda *cuda, double *selected, double *rejected,
                                                     uint64_t *count, const double *x, const uint8_t *flags, size_t n);
LANE_API lane_status lane_cuda_partition_flagged_b128(const lane_cuda *cuda, void *selected, void *rejected,
                                                      uint64_t *count, const void *x, const uint8_t *flags, size_t n);

LANE_API lane_status lane_cuda_partition_if_i8(const lane_cuda *cuda, int8_t *selected, int8_t *rejected,
                                               uint64_t *count, const int8_t *x, lane_test test, int8_t value,
                                               size_t n);
LANE_API lane_status lane_cuda_partition_if_i16(const lane_cuda *cuda, int16_t *selected, int16_t *rejected,
                                                uint64_t *count, const int16_t *x, lane_test test, int16_t value,
                                                size_t n);
LANE_API lane_status lane_cuda_partition_if_i32(const lane_cuda *cuda, int32_t *selected, int32_t *rejected,
                                                uint64_t *count, const int32_t *x, lane_test test, int32_t value,
                                                size_t n);
LANE_API lane_status lane_cuda_partition_if_i64(const lane_cuda *cuda, int64_t *selected, int64_t *rejected,
                                                uint64_t *count, const int64_t *x, lane_test test, int64_t value,
                                                size_t n);
LANE_API lane_status lane_cuda_partition_if_u8(const lane_cuda *cuda, uint8_t *selected, uint8_t *rejected,
                                               uint64_t *count, const uint8_t *x, lane_test test, uint8_t value,
                                               size_t n);
LANE_API lane_status lane_cuda_partition_if_u16(const lane_cuda *cuda, uint16_t *selected, uint16_t *rejected,
                                                uint64_t *count, const uint16_t *x, lane_test test, uint16_t value,
                                                size_t n);
LANE_API lane_status lane_cuda_partition_if_u32(const lane_cuda *cuda, uint32_t *selected, uint32_t *rejected,
                                                uint64_t *count, const uint32_t *x, lane_test test, uint32_t value,
                                                size_t n);
LANE_API lane_status lane_cuda_partition_if_u64(const lane_cuda *cuda, uint64_t *selected, uint64_t *rejected,
                                                uint64_t *count, const uint64_t *x, lane_test test, uint64_t value,
                                                size_t n);
LANE_API lane_status lane_cuda_partition_if_f32(const lane_cuda *cuda, float *selected, float *rejected,
                                                uint64_t *count, const float *x, lane_test test, float value, size_t n);
LANE_API lane_status lane_cuda_partition_if_f64(const lane_cuda *cuda, double *selected, double *rejected,
                                                uint64_t *count, const double *x, lane_test test, double value,
                                                size_t n);

/* The first item of each run of equal ones, by C's ==: every NaN is a run, and -0 equals +0. */
LANE_API lane_status lane_cuda_unique_i8(const lane_cuda *cuda, int8_t *dst, uint64_t *count, const int8_t *x,
                                         size_t n);
LANE_API lane_status lane_cuda_unique_i16(const lane_cuda *cuda, int16_t *dst, uint64_t *count, const int16_t *x,
                                          size_t n);
LANE_API lane_status lane_cuda_unique_i32(const lane_cuda *cuda, int32_t *dst, uint64_t *count, const int32_t *x,
                                          size_t n);
LANE_API lane_status lane_cuda_unique_i64(const lane_cuda *cuda, int64_t *dst, uint64_t *count, const int64_t *x,
                                          size_t n);
LANE_API lane_status lane_cuda_unique_u8(const lane_cuda *cuda, uint8_t *dst, uint64_t *count, const uint8_t *x,
                                         size_t n);
LANE_API lane_status lane_cuda_unique_u16(const lane_cuda *cuda, uint16_t *dst, uint64_t *count, const uint16_t *x,
                                          size_t n);
LANE_API lane_status lane_cuda_unique_u32(const lane_cuda *cuda, uint32_t *dst, uint64_t *count, const uint32_t *x,
                                          size_t n);
LANE_API lane_status lane_cuda_unique_u64(const lane_cuda *cuda, uint64_t *dst, uint64_t *count, const uint64_t *x,
                                          size_t n);
LANE_API lane_status lane_cuda_unique_f32(const lane_cuda *cuda, float *dst, uint64_t *count, const float *x, size_t n);
LANE_API lane_status lane_cuda_unique_f64(const lane_cuda *cuda, double *dst, uint64_t *count, const double *x,
                                          size_t n);

/* As unique, with each run's length. */
LANE_API lane_status lane_cuda_run_length_encode_i8(const lane_cuda *cuda, int8_t *values, uint64_t *lengths,
                                                    uint64_t *count, const int8_t *x, size_t n);
LANE_API lane_status lane_cuda_run_length_encode_i16(const lane_cuda *cuda, int16_t *values, uint64_t *lengths,
                                                     uint64_t *count, const int16_t *x, size_t n);
LANE_API lane_status lane_cuda_run_length_encode_i32(const lane_cuda *cuda, int32_t *values, uint64_t *lengths,
                                                     uint64_t *count, const int32_t *x, size_t n);
LANE_API lane_status lane_cuda_run_length_encode_i64(const lane_cuda *cuda, int64_t *values, uint64_t *lengths,
                                                     uint64_t *count, const int64_t *x, size_t n);
LANE_API lane_status lane_cuda_run_length_encode_u8(const lane_cuda *cuda, uint8_t *values, uint64_t *lengths,
                                                    uint64_t *count, const uint8_t *x, size_t n);
LANE_API lane_status lane_cuda_run_length_encode_u16(const lane_cuda *cuda, uint16_t *values, uint64_t *lengths,
                                                     uint64_t *count, const uint16_t *x, size_t n);
LANE_API lane_status lane_cuda_run_length_encode_u32(const lane_cuda *cuda, uint32_t *values, uint64_t *lengths,
                                                     uint64_t *count, const uint32_t *x, size_t n);
LANE_API lane_status lane_cuda_run_length_encode_u64(const lane_cuda *cuda, uint64_t *values, uint64_t *lengths,
                                                     uint64_t *count, const uint64_t *x, size_t n);
LANE_API lane_status lane_cuda_run_length_encode_f32(const lane_cuda *cuda, float *values, uint64_t *lengths,
                                                     uint64_t *count, const float *x, size_t n);
LANE_API lane_status lane_cuda_run_length_encode_f64(const lane_cuda *cuda, double *values, uint64_t *lengths,
                                                     uint64_t *count, const double *x, size_t n);

#endif
