/* Bitwise operations and bit counts. Signed integers count as their two's complement bits. */
#ifndef LANE_BITS_H
#define LANE_BITS_H

#include <lane/base.h>

/* dst[i] = ~x[i] */
LANE_API void lane_not_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_not_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_not_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_not_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_not_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_not_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_not_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_not_u64(uint64_t *dst, const uint64_t *x, size_t n);

/* dst[i] = x[i] & y[i] or x[i] & y, and likewise | and ^. */
LANE_API void lane_and_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_and_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_and_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_and_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_and_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_and_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_and_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_and_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_and_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_and_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_and_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_and_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_and_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_and_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_and_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_and_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);

LANE_API void lane_or_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_or_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_or_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_or_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_or_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_or_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_or_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_or_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_or_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_or_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_or_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_or_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_or_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_or_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_or_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_or_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);

LANE_API void lane_xor_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_xor_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_xor_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_xor_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_xor_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_xor_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_xor_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_xor_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_xor_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_xor_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_xor_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_xor_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_xor_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_xor_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_xor_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_xor_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);

/* Any function of three bits: each bit of dst[i] is bit number 4a + 2b + c of `table`, where a, b and c are the bits in
 * that place of a[i], b[i] and c[i]. To find a table, apply the function to 0xF0, 0xCC and 0xAA: a ? b : c is 202. */
LANE_API void lane_ternary_logic_i8(int8_t *dst, const int8_t *a, const int8_t *b, const int8_t *c, uint8_t table,
                                    size_t n);
LANE_API void lane_ternary_logic_i16(int16_t *dst, const int16_t *a, const int16_t *b, const int16_t *c, uint8_t table,
                                     size_t n);
LANE_API void lane_ternary_logic_i32(int32_t *dst, const int32_t *a, const int32_t *b, const int32_t *c, uint8_t table,
                                     size_t n);
LANE_API void lane_ternary_logic_i64(int64_t *dst, const int64_t *a, const int64_t *b, const int64_t *c, uint8_t table,
                                     size_t n);
LANE_API void lane_ternary_logic_u8(uint8_t *dst, const uint8_t *a, const uint8_t *b, const uint8_t *c, uint8_t table,
                                    size_t n);
LANE_API void lane_ternary_logic_u16(uint16_t *dst, const uint16_t *a, const uint16_t *b, const uint16_t *c,
                                     uint8_t table, size_t n);
LANE_API void lane_ternary_logic_u32(uint32_t *dst, const uint32_t *a, const uint32_t *b, const uint32_t *c,
                                     uint8_t table, size_t n);
LANE_API void lane_ternary_logic_u64(uint64_t *dst, const uint64_t *a, const uint64_t *b, const uint64_t *c,
                                     uint8_t table, size_t n);

/* Shifts by y[i], read as unsigned, or by one count. A count of the width or more shifts every bit out. The arithmetic
 * shift brings in copies of the top bit, and the others zeros. */
LANE_API void lane_shift_left_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_shift_left_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_shift_left_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_shift_left_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_shift_left_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_shift_left_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_shift_left_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_shift_left_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_shift_left_scalar_i8(int8_t *dst, const int8_t *x, unsigned count, size_t n);
LANE_API void lane_shift_left_scalar_i16(int16_t *dst, const int16_t *x, unsigned count, size_t n);
LANE_API void lane_shift_left_scalar_i32(int32_t *dst, const int32_t *x, unsigned count, size_t n);
LANE_API void lane_shift_left_scalar_i64(int64_t *dst, const int64_t *x, unsigned count, size_t n);
LANE_API void lane_shift_left_scalar_u8(uint8_t *dst, const uint8_t *x, unsigned count, size_t n);
LANE_API void lane_shift_left_scalar_u16(uint16_t *dst, const uint16_t *x, unsigned count, size_t n);
LANE_API void lane_shift_left_scalar_u32(uint32_t *dst, const uint32_t *x, unsigned count, size_t n);
LANE_API void lane_shift_left_scalar_u64(uint64_t *dst, const uint64_t *x, unsigned count, size_t n);

