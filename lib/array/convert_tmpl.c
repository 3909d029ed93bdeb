/* Conversions from elem. Each works in lanes of the wider of its two types. */
#define ROWS "array/rows/convert.def"
#include "array/narrow.h"
#include "simd/numeric.h"

/* All constants, but for the source and what has been seen of it. */
typedef struct {
    size_t width;
    bool is_signed, is_float, saturates, checks;
    bool from_f32; /* and not from elem, which is f64 */
    const void *x;
    uvec misfits; /* has a bit above span_of once a value has been out of range */
} conversion;

#define TO(T) .width = sizeof(T), .is_signed = (T)-1 < 1, .is_float = (T)0.5 > 0

#if defined HAS_FLOATS_FROM_LONGS && !ELEM_FLOAT
#define FLOAT_PACKING LONGS_TO_FLOATS
#else
#define FLOAT_PACKING DOUBLES_TO_FLOATS
#endif

INLINE u64 highest_of(const conversion *to) { return UINT64_MAX >> (64 - 8 * to->width + to->is_signed); }
INLINE i64 lowest_of(const conversion *to) { return to->is_signed ? -(i64)highest_of(to) - 1 : 0; }

#if ELEM_FLOAT

INLINE uelem span_of(const conversion *to) { return (void)to, 0; }

INLINE vec whole_part(const conversion *to, vec x) {
    bool is_signed = to->is_signed || to->width < sizeof(elem);
    /* Without a conversion to 64 bits, a small integer is quickest read from the mantissa. */
    if (ELEM_BITS == 64 && VECTOR_BYTES == 32 && to->width < 8)
        return (vec)((uvec)(round_toward_zero(x) + (elem)0x1.8p52) - (uvec)splat((elem)0x1.8p52));
    if (ELEM_BITS == 64) return (vec)integers_from((f64v)x, is_signed);
    if (is_signed) return (vec) __builtin_convertvector(x, svec);
    return (vec) __builtin_convertvector(x, uvec);
}

/* What is converted is hidden, or clang converts before it clamps, and raises "invalid". */
INLINE vec converted(conversion *to, vec x) {
    if (to->is_float) return to->width > sizeof(elem) ? (vec)widen_floats((f32v)x) : x;
    const vec lowest = splat((elem)lowest_of(to)), too_high = splat(2 * (elem)((highest_of(to) >> 1) + 1));
    const bool has_fractions = 8 * to->width <= MANTISSA_BITS;
    if (to->checks) {
        mask high_enough = has_fractions || !to->is_signed ? less(lowest - 1, x) : less_or_equal(lowest, x);
        to->misfits = (uvec)choose(high_enough & less(x, too_high), (vec)to->misfits, splat_bits(ALL_BITS));
    }
    vec raised = larger(x, lowest);
    if (to->is_signed) raised = choose(equal(x, x), raised, (vec){0});
    if (has_fractions) return whole_part(to, in_register(smaller(raised, too_high - 1)));
    mask high = less_or_equal(too_high, x);
    return choose(high, splat_bits((uelem)highest_of(to)), whole_part(to, in_register(choose(high, (vec){0}, raised))));
}

#else

INLINE bool clips_low(const conversion *to) { return lowest_of(to) > (i64)LOWEST; }
INLINE bool clips_high(const conversion *to) { return highest_of(to) < (u64)HIGHEST; }

/* The values that both types hold are a power of two in number. */
INLINE elem least_of(const conversion *to) { return clips_low(to) ? (elem)lowest_of(to) : LOWEST; }
INLINE uelem span_of(const conversion *to) { return (clips_high(to) ? (elem)highest_of(to) : HIGHEST) - least_of(to); }

/* Bits that a double would round away go into one sticky bit, so that a float is rounded only once. */
INLINE vec exact_as_double(vec x) {
    u64v bits = (u64v)x, sticky = (bits | ((bits & 0x7FF) + 0x7FF)) & ~(u64)0x7FF;
    u64v beyond = (ELEM_SIGNED ? bits + ((u64)1 << 52) : bits) >> 53;
    return choose(equal((vec)beyond, (vec){0}), x, (vec)sticky);
}

INLINE vec as_floats(vec x, size_t width) {
    /* NOLINTNEXTLINE(misc-redundant-expression): it is so only for some types */
    if (width < sizeof(elem) && FLOAT_PACKING == LONGS_TO_FLOATS) return x;
    if (ELEM_BITS == 64) return (vec)doubles_from((u64v)(width == 8 ? x : exact_as_double(x)), ELEM_SIGNED);
    if (width == 8 && VECTOR_BYTES == 64) return (vec)doubles_from((u64v)widen(x, 8), ELEM_SIGNED);
    if (width == 8 && (ELEM_BITS < 32 || ELEM_SIGNED)) return (vec)doubles_from_words((i32v)widen(x, 4));
    if (width == 8) return without_signs((vec)((f64v)((u64v)widen(x, 8) | (u64v)((f64v){0} + 0x1p52)) - 0x1p52), 8);
    if (ELEM_BITS < 32 || ELEM_SIGNED) return (vec) __builtin_convertvector((i32v)widen(x, 4), f32v);
    return without_signs((vec) __builtin_convertvector((u32v)x, f32v), 4);
}

