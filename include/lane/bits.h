/* Bitwise operations and bit counts. Signed integers count as their two's complement bits. */
#ifndef LANE_BITS_H
#define LANE_BITS_H

#include <lane/base.h>

/* dst[i] = x[i] & y */
LANE_API void lane_and_scalar_i8(int8_t *dst, const int8_t *x, int8_t y, size_t n);
LANE_API void lane_and_scalar_i16(int16_t *dst, const int16_t *x, int16_t y, size_t n);
LANE_API void lane_and_scalar_i32(int32_t *dst, const int32_t *x, int32_t y, size_t n);
LANE_API void lane_and_scalar_i64(int64_t *dst, const int64_t *x, int64_t y, size_t n);
LANE_API void lane_and_scalar_u8(uint8_t *dst, const uint8_t *x, uint8_t y, size_t n);
LANE_API void lane_and_scalar_u16(uint16_t *dst, const uint16_t *x, uint16_t y, size_t n);
LANE_API void lane_and_scalar_u32(uint32_t *dst, const uint32_t *x, uint32_t y, size_t n);
LANE_API void lane_and_scalar_u64(uint64_t *dst, const uint64_t *x, uint64_t y, size_t n);

/* Any function of three bits: each bit of dst[i] is bit number 4a + 2b + c of `table`, where a, b and c are the bits
 * in that place of a[i], b[i] and c[i]. To find a table, apply the function to 0xF0, 0xCC and 0xAA: a ? b : c is 202.
 */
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

#endif