LANE_API void lane_shift_right_logical_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_shift_right_logical_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_shift_right_logical_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_shift_right_logical_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_shift_right_logical_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_shift_right_logical_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_shift_right_logical_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_shift_right_logical_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_shift_right_logical_scalar_i8(int8_t *dst, const int8_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_logical_scalar_i16(int16_t *dst, const int16_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_logical_scalar_i32(int32_t *dst, const int32_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_logical_scalar_i64(int64_t *dst, const int64_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_logical_scalar_u8(uint8_t *dst, const uint8_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_logical_scalar_u16(uint16_t *dst, const uint16_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_logical_scalar_u32(uint32_t *dst, const uint32_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_logical_scalar_u64(uint64_t *dst, const uint64_t *x, unsigned count, size_t n);

LANE_API void lane_shift_right_arithmetic_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_shift_right_arithmetic_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_shift_right_arithmetic_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_shift_right_arithmetic_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_shift_right_arithmetic_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_shift_right_arithmetic_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_shift_right_arithmetic_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_shift_right_arithmetic_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_shift_right_arithmetic_scalar_i8(int8_t *dst, const int8_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_arithmetic_scalar_i16(int16_t *dst, const int16_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_arithmetic_scalar_i32(int32_t *dst, const int32_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_arithmetic_scalar_i64(int64_t *dst, const int64_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_arithmetic_scalar_u8(uint8_t *dst, const uint8_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_arithmetic_scalar_u16(uint16_t *dst, const uint16_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_arithmetic_scalar_u32(uint32_t *dst, const uint32_t *x, unsigned count, size_t n);
LANE_API void lane_shift_right_arithmetic_scalar_u64(uint64_t *dst, const uint64_t *x, unsigned count, size_t n);

/* Rotations, by the count modulo the width. */
LANE_API void lane_rotate_left_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_rotate_left_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_rotate_left_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_rotate_left_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_rotate_left_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_rotate_left_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_rotate_left_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_rotate_left_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_rotate_left_scalar_i8(int8_t *dst, const int8_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_left_scalar_i16(int16_t *dst, const int16_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_left_scalar_i32(int32_t *dst, const int32_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_left_scalar_i64(int64_t *dst, const int64_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_left_scalar_u8(uint8_t *dst, const uint8_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_left_scalar_u16(uint16_t *dst, const uint16_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_left_scalar_u32(uint32_t *dst, const uint32_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_left_scalar_u64(uint64_t *dst, const uint64_t *x, unsigned count, size_t n);

LANE_API void lane_rotate_right_i8(int8_t *dst, const int8_t *x, const int8_t *y, size_t n);
LANE_API void lane_rotate_right_i16(int16_t *dst, const int16_t *x, const int16_t *y, size_t n);
LANE_API void lane_rotate_right_i32(int32_t *dst, const int32_t *x, const int32_t *y, size_t n);
LANE_API void lane_rotate_right_i64(int64_t *dst, const int64_t *x, const int64_t *y, size_t n);
LANE_API void lane_rotate_right_u8(uint8_t *dst, const uint8_t *x, const uint8_t *y, size_t n);
LANE_API void lane_rotate_right_u16(uint16_t *dst, const uint16_t *x, const uint16_t *y, size_t n);
LANE_API void lane_rotate_right_u32(uint32_t *dst, const uint32_t *x, const uint32_t *y, size_t n);
LANE_API void lane_rotate_right_u64(uint64_t *dst, const uint64_t *x, const uint64_t *y, size_t n);

LANE_API void lane_rotate_right_scalar_i8(int8_t *dst, const int8_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_right_scalar_i16(int16_t *dst, const int16_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_right_scalar_i32(int32_t *dst, const int32_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_right_scalar_i64(int64_t *dst, const int64_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_right_scalar_u8(uint8_t *dst, const uint8_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_right_scalar_u16(uint16_t *dst, const uint16_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_right_scalar_u32(uint32_t *dst, const uint32_t *x, unsigned count, size_t n);
LANE_API void lane_rotate_right_scalar_u64(uint64_t *dst, const uint64_t *x, unsigned count, size_t n);

/* dst[i] = the zeros above the highest one of x[i]; for 0, the width of the type. */
LANE_API void lane_leading_zeros_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_leading_zeros_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_leading_zeros_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_leading_zeros_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_leading_zeros_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_leading_zeros_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_leading_zeros_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_leading_zeros_u64(uint64_t *dst, const uint64_t *x, size_t n);

/* dst[i] = the zeros below the lowest one of x[i]; for 0, the width of the type. */
LANE_API void lane_trailing_zeros_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_trailing_zeros_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_trailing_zeros_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_trailing_zeros_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_trailing_zeros_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_trailing_zeros_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_trailing_zeros_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_trailing_zeros_u64(uint64_t *dst, const uint64_t *x, size_t n);

/* dst[i] = the ones in x[i] */
LANE_API void lane_popcount_i8(int8_t *dst, const int8_t *x, size_t n);
LANE_API void lane_popcount_i16(int16_t *dst, const int16_t *x, size_t n);
LANE_API void lane_popcount_i32(int32_t *dst, const int32_t *x, size_t n);
LANE_API void lane_popcount_i64(int64_t *dst, const int64_t *x, size_t n);
LANE_API void lane_popcount_u8(uint8_t *dst, const uint8_t *x, size_t n);
LANE_API void lane_popcount_u16(uint16_t *dst, const uint16_t *x, size_t n);
LANE_API void lane_popcount_u32(uint32_t *dst, const uint32_t *x, size_t n);
LANE_API void lane_popcount_u64(uint64_t *dst, const uint64_t *x, size_t n);

/* Those three counts, summed over the array. */
LANE_API uint64_t lane_total_leading_zeros_i8(const int8_t *x, size_t n);
LANE_API uint64_t lane_total_leading_zeros_i16(const int16_t *x, size_t n);
LANE_API uint64_t lane_total_leading_zeros_i32(const int32_t *x, size_t n);
LANE_API uint64_t lane_total_leading_zeros_i64(const int64_t *x, size_t n);
LANE_API uint64_t lane_total_leading_zeros_u8(const uint8_t *x, size_t n);
LANE_API uint64_t lane_total_leading_zeros_u16(const uint16_t *x, size_t n);
LANE_API uint64_t lane_total_leading_zeros_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_total_leading_zeros_u64(const uint64_t *x, size_t n);

LANE_API uint64_t lane_total_trailing_zeros_i8(const int8_t *x, size_t n);
LANE_API uint64_t lane_total_trailing_zeros_i16(const int16_t *x, size_t n);
LANE_API uint64_t lane_total_trailing_zeros_i32(const int32_t *x, size_t n);
LANE_API uint64_t lane_total_trailing_zeros_i64(const int64_t *x, size_t n);
LANE_API uint64_t lane_total_trailing_zeros_u8(const uint8_t *x, size_t n);
LANE_API uint64_t lane_total_trailing_zeros_u16(const uint16_t *x, size_t n);
LANE_API uint64_t lane_total_trailing_zeros_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_total_trailing_zeros_u64(const uint64_t *x, size_t n);

LANE_API uint64_t lane_total_popcount_i8(const int8_t *x, size_t n);
LANE_API uint64_t lane_total_popcount_i16(const int16_t *x, size_t n);
LANE_API uint64_t lane_total_popcount_i32(const int32_t *x, size_t n);
LANE_API uint64_t lane_total_popcount_i64(const int64_t *x, size_t n);
LANE_API uint64_t lane_total_popcount_u8(const uint8_t *x, size_t n);
LANE_API uint64_t lane_total_popcount_u16(const uint16_t *x, size_t n);
LANE_API uint64_t lane_total_popcount_u32(const uint32_t *x, size_t n);
LANE_API uint64_t lane_total_popcount_u64(const uint64_t *x, size_t n);

/* How many bits differ between x and y. */
LANE_API uint64_t lane_hamming_bit_distance_i8(const int8_t *x, const int8_t *y, size_t n);
LANE_API uint64_t lane_hamming_bit_distance_i16(const int16_t *x, const int16_t *y, size_t n);
LANE_API uint64_t lane_hamming_bit_distance_i32(const int32_t *x, const int32_t *y, size_t n);
LANE_API uint64_t lane_hamming_bit_distance_i64(const int64_t *x, const int64_t *y, size_t n);
LANE_API uint64_t lane_hamming_bit_distance_u8(const uint8_t *x, const uint8_t *y, size_t n);
LANE_API uint64_t lane_hamming_bit_distance_u16(const uint16_t *x, const uint16_t *y, size_t n);
LANE_API uint64_t lane_hamming_bit_distance_u32(const uint32_t *x, const uint32_t *y, size_t n);
LANE_API uint64_t lane_hamming_bit_distance_u64(const uint64_t *x, const uint64_t *y, size_t n);

#endif
