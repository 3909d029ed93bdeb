/* Tests and comparisons. A few loops serve them all, since most are a range of values or of bits. */
#define ROWS "array/rows/flags.def"
#define MAP_UNROLL (IS_PORTABLE ? 1 : 2)
#include "array/find.h"
#include "array/narrow.h"

#define SHARED static __attribute__((noinline, flatten))

/* What is wanted of a test. ALL of a test is no ANY of its opposite. */
typedef unsigned question;
enum { FLAGS = 0, ANY = 2, ALL = 4, OPPOSITE = 1 };

INLINE bool answer(formula f, question asked, u8 *flags, size_t n) {
    f.keeps_lanes = true;
    f.flip = first_lanes(!(asked & OPPOSITE) == !(asked & ALL) ? 0 : LANES);
    if (asked & (ANY | ALL)) return (find_first(&f, n) < n) == !(asked & ALL);
    bool in_place = is_at(&f.x, (const elem *)flags) || is_at(&f.y, (const elem *)flags);
    map_narrowing(&f, (destination){flags, 1, 1 + (1 + f.y.is_array) * sizeof(elem), in_place}, LOW_BITS, n);
    return false;
}

typedef struct {
    uelem kept, low, span;
} bit_range;

static inline mask bits_in_range(void *context, vec x, vec unused) {
    const bit_range *range = context;
    (void)unused;
    return unsigned_at_least((uvec){0} + range->span, ((uvec)x & range->kept) - range->low);
}

/* Whether the `kept` bits of x lie from `low` to `high`, counting upward and wrapping. */
SHARED bool lane_in_range(u8 *flags, const elem *x, size_t n, question asked, bit_range range) {
    return answer((formula){.of_test = bits_in_range, .context = &range, INPUTS1(x)}, asked, flags, n);
}
#define BITS(kept, low, high) ((bit_range){(uelem)(kept), (uelem)(low), (uelem)((uelem)(high) - (uelem)(low))})
#define NO_BITS BITS(0, 1, 1)

