/* Tests and comparisons. A few loops serve them all, since most are a comparison with some constant. */
#define ROWS "array/rows/flags.def"
#include "array/find.h"
#include "array/narrow.h"
#include "array/total.h"

#define SHARED static __attribute__((noinline, flatten))

/* What is wanted of a test: always a constant. */
typedef unsigned question;
enum { FLAGS = 0, ANY = 2, ALL = 4, AS_IT_IS = 0, OPPOSITE = 1 };

INLINE void write_flags(formula f, u8 *flags, size_t n) {
    bool in_place = is_at(&f.x, (const elem *)flags) || is_at(&f.y, (const elem *)flags);
    map_narrowing(&f, (destination){flags, 1, 1 + (1 + f.y.is_array) * sizeof(elem), in_place}, LOW_BITS, n);
}

/* The opposite of a test holds somewhere if the test fails somewhere, and everywhere if it holds nowhere. */
#define DEFINE_LOOP(name, Y, test)                                                                                     \
    static inline mask name##_test(void *unused, vec x, vec y) {                                                       \
        (void)unused;                                                                                                  \
        return test;                                                                                                   \
    }                                                                                                                  \
    SHARED void lane_##name##_flags(u8 *flags, const elem *x, size_t n, bool opposite, Y y) {                          \
        write_flags((formula){.of_test = name##_test, INPUTS2(x, y), .opposite = opposite}, flags, n);                 \
    }                                                                                                                  \
    SHARED bool lane_##name##_holds(const elem *x, size_t n, bool nowhere, Y y) {                                      \
        return occurs(&(formula){.of_test = name##_test, INPUTS2(x, y)}, true, n) != nowhere;                          \
    }                                                                                                                  \
    SHARED bool lane_##name##_fails(const elem *x, size_t n, bool nowhere, Y y) {                                      \
        return occurs(&(formula){.of_test = name##_test, INPUTS2(x, y)}, false, n) != nowhere;                         \
    }                                                                                                                  \
    INLINE bool lane_##name(u8 *flags, const elem *x, size_t n, question asked, Y y) {                                 \
        if (asked == ANY || asked == (ALL | OPPOSITE)) return lane_##name##_holds(x, n, asked & ALL, y);               \
        if (asked & (ANY | ALL)) return lane_##name##_fails(x, n, asked & ALL, y);                                     \
        lane_##name##_flags(flags, x, n, asked &OPPOSITE, y);                                                          \
        return false;                                                                                                  \
    }

DEFINE_LOOP(below, const elem *, less(x, y))
DEFINE_LOOP(same, const elem *, equal(x, y))
DEFINE_LOOP(below_value, elem, less(x, y))
DEFINE_LOOP(above_value, elem, less(y, x))
DEFINE_LOOP(same_value, elem, equal(x, y))

#if ELEM_FLOAT

DEFINE_LOOP(not_above, const elem *, less_or_equal(x, y))
DEFINE_LOOP(not_above_value, elem, less_or_equal(x, y))
DEFINE_LOOP(not_below_value, elem, less_or_equal(y, x))

#else

INLINE bool lane_not_above(u8 *flags, const elem *x, size_t n, question asked, const elem *y) {
    return lane_below(flags, y, n, asked ^ OPPOSITE, x);
}

INLINE bool lane_not_above_value(u8 *flags, const elem *x, size_t n, question asked, elem y) {
    return lane_above_value(flags, x, n, asked ^ OPPOSITE, y);
}

INLINE bool lane_not_below_value(u8 *flags, const elem *x, size_t n, question asked, elem y) {
    return lane_below_value(flags, x, n, asked ^ OPPOSITE, y);
}

#endif

INLINE bool compare(u8 *flags, const elem *x, size_t n, question asked, lane_test test, const elem *y) {
    switch (test) {
    case LANE_LESS: return lane_below(flags, x, n, asked, y);
    case LANE_LESS_EQUAL: return lane_not_above(flags, x, n, asked, y);
    case LANE_EQUAL: return lane_same(flags, x, n, asked, y);
    case LANE_NOT_EQUAL: return lane_same(flags, x, n, asked ^ OPPOSITE, y);
    case LANE_GREATER_EQUAL: return lane_not_above(flags, y, n, asked, x);
    case LANE_GREATER: return lane_below(flags, y, n, asked, x);
    default: return lane_below_value(flags, x, n, asked, LOWEST);
    }
}

INLINE bool compare_scalar(u8 *flags, const elem *x, size_t n, question asked, lane_test test, elem y) {
    switch (test) {
    case LANE_LESS: return lane_below_value(flags, x, n, asked, y);
    case LANE_LESS_EQUAL: return lane_not_above_value(flags, x, n, asked, y);
    case LANE_EQUAL: return lane_same_value(flags, x, n, asked, y);
    case LANE_NOT_EQUAL: return lane_same_value(flags, x, n, asked ^ OPPOSITE, y);
    case LANE_GREATER_EQUAL: return lane_not_below_value(flags, x, n, asked, y);
    case LANE_GREATER: return lane_above_value(flags, x, n, asked, y);
    default: return lane_below_value(flags, x, n, asked, LOWEST);
    }
}

#define DEFINE_COMPARISON(name, Y)                                                                                     \
    void KERNEL(name)(u8 * flags, const elem *x, lane_test test, Y y, size_t n) { name(flags, x, n, FLAGS, test, y); } \
    bool KERNEL(name##_any)(const elem *x, lane_test test, Y y, size_t n) { return name(NULL, x, n, ANY, test, y); }   \
    bool KERNEL(name##_all)(const elem *x, lane_test test, Y y, size_t n) { return name(NULL, x, n, ALL, test, y); }
DEFINE_COMPARISON(compare, const elem *)
DEFINE_COMPARISON(compare_scalar, elem)

#define DEFINE_TEST(name, loop, sense, y)                                                                              \
    void KERNEL(name)(u8 * flags, const elem *x, size_t n) { lane_##loop(flags, x, n, FLAGS | sense, y); }             \
    bool KERNEL(name##_any)(const elem *x, size_t n) { return lane_##loop(NULL, x, n, ANY | sense, y); }               \
    bool KERNEL(name##_all)(const elem *x, size_t n) { return lane_##loop(NULL, x, n, ALL | sense, y); }

#if !ELEM_SIGNED
DEFINE_TEST(is_zero, same_value, AS_IT_IS, 0)

u64 KERNEL(hamming_distance)(const elem *x, const elem *y, size_t n) { return n - count2(same_test, x, y, n); }
#endif

#if ELEM_FLOAT

DEFINE_LOOP(bits_from, elem, unsigned_at_least((uvec)x, (uvec)y))
DEFINE_TEST(is_negative, bits_from, AS_IT_IS, -(elem)0)
DEFINE_TEST(is_positive, bits_from, OPPOSITE, -(elem)0)

DEFINE_TEST(is_positive_infinity, same_value, AS_IT_IS, HIGHEST)
DEFINE_TEST(is_negative_infinity, same_value, AS_IT_IS, LOWEST)

DEFINE_LOOP(unordered, elem, unordered(x, y))
DEFINE_TEST(is_nan, unordered, AS_IT_IS, 0)

DEFINE_LOOP(smaller, elem, less(magnitude(x), y))
DEFINE_TEST(is_finite, smaller, AS_IT_IS, HIGHEST)

DEFINE_LOOP(same_size, elem, equal(magnitude(x), y))
DEFINE_TEST(is_infinity, same_size, AS_IT_IS, HIGHEST)

INLINE mask has_bits_within(uvec bits, uelem low, uelem high) {
    return unsigned_at_least((uvec){0} + (high - low), bits - low);
}

DEFINE_LOOP(normal, elem, ((void)y, has_bits_within((uvec)magnitude(x), LEAST_NORMAL_BITS, INFINITY_BITS - 1)))
DEFINE_TEST(is_normal, normal, AS_IT_IS, 0)

DEFINE_LOOP(subnormal, elem, ((void)y, has_bits_within((uvec)magnitude(x), 1, LEAST_NORMAL_BITS - 1)))
DEFINE_TEST(is_subnormal, subnormal, AS_IT_IS, 0)

/* An infinity less itself is NaN. */
DEFINE_LOOP(fraction, elem, equal(x - round_toward_zero(x), y))
DEFINE_TEST(is_integer, fraction, AS_IT_IS, 0)

DEFINE_LOOP(parity, elem, equal(magnitude(x - 2 * round_toward_zero(x * (elem)0.5)), y))
DEFINE_TEST(is_even, parity, AS_IT_IS, 0)
DEFINE_TEST(is_odd, parity, AS_IT_IS, 1)

/* A normal float's one bit is the hidden one. */
INLINE mask has_one_bit(vec x) {
    const uvec bits = (uvec)x, zero = {0};
    vec others =
        choose(unsigned_at_least(bits, zero + LEAST_NORMAL_BITS), splat_bits(LEAST_NORMAL_BITS - 1), (vec)(bits - 1));
    return unsigned_at_least(zero, bits & (uvec)others) & has_bits_within(bits, 1, INFINITY_BITS - 1);
}

#else

#if ELEM_SIGNED
DEFINE_TEST(is_negative, below_value, AS_IT_IS, 0)
DEFINE_TEST(is_positive, below_value, OPPOSITE, 0)
#else
DEFINE_LOOP(lacks_bits, elem, share_no_bits(x, y))
DEFINE_TEST(is_even, lacks_bits, AS_IT_IS, 1)
DEFINE_TEST(is_odd, lacks_bits, OPPOSITE, 1)
#endif

/* The lowest one and the zeros below it outweigh x - 1 only if there is no other one. */
INLINE mask has_one_bit(vec x) {
    mask single = invert(unsigned_at_least((uvec)(x - 1), (uvec)(x ^ (x - 1))));
    return ELEM_SIGNED ? single & less((vec){0}, x) : single;
}

#endif

DEFINE_LOOP(power_of_two, elem, ((void)y, has_one_bit(x)))
DEFINE_TEST(is_power_of_two, power_of_two, AS_IT_IS, 0)
