/* What the columns of operations.def mean. To walk the table, define
 *     SCAN_ROUTINE(suffix, T, K, kind, name, kernel, delivery, timing, operator)
 *     SELECT_ROUTINE(suffix, T, K, kind, name, outputs, inputs)
 * and include it. The function is lane_##name##suffix, on items of type T, and its kernel is that for type K. */
#ifndef LANE_SCAN_SIGNATURES_H
#define LANE_SCAN_SIGNATURES_H

#include "simd/scalars.h"

#include <lane/pool.h>
#include <stdbool.h>

#define SCAN(...) NUMBERS(SCAN_ROUTINE, __VA_ARGS__)
#define SELECT(name, types, ...) types(SELECT_ROUTINE, name, __VA_ARGS__)

typedef enum { KIND_UNSIGNED, KIND_SIGNED, KIND_FLOAT } item_kind;
typedef struct {
    size_t width;
    item_kind kind;
} item_type;

typedef void b128;
#define ITEM_BYTES(T) sizeof *_Generic((T *)0, b128 * : (u8(*)[16])0, default : (T *)0)

/* clang-format off */
#define TYPE_(X, T, K, kind, ...) X(_##T, T, K, kind, __VA_ARGS__)
#define TYPES_(X, F32, F64, ...)                                                                                       \
    TYPE_(X, i8, u8, KIND_SIGNED, __VA_ARGS__)    TYPE_(X, u8, u8, KIND_UNSIGNED, __VA_ARGS__)                         \
    TYPE_(X, i16, u16, KIND_SIGNED, __VA_ARGS__)  TYPE_(X, u16, u16, KIND_UNSIGNED, __VA_ARGS__)                       \
    TYPE_(X, i32, u32, KIND_SIGNED, __VA_ARGS__)  TYPE_(X, u32, u32, KIND_UNSIGNED, __VA_ARGS__)                       \
    TYPE_(X, i64, u64, KIND_SIGNED, __VA_ARGS__)  TYPE_(X, u64, u64, KIND_UNSIGNED, __VA_ARGS__)                       \
    TYPE_(X, f32, F32, KIND_FLOAT, __VA_ARGS__)   TYPE_(X, f64, F64, KIND_FLOAT, __VA_ARGS__)
#define NUMBERS(X, ...) TYPES_(X, f32, f64, __VA_ARGS__)
#define ANY_ITEM(X, ...) TYPES_(X, u32, u64, __VA_ARGS__) X(_b128, b128, two_u64, KIND_UNSIGNED, __VA_ARGS__)
#define UNTYPED(X, ...) X(, u8, u8, KIND_UNSIGNED, __VA_ARGS__)
/* clang-format on */

typedef enum { INCLUSIVE, EXCLUSIVE } scan_timing;
typedef enum { OF_SUM, OF_MIN, OF_MAX } scan_operator;

/* The arguments of any of the functions. */
typedef struct {
    lane_pool *pool;
    void *dst, *second;
    const void *x;
    const u8 *flags;
    lane_test test;
    const void *value;
    size_t n;
} call;

/* Outputs and inputs, as X(type, parameter, member of a call). */
typedef enum { GIVES_VALUES, GIVES_INDICES, GIVES_TWO_SIDES, GIVES_RUNS } select_outputs;
#define VALUES(X, T) X(T *, dst, dst)
#define INDICES(X, T) X(u64 *, dst, dst)
#define TWO_SIDES(X, T) X(T *, selected, dst) X(T *, rejected, second)
#define RUNS(X, T) X(T *, values, dst) X(u64 *, lengths, second)

typedef enum { TAKES_ITEMS, TAKES_FLAGS, TAKES_FLAGGED, TAKES_TESTED } select_inputs;
#define ITEMS(X, T) X(const T *, x, x)
#define FLAGS(X, T) X(const u8 *, flags, flags)
#define FLAGGED(X, T) ITEMS(X, T) FLAGS(X, T)
#define TESTED(X, T) ITEMS(X, T) X(lane_test, test, test) X##VALUE_(T)

/* A function's parameter list; those parameters as a call; and a call, named c, as its arguments. */
#define PARAMETERS(outputs, inputs, T) (lane_pool * pool, outputs(PARAMETER_, T) inputs(PARAMETER_, T) size_t n)
#define AS_CALL(outputs, inputs, T) ((call){.pool = pool, outputs(MEMBER_, T) inputs(MEMBER_, T).n = n})
#define ARGUMENTS(outputs, inputs, T) (c->pool, outputs(ARGUMENT_, T) inputs(ARGUMENT_, T) c->n)
#define PARAMETER_(type, parameter, member) type parameter,
#define MEMBER_(type, parameter, member) .member = parameter,
#define ARGUMENT_(type, parameter, member) c->member,
#define PARAMETER_VALUE_(T) T value,
#define MEMBER_VALUE_(T) .value = &value,
#define ARGUMENT_VALUE_(T) *(const T *)c->value,

#endif