INLINE vec converted(conversion *to, vec x) {
    if (to->is_float) return as_floats(x, to->width);
    if (to->checks) to->misfits |= (uvec)(x - least_of(to));
    if (to->saturates && !(ELEM_SIGNED && packing_saturates(to->width, to->is_signed))) {
        if (clips_low(to)) x = larger(x, splat((elem)lowest_of(to)));
        if (clips_high(to)) x = smaller(x, splat((elem)highest_of(to)));
    }
    return (vec)widen(x, to->width);
}

#endif

static inline vec convert_range(void *context, size_t at, size_t count) {
    conversion *to = context;
    size_t size = to->from_f32 ? sizeof(f32) : sizeof(elem);
    size_t lanes = VECTOR_BYTES / (to->width > size ? to->width : size);
    u8v x = load_at_most((const u8 *)to->x + at * size, count, lanes, size);
    return converted(to, to->from_f32 ? (vec)widen_floats((f32v)x) : (vec)x);
}

INLINE packing packing_of(const conversion *to) {
    if (to->is_float) return FLOAT_PACKING;
    return !to->saturates ? LOW_BITS : to->is_signed ? SATURATED_SIGNED : SATURATED_UNSIGNED;
}

INLINE lane_status convert(void *dst, conversion to, size_t n) {
    formula f = {.of_range = convert_range, .context = &to, INPUTS1((const elem *)to.x)};
    map_narrowing(&f, converted_into(dst, to.width, to.x), packing_of(&to), n);
    return every(unsigned_at_least((uvec){0} + span_of(&to), to.misfits)) ? LANE_OK : LANE_OVERFLOW;
}

#define CLAMPED(T, from) TO(T), .saturates = true, .from_f32 = sizeof(from) < sizeof(elem), .x = x

/* On the portable target, size counts for more than the cost of the check. */
#define DEFINE_CLAMPING(T, from, can_misfit)                                                                           \
    lane_status KERNEL_NAMED(convert_checked_##T##_, from)(T * dst, const from *x, size_t n) {                         \
        if (can_misfit) return convert(dst, (conversion){CLAMPED(T, from), .checks = true}, n);                        \
        KERNEL_NAMED(convert_##T##_, from)(dst, x, n);                                                                 \
        return LANE_OK;                                                                                                \
    }                                                                                                                  \
    void KERNEL_NAMED(convert_saturating_##T##_, from)(T * dst, const from *x, size_t n) {                             \
        if (!(can_misfit))                                                                                             \
            KERNEL_NAMED(convert_##T##_, from)(dst, x, n);                                                             \
        else if (IS_PORTABLE)                                                                                          \
            KERNEL_NAMED(convert_checked_##T##_, from)(dst, x, n);                                                     \
        else                                                                                                           \
            convert(dst, (conversion){CLAMPED(T, from)}, n);                                                           \
    }

#if ELEM_FLOAT

#define DEFINE_INTEGER(T, from)                                                                                        \
    DEFINE_CLAMPING(T, from, true)                                                                                     \
    void KERNEL_NAMED(convert_##T##_, from)(T * dst, const from *x, size_t n) {                                        \
        KERNEL_NAMED(convert_saturating_##T##_, from)(dst, x, n);                                                      \
    }
#define DEFINE_WIDTH(I, U) DEFINE_INTEGER(I, ELEM_NAME) DEFINE_INTEGER(U, ELEM_NAME)

#if ELEM_BITS == 64
DEFINE_WIDTH(i64, u64)
DEFINE_INTEGER(i64, f32)
DEFINE_INTEGER(u64, f32)
#endif

#else

#define DEFINE_CHECKED(T) DEFINE_CLAMPING(T, ELEM_NAME, span_of(&(conversion){TO(T)}) != ALL_BITS)

/* Wrapping ignores the sign of the result, and that of the source unless it is extended. */
#define DEFINE_WIDTH(I, U)                                                                                             \
    void KERNEL(convert_##U)(U * dst, const elem *x, size_t n) {                                                       \
        if (ELEM_SIGNED && sizeof(U) <= sizeof(elem))                                                                  \
            KERNEL_NAMED(convert_##U##_, PASTE(u, ELEM_BITS))(dst, (const uelem *)x, n);                               \
        else                                                                                                           \
            convert(dst, (conversion){TO(U), .x = x}, n);                                                              \
    }                                                                                                                  \
    void KERNEL(convert_##I)(I * dst, const elem *x, size_t n) { KERNEL(convert_##U)((U *)dst, x, n); }                \
    DEFINE_CHECKED(I) DEFINE_CHECKED(U)

DEFINE_WIDTH(i64, u64)

#endif

DEFINE_WIDTH(i8, u8)
DEFINE_WIDTH(i16, u16)
DEFINE_WIDTH(i32, u32)

void KERNEL(convert_f32)(f32 *dst, const elem *x, size_t n) { convert(dst, (conversion){TO(f32), .x = x}, n); }
void KERNEL(convert_f64)(f64 *dst, const elem *x, size_t n) { convert(dst, (conversion){TO(f64), .x = x}, n); }
