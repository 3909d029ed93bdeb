/* What the loop drivers run. A formula gives one vector of results; the driver decides which, and what becomes of it.
 *
 * All of this is inlined, and the structs vanish. That needs the function to be one call away from the kernel: gcc
 * does not inline a function pointer that it reaches through another. */
#ifndef LANE_ARRAY_FORMULA_H
#define LANE_ARRAY_FORMULA_H

#include "array/kernels.h"
#include "simd/simd.h"

/* For laying out paths that are all common: each then gets a return of its own, and not a jump to a shared one. */
#define SOMETIMES(condition, odds) __builtin_expect_with_probability(!!(condition), 1, odds)

/* An input: an array, or one value for every element. */
typedef struct {
    bool is_array;
    const elem *array;
    vec repeated;
} operand;

INLINE operand array_operand(const elem *array) { return (operand){.is_array = true, .array = array}; }
INLINE operand scalar_operand(elem scalar) { return (operand){.repeated = in_register(splat(scalar))}; }
#define OPERAND(x) _Generic((x), const elem * : array_operand, elem * : array_operand, default : scalar_operand)(x)

/* Hidden, or clang would leave zeros in the lanes that are not stored, and divide by them. */
INLINE vec fetch_array(const elem *array, size_t at, size_t count) {
    return count >= LANES ? load(array + at) : in_register(load_ends(array + at, count));
}

/* One of these functions, and its inputs. The "with" forms also get a context, for constants or to report through.
 * An operation that reads its inputs some other way, such as a conversion, is an `of_range`. */
typedef struct {
    operand x, y, z;
    vec (*of1)(vec x);
    vec (*of2)(vec x, vec y);
    vec (*of3)(vec x, vec y, vec z);
    vec (*of1_with)(void *context, vec x);
    vec (*of2_with)(void *context, vec x, vec y);
    vec (*of_range)(void *context, size_t at, size_t count);
    mask (*of_test)(void *context, vec x, vec y); /* gives the integer 1 or 0 */
    void *context;
    bool opposite;    /* a test gives 0 or 1 instead */
    bool keeps_lanes; /* at an edge, element i must be in lane i; otherwise the lanes are those of load_ends */
} formula;

INLINE vec fetch(const operand *from, size_t at, size_t count, bool keeps_lanes) {
    if (!from->is_array) return from->repeated;
    if (count < LANES && keeps_lanes) return in_register(load_padded(from->array + at, count));
    return fetch_array(from->array, at, count);
}

#define INPUTS1(a) .x = OPERAND(a)
#define INPUTS2(a, b) INPUTS1(a), .y = OPERAND(b)
#define INPUTS3(a, b, c) INPUTS2(a, b), .z = OPERAND(c)

INLINE mask evaluate_test(const formula *f, size_t at, size_t count) {
    return f->of_test(f->context, fetch(&f->x, at, count, f->keeps_lanes), fetch(&f->y, at, count, f->keeps_lanes));
}

/* One vector of results from index `at`, where `count` elements may be read. Except at an edge, that is a constant and
 * at least a vector's worth. A driver may ask for an element twice. */
INLINE vec evaluate(const formula *f, size_t at, size_t count) {
    if (f->of_range) return f->of_range(f->context, at, count);
    if (f->of_test)
        return choose(evaluate_test(f, at, count), (vec)((uvec){0} + (uelem)!f->opposite),
                      (vec)((uvec){0} + (uelem)f->opposite));
    vec x = fetch(&f->x, at, count, f->keeps_lanes), y = fetch(&f->y, at, count, f->keeps_lanes),
        z = fetch(&f->z, at, count, f->keeps_lanes);
    if (f->of1) return f->of1(x);
    if (f->of2) return f->of2(x, y);
    if (f->of3) return f->of3(x, y, z);
    if (f->of1_with) return f->of1_with(f->context, x);
    return f->of2_with(f->context, x, y);
}

/* For arrays beyond the cache. Zen 5's own prefetcher falls behind a loop that loads several vectors a turn. */
INLINE void prefetch_inputs(const formula *f, size_t at, size_t count) {
    enum { AHEAD = 4096 };
    if (f->x.is_array) prefetch_lines(f->x.array + at, count * sizeof(elem), AHEAD);
    if (f->y.is_array) prefetch_lines(f->y.array + at, count * sizeof(elem), AHEAD);
}

/* Aligning costs one more vector, which a short array does not repay. Narrow vectors seldom straddle a cache line. */
INLINE bool worth_aligning(size_t n, size_t lanes) { return VECTOR_BYTES > 16 && n > 1024 / VECTOR_BYTES * lanes; }

/* Hidden from the optimiser, which would spend longer setting a loop up than a short array spends in it. */
INLINE size_t opaque(size_t index) {
    __asm__("" : "+r"(index));
    return index;
}

INLINE size_t power_of_two_below(size_t n) { return (size_t)1 << (63 - __builtin_clzll(n - 1)); }

/* From one element to less than a vector. */
INLINE bool is_short(size_t n, size_t lanes) { return n - 1 < lanes - 1; }

/* How many elements of `size` bytes lie before the next vector boundary above `start`: one up to a vector's worth. */
INLINE size_t count_to_boundary(const void *start, size_t size) {
    return VECTOR_BYTES / size - (uintptr_t)start % VECTOR_BYTES / size;
}

#endif