#define DEFINE_RELATION(name, test)                                                                                    \
    static inline mask name##_test(void *unused, vec x, vec y) {                                                       \
        (void)unused;                                                                                                  \
        return test(x, y);                                                                                             \
    }                                                                                                                  \
    SHARED bool lane_##name(u8 *flags, const elem *x, size_t n, question asked, const elem *y) {                       \
        return answer((formula){.of_test = name##_test, INPUTS2(x, y)}, asked, flags, n);                              \
    }
DEFINE_RELATION(below, less)
DEFINE_RELATION(same, equal)

#if ELEM_FLOAT

DEFINE_RELATION(not_above, less_or_equal)

static inline mask within(void *high, vec x, vec low) { return less_or_equal(low, x) & less_or_equal(x, *(vec *)high); }

SHARED bool lane_between(u8 *flags, const elem *x, size_t n, question asked, elem low, elem high) {
    vec limit = splat(high);
    return answer((formula){.of_test = within, .context = &limit, INPUTS2(x, low)}, asked, flags, n);
}

INLINE elem just_below(elem y) { return next_down(splat(y))[0]; }
INLINE elem just_above(elem y) { return next_up(splat(y))[0]; }

#else

INLINE bool lane_not_above(u8 *flags, const elem *x, size_t n, question asked, const elem *y) {
    return lane_below(flags, y, n, asked ^ OPPOSITE, x);
}

INLINE bool lane_between(u8 *flags, const elem *x, size_t n, question asked, elem low, elem high) {
    return lane_in_range(flags, x, n, asked, BITS(ALL_BITS, low, high));
}

INLINE elem just_below(elem y) { return y - 1; }
INLINE elem just_above(elem y) { return y + 1; }

#endif

INLINE bool compare(u8 *flags, const elem *x, size_t n, question asked, lane_test test, const elem *y) {
    switch (test) {
    case LANE_LESS: return lane_below(flags, x, n, asked, y);
    case LANE_LESS_EQUAL: return lane_not_above(flags, x, n, asked, y);
    case LANE_EQUAL: return lane_same(flags, x, n, asked, y);
    case LANE_NOT_EQUAL: return lane_same(flags, x, n, asked ^ OPPOSITE, y);
    case LANE_GREATER_EQUAL: return lane_not_above(flags, y, n, asked, x);
    case LANE_GREATER: return lane_below(flags, y, n, asked, x);
    default: return lane_in_range(flags, x, n, asked, NO_BITS);
    }
}

INLINE bool compare_scalar(u8 *flags, const elem *x, size_t n, question asked, lane_test test, elem y) {
    if (test == LANE_LESS && y != LOWEST) return lane_between(flags, x, n, asked, LOWEST, just_below(y));
    if (test == LANE_GREATER && y != HIGHEST) return lane_between(flags, x, n, asked, just_above(y), HIGHEST);
    if (test == LANE_LESS_EQUAL) return lane_between(flags, x, n, asked, LOWEST, y);
    if (test == LANE_GREATER_EQUAL) return lane_between(flags, x, n, asked, y, HIGHEST);
    if (test == LANE_EQUAL) return lane_between(flags, x, n, asked, y, y);
    if (test == LANE_NOT_EQUAL) return lane_between(flags, x, n, asked ^ OPPOSITE, y, y);
    return lane_in_range(flags, x, n, asked, NO_BITS);
}

#define DEFINE_COMPARISON(name, Y)                                                                                     \
    void KERNEL(name)(u8 * flags, const elem *x, lane_test test, Y y, size_t n) { name(flags, x, n, FLAGS, test, y); } \
    bool KERNEL(name##_any)(const elem *x, lane_test test, Y y, size_t n) { return name(NULL, x, n, ANY, test, y); }   \
    bool KERNEL(name##_all)(const elem *x, lane_test test, Y y, size_t n) { return name(NULL, x, n, ALL, test, y); }
DEFINE_COMPARISON(compare, const elem *)
DEFINE_COMPARISON(compare_scalar, elem)

#define DEFINE_TEST(name, loop, detail)                                                                                \
    void KERNEL(name)(u8 * flags, const elem *x, size_t n) { loop(flags, x, n, FLAGS, detail); }                       \
    bool KERNEL(name##_any)(const elem *x, size_t n) { return loop(NULL, x, n, ANY, detail); }                         \
    bool KERNEL(name##_all)(const elem *x, size_t n) { return loop(NULL, x, n, ALL, detail); }

/* Clearing the lowest one leaves nothing; a normal float has it in the exponent. */
static inline mask is_power_of_two(void *unused, vec x, vec highest) {
    const uvec bits = (uvec)x, zero = {0};
    uvec others = bits & (bits - 1);
#if ELEM_FLOAT
    others = (uvec)choose(unsigned_at_least(bits, zero + LEAST_NORMAL_BITS), (vec)(bits & (LEAST_NORMAL_BITS - 1)),
                          (vec)others);
#endif
    (void)unused;
    return unsigned_at_least(zero, others) & unsigned_at_least((uvec)highest - 1, bits - 1);
}

SHARED bool lane_power_of_two(u8 *flags, const elem *x, size_t n, question asked, elem highest) {
    return answer((formula){.of_test = is_power_of_two, INPUTS2(x, highest)}, asked, flags, n);
}

DEFINE_TEST(is_power_of_two, lane_power_of_two, ELEM_FLOAT ? just_below(HIGHEST) : HIGHEST)

#if ELEM_SIGNED || ELEM_FLOAT
DEFINE_TEST(is_negative, lane_in_range, BITS(TOP_BIT, TOP_BIT, TOP_BIT))
DEFINE_TEST(is_positive, lane_in_range, BITS(TOP_BIT, 0, 0))
#endif

#if ELEM_FLOAT

#define SIZES(low, high) BITS(~TOP_BIT, low, high)
DEFINE_TEST(is_zero, lane_in_range, SIZES(0, 0))
DEFINE_TEST(is_subnormal, lane_in_range, SIZES(1, LEAST_NORMAL_BITS - 1))
DEFINE_TEST(is_normal, lane_in_range, SIZES(LEAST_NORMAL_BITS, INFINITY_BITS - 1))
DEFINE_TEST(is_finite, lane_in_range, SIZES(0, INFINITY_BITS - 1))
DEFINE_TEST(is_infinity, lane_in_range, SIZES(INFINITY_BITS, INFINITY_BITS))
DEFINE_TEST(is_nan, lane_in_range, SIZES(INFINITY_BITS + 1, ~TOP_BIT))
DEFINE_TEST(is_positive_infinity, lane_in_range, BITS(ALL_BITS, INFINITY_BITS, INFINITY_BITS))
DEFINE_TEST(is_negative_infinity, lane_in_range, BITS(ALL_BITS, TOP_BIT | INFINITY_BITS, TOP_BIT | INFINITY_BITS))

/* An infinity less itself is NaN. */
static inline mask is_whole(void *unused, vec x, vec zero) {
    (void)unused;
    return equal(x - round_toward_zero(x), zero);
}

static inline mask has_parity(void *unused, vec x, vec parity) {
    (void)unused;
    return equal(magnitude(x - 2 * round_toward_zero(x * (elem)0.5)), parity);
}

SHARED bool lane_whole(u8 *flags, const elem *x, size_t n, question asked, elem zero) {
    return answer((formula){.of_test = is_whole, INPUTS2(x, zero)}, asked, flags, n);
}

SHARED bool lane_parity(u8 *flags, const elem *x, size_t n, question asked, elem parity) {
    return answer((formula){.of_test = has_parity, INPUTS2(x, parity)}, asked, flags, n);
}

DEFINE_TEST(is_integer, lane_whole, 0)
DEFINE_TEST(is_even, lane_parity, 0)
DEFINE_TEST(is_odd, lane_parity, 1)

#elif !ELEM_SIGNED

DEFINE_TEST(is_zero, lane_in_range, BITS(ALL_BITS, 0, 0))
DEFINE_TEST(is_even, lane_in_range, BITS(1, 0, 0))
DEFINE_TEST(is_odd, lane_in_range, BITS(1, 1, 1))

#endif
