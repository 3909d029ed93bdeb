/* What the columns of operations.def mean. To walk the table, define
 *     ROUTINE(T, K, name, returns, operands, oracle)
 * and include it. T is the public function's type, and K that of the kernel which serves it. */
#ifndef LANE_ARRAY_SIGNATURES_H
#define LANE_ARRAY_SIGNATURES_H

#include "simd/scalars.h"

#include <lane/base.h>

#define OPERATION(name, types, returns, operands, oracle) types(ROUTINE, name, returns, operands, oracle)

/* Types. Where the sign makes no difference to the bits, signed types share the unsigned kernels, and where the width
 * makes none, all share the kernel for bytes. */
#define FLOATS(X, ...) X(f32, f32, __VA_ARGS__) X(f64, f64, __VA_ARGS__)
#define INTEGERS(X, ...) INTEGERS_ON_(X, i8, i16, i32, i64, u8, u16, u32, u64, __VA_ARGS__)
#define WRAPPING_INTEGERS(X, ...) INTEGERS_ON_(X, u8, u16, u32, u64, u8, u16, u32, u64, __VA_ARGS__)
#define WRAPPING_NUMBERS(X, ...) WRAPPING_INTEGERS(X, __VA_ARGS__) FLOATS(X, __VA_ARGS__)
#define INTEGERS_AS_BYTES(X, ...) INTEGERS_ON_(X, u8, u8, u8, u8, u8, u8, u8, u8, __VA_ARGS__)
/* clang-format off */
#define INTEGERS_ON_(X, I8, I16, I32, I64, U8, U16, U32, U64, ...)                                                     \
    X(i8, I8, __VA_ARGS__) X(i16, I16, __VA_ARGS__) X(i32, I32, __VA_ARGS__) X(i64, I64, __VA_ARGS__)                  \
    X(u8, U8, __VA_ARGS__) X(u16, U16, __VA_ARGS__) X(u32, U32, __VA_ARGS__) X(u64, U64, __VA_ARGS__)
/* clang-format on */

/* Returns. A TOTAL is an exact sum of integers, and a SUM a rounded one of floats. */
#define RETURN_TYPE(returns, T) returns##_TYPE(T)
#define NOTHING_TYPE(T) void
#define STATUS_TYPE(T) lane_status
#define TOTAL_TYPE(T) u64
#define SUM_TYPE(T) T

/* Operands, as X(role, type, name) in order; the count follows them. A suffix names the operand that is a scalar. */
#define REDUCTION(X, T) X(ARRAY, T, x)
#define UNARY(X, T) X(OUTPUT, T, dst) X(ARRAY, T, x)
#define BINARY(X, T) UNARY(X, T) X(ARRAY, T, y)
#define BINARY_Y(X, T) UNARY(X, T) X(SCALAR, T, y)
#define TERNARY(X, T) BINARY(X, T) X(ARRAY, T, z)
#define TERNARY_Y(X, T) BINARY_Y(X, T) X(ARRAY, T, z)
#define TERNARY_Z(X, T) BINARY(X, T) X(SCALAR, T, z)
#define TERNARY_TABLE(X, T) TERNARY(X, T) X(SCALAR, u8, option)

#define OUTPUT_TYPE(T) T *
#define ARRAY_TYPE(T) const T *
#define SCALAR_TYPE(T) T

/* A routine's parameter list, and those parameters passed on to a function that takes type T. */
#define PARAMETERS(operands, T) (operands(PARAMETER_, T) size_t n)
#define ARGUMENTS(operands, T, count) (operands(ARGUMENT_, T) count)
#define PARAMETER_(role, T, name) role##_TYPE(T) name,
#define ARGUMENT_(role, T, name) (role##_TYPE(T)) name,

#endif
