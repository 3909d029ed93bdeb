/* What the loop drivers run. A step works out one vector of results; the driver decides which, and what becomes of it.
 *
 * The steps here apply a function of vectors to arrays and scalars. An operation that reads some other way, such as a
 * conversion, writes a step of its own. All of it is inlined, and the structs vanish. */
#ifndef LANE_ARRAY_STEP_H
#define LANE_ARRAY_STEP_H

#include "array/kernels.h"
#include "simd/simd.h"

/* The results for `count` elements from index `at`. The count is a whole vector's, as a constant, except at an edge.
 * A driver may ask for an element twice. */
typedef vec step_function(const void *work, size_t at, size_t count);

/* An input: an array, or one value for every element. */
typedef struct {
    bool is_array;
    const elem *array;
    elem scalar;
} operand;

INLINE operand array_operand(const elem *array) { return (operand){.is_array = true, .array = array}; }
INLINE operand scalar_operand(elem scalar) { return (operand){.scalar = scalar}; }
#define OPERAND(x) _Generic((x), const elem * : array_operand, elem * : array_operand, default : scalar_operand)(x)

/* Spare lanes repeat the first, so they cause no fault or floating-point exception that the data would not. */
INLINE vec fetch(operand from, size_t at, size_t count) {
    if (!from.is_array) return splat(from.scalar);
    if (count == LANES) return load(from.array + at);
    elem first;
    memcpy(&first, (const u8 *)(from.array + at), sizeof first);
    return load_first(from.array + at, count, splat(first));
}

/* A function and its inputs. The "with" forms also get a context, for constants or to report through. */
typedef struct {
    union {
        vec (*of1)(vec x);
        vec (*of2)(vec x, vec y);
        vec (*of3)(vec x, vec y, vec z);
        vec (*of1_with)(void *context, vec x);
        vec (*of2_with)(void *context, vec x, vec y);
        vec (*of3_with)(void *context, vec x, vec y, vec z);
    };
    void *context;
    operand x, y, z;
} formula;

static inline vec apply1(const void *work, size_t at, size_t count) {
    const formula *f = work;
    return f->of1(fetch(f->x, at, count));
}

static inline vec apply2(const void *work, size_t at, size_t count) {
    const formula *f = work;
    return f->of2(fetch(f->x, at, count), fetch(f->y, at, count));
}

static inline vec apply3(const void *work, size_t at, size_t count) {
    const formula *f = work;
    return f->of3(fetch(f->x, at, count), fetch(f->y, at, count), fetch(f->z, at, count));
}

static inline vec apply1_with(const void *work, size_t at, size_t count) {
    const formula *f = work;
    return f->of1_with(f->context, fetch(f->x, at, count));
}

static inline vec apply2_with(const void *work, size_t at, size_t count) {
    const formula *f = work;
    return f->of2_with(f->context, fetch(f->x, at, count), fetch(f->y, at, count));
}

static inline vec apply3_with(const void *work, size_t at, size_t count) {
    const formula *f = work;
    return f->of3_with(f->context, fetch(f->x, at, count), fetch(f->y, at, count), fetch(f->z, at, count));
}

/* How many elements of `size` bytes lie before the next vector boundary above `start`: one up to a vector's worth. */
INLINE size_t count_to_boundary(const void *start, size_t size) {
    return VECTOR_BYTES / size - (uintptr_t)start % VECTOR_BYTES / size;
}

#endif
