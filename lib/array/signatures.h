/* What the columns of operations.def mean. To walk the table, define
 *     ROUTINE(T, K, name, returns, operands, oracle)
 * and include it. T is the public function's type, and K that of the kernel which serves it. */
#ifndef LANE_ARRAY_SIGNATURES_H
#define LANE_ARRAY_SIGNATURES_H

#include "simd/scalars.h"

#include <lane/base.h>
#include <stdbool.h>

#define OPERATION(name, types, returns, operands, oracle) types(ROUTINE, name, returns, operands, oracle)

/* Types. Where the sign makes no difference to the bits, signed types share the unsigned kernels, and where the width
 * makes none, all share the kernel for bytes. */
#define FLOATS(X, ...) X(f32, f32, __VA_ARGS__) X(f64, f64, __VA_ARGS__)
#define INTEGERS(X, ...) INTEGERS_ON_(X, i8, i16, i32, i64, u8, u16, u32, u64, __VA_ARGS__)
#define WRAPPING_INTEGERS(X, ...) INTEGERS_ON_(X, u8, u16, u32, u64, u8, u16, u32, u64, __VA_ARGS__)
#define WRAPPING_NUMBERS(X, ...) WRAPPING_INTEGERS(X, __VA_ARGS__) FLOATS(X, __VA_ARGS__)
#define NUMBERS(X, ...) INTEGERS(X, __VA_ARGS__) FLOATS(X, __VA_ARGS__)
#define SIGNED_NUMBERS(X, ...)                                                                                         \
    X(i8, i8, __VA_ARGS__)                                                                                             \
    X(i16, i16, __VA_ARGS__) X(i32, i32, __VA_ARGS__) X(i64, i64, __VA_ARGS__) FLOATS(X, __VA_ARGS__)
#define ONLY_F32(X, ...) X(f32, f32, __VA_ARGS__)
#define ONLY_F16(X, ...) X(f16, f16, __VA_ARGS__)
#define ONLY_BF16(X, ...) X(bf16, bf16, __VA_ARGS__)
#define INTEGERS_AS_BYTES(X, ...) INTEGERS_ON_(X, u8, u8, u8, u8, u8, u8, u8, u8, __VA_ARGS__)
/* clang-format off */
#define INTEGERS_ON_(X, I8, I16, I32, I64, U8, U16, U32, U64, ...)                                                     \
    X(i8, I8, __VA_ARGS__) X(i16, I16, __VA_ARGS__) X(i32, I32, __VA_ARGS__) X(i64, I64, __VA_ARGS__)                  \
    X(u8, U8, __VA_ARGS__) X(u16, U16, __VA_ARGS__) X(u32, U32, __VA_ARGS__) X(u64, U64, __VA_ARGS__)
/* clang-format on */

/* Returns. A TOTAL is an exact count, and a SUM or PRODUCT a rounded one of floats. The WIDE ones are of integers,
 * modulo 2^64 and with T's sign. A WINNER is an element that none beats, and an INDEX the place of the first. A
 * STATISTIC or a MEAN has an oracle that takes whole arrays. */
#define RETURN_TYPE(returns, T) returns##_TYPE(T)
#define NOTHING_TYPE(T) void
#define STATUS_TYPE(T) lane_status
#define TOTAL_TYPE(T) u64
#define SUM_TYPE(T) T
#define PRODUCT_TYPE(T) T
#define WIDE_SUM_TYPE(T) WIDE_##T
#define WIDE_PRODUCT_TYPE(T) WIDE_##T
#define WINNER_TYPE(T) T
#define INDEX_TYPE(T) ptrdiff_t
#define STATISTIC_TYPE(T) T
#define MEAN_TYPE(T) f64
#define ANY_TYPE(T) bool
#define ALL_TYPE(T) bool
#define WIDE_i8 i64
#define WIDE_i16 i64
#define WIDE_i32 i64
#define WIDE_i64 i64
#define WIDE_u8 u64
#define WIDE_u16 u64
#define WIDE_u32 u64
#define WIDE_u64 u64

/* Operands, as X(role, type, name) in order; the count follows them. A suffix names the operand that is a scalar. */
#define REDUCTION(X, T) X(ARRAY, T, x)
#define UNARY(X, T) X(OUTPUT, T, dst) X(ARRAY, T, x)
#define BINARY(X, T) UNARY(X, T) X(ARRAY, T, y)
#define BINARY_Y(X, T) UNARY(X, T) X(SCALAR, T, y)
#define TERNARY(X, T) BINARY(X, T) X(ARRAY, T, z)
#define TERNARY_Y(X, T) BINARY_Y(X, T) X(ARRAY, T, z)
#define TERNARY_Z(X, T) BINARY(X, T) X(SCALAR, T, z)
#define TERNARY_TABLE(X, T) TERNARY(X, T) X(SCALAR, u8, option)
#define BINARY_X(X, T) X(OUTPUT, T, dst) X(SCALAR, T, x) X(ARRAY, T, y)
#define TERNARY_YZ(X, T) BINARY_Y(X, T) X(SCALAR, T, z)
#define BY_COUNT(X, T) UNARY(X, T) X(SCALAR, unsigned, y)
#define BY_EXPONENT(X, T) UNARY(X, T) X(SCALAR, int, y)
#define BY_DIGITS(X, T) BY_EXPONENT(X, T) X(SCALAR, lane_rounding, option)
#define TWO_RESULTS(X, T) X(OUTPUT, T, dst) X(OUTPUT, T, rest) PAIR(X, T)
#define TWO_RESULTS_Y(X, T) X(OUTPUT, T, dst) X(OUTPUT, T, rest) X(ARRAY, T, x) X(SCALAR, T, y)
#define TWO_RESULTS_X(X, T) X(OUTPUT, T, dst) X(OUTPUT, T, rest) X(SCALAR, T, x) X(ARRAY, T, y)
#define UNARY_PAIR(X, T) X(OUTPUT, T, dst) X(OUTPUT, T, rest) X(ARRAY, T, x)
#define WHOLE_ARRAY(X, T) UNARY(X, T) /* each result depends on every input */
#define PAIR(X, T) X(ARRAY, T, x) X(ARRAY, T, y)
#define COMPARED(X, T) X(ARRAY, T, x) X(SCALAR, lane_test, option) X(ARRAY, T, y)
#define COMPARED_Y(X, T) X(ARRAY, T, x) X(SCALAR, lane_test, option) X(SCALAR, T, y)
#define FLAG_COMPARED(X, T) X(OUTPUT, u8, dst) COMPARED(X, T)
#define FLAG_COMPARED_Y(X, T) X(OUTPUT, u8, dst) COMPARED_Y(X, T)
#define TO_i8(X, T) X(OUTPUT, i8, dst) X(ARRAY, T, x)
#define TO_i16(X, T) X(OUTPUT, i16, dst) X(ARRAY, T, x)
#define TO_i32(X, T) X(OUTPUT, i32, dst) X(ARRAY, T, x)
#define TO_i64(X, T) X(OUTPUT, i64, dst) X(ARRAY, T, x)
#define TO_u8(X, T) X(OUTPUT, u8, dst) X(ARRAY, T, x)
#define TO_u16(X, T) X(OUTPUT, u16, dst) X(ARRAY, T, x)
#define TO_u32(X, T) X(OUTPUT, u32, dst) X(ARRAY, T, x)
#define TO_u64(X, T) X(OUTPUT, u64, dst) X(ARRAY, T, x)
#define TO_f32(X, T) X(OUTPUT, f32, dst) X(ARRAY, T, x)
#define TO_f64(X, T) X(OUTPUT, f64, dst) X(ARRAY, T, x)

#define OUTPUT_TYPE(T) T *
#define ARRAY_TYPE(T) const T *
#define SCALAR_TYPE(T) T

/* A routine's parameter list, and those parameters passed on to a function that takes type T. */
#define PARAMETERS(operands, T) (operands(PARAMETER_, T) size_t n)
#define ARGUMENTS(operands, T, count) (operands(ARGUMENT_, T) count)
#define PARAMETER_(role, T, name) role##_TYPE(T) name,
#define ARGUMENT_(role, T, name) (role##_TYPE(T)) name,

#endif
