/* The vocabulary for changing a lane's width or kind. Widths are constants, in bytes. */
#ifndef LANE_SIMD_WIDTHS_H
#define LANE_SIMD_WIDTHS_H

#include "simd/simd.h"

/* load_bytes and store_bytes, for a constant power of two. */
INLINE u8v load_low(const void *from, size_t size);
INLINE void store_low(void *to, u8v v, size_t size);

/* The first lanes, extended to fill the vector. Integers are extended as elem's sign requires. */
INLINE u8v widen(vec v, size_t width);
INLINE f64v widen_floats(f32v v);

/* The lanes of a, then of b, at half the width: the low bits of integers, and floats rounded. */
INLINE u8v pack_halves(u8v a, u8v b, size_t width);
INLINE f32v pack_floats(f64v a, f64v b);

/* The lanes of sizeof(elem) / width vectors, cut down to `width`. The saturating form takes signed lanes, and clamps
 * them if packing_saturates says so; otherwise they must be in range. */
INLINE u8v pack_lanes(u8v v[sizeof(elem)], size_t width);
INLINE u8v pack_saturated(u8v v[sizeof(elem)], size_t width, bool to_signed);
INLINE bool packing_saturates(size_t width, bool to_signed);

/* A byte of 1 or 0 for each lane, or the `opposite`. */
INLINE u8v flags_of(const mask masks[sizeof(elem)], bool opposite);
INLINE u8v flags_of_one(mask m, bool opposite);
INLINE void store_flags(u8 *to, const mask masks[sizeof(elem)], bool opposite);

/* For floats made from unsigned integers with no instruction for it, which may be -0 when rounding down. They are
 * hidden, or clang takes the sign to be clear already. */
INLINE vec without_signs(vec floats, size_t width) {
    floats = in_register(floats);
    return width == 8 ? (vec)((u64v)floats & INT64_MAX) : (vec)((u32v)floats & INT32_MAX);
}

INLINE void pack_pairs(u8v *v, size_t pairs, size_t width) {
    UNROLLED for (size_t k = 0; k < pairs; k++) v[k] = pack_halves(v[2 * k], v[2 * k + 1], width);
}

INLINE u8v pack_by_halves(u8v v[sizeof(elem)], size_t width) {
    const size_t count = sizeof(elem) / width;
    pack_pairs(v, count / 2, sizeof(elem));
    pack_pairs(v, count / 4, sizeof(elem) / 2);
    pack_pairs(v, count / 8, sizeof(elem) / 4);
    return v[0];
}

INLINE f64v doubles_from_words(i32v v); /* the first lanes */

/* Between 64-bit integers and doubles, as C converts them. The doubles must be in range. */
INLINE f64v doubles_from(u64v v, bool is_signed);
INLINE u64v integers_from(f64v v, bool is_signed);

#if defined LANE_SIMD_X86_H
#include "simd/widths_x86.h"
#elif defined LANE_SIMD_NEON_H
#include "simd/widths_neon.h"
#else
#include "simd/widths_portable.h"
#endif

/* `most` elements of `size` bytes, or the ends of a smaller `count`. */
INLINE u8v load_at_most(const void *from, size_t count, size_t most, size_t size) {
    if (count < most) return load_ends_of(from, count, size);
    return most * size == VECTOR_BYTES ? (u8v)load(from) : load_low(from, most * size);
}

#if VECTOR_BYTES == 16
INLINE f64v doubles_from_words(i32v v) { return (f64v){v[0], v[1]}; }
INLINE u8v load_low(const void *from, size_t size) { return load_bytes(from, size); }
INLINE void store_low(void *to, u8v v, size_t size) { store_bytes(to, v, size); }

INLINE u8v pack_lanes(u8v v[sizeof(elem)], size_t width) { return pack_by_halves(v, width); }
INLINE u8v pack_saturated(u8v v[sizeof(elem)], size_t width, bool to_signed) {
    return (void)to_signed, pack_lanes(v, width);
}
INLINE bool packing_saturates(size_t width, bool to_signed) { return (void)width, (void)to_signed, false; }
#endif

#if VECTOR_BYTES != 64
INLINE u8v flags_of(const mask masks[sizeof(elem)], bool opposite) {
    u8v lanes[sizeof(elem)];
    UNROLLED for (size_t k = 0; k < sizeof(elem); k++) lanes[k] = (u8v)masks[k];
    return (pack_saturated(lanes, 1, true) & 1) ^ (u8)opposite;
}

INLINE void store_flags(u8 *to, const mask masks[sizeof(elem)], bool opposite) {
    store(to, (vec)flags_of(masks, opposite));
}

INLINE u8v flags_of_one(mask m, bool opposite) {
    mask copies[sizeof(elem)];
    UNROLLED for (size_t k = 0; k < sizeof(elem); k++) copies[k] = m;
    return flags_of(copies, opposite);
}
#endif

#ifndef NATIVE_DOUBLE_CONVERSIONS
INLINE f64v doubles_from(u64v v, bool is_signed) {
    if (is_signed) return __builtin_convertvector((i64v)v, f64v);
    f64v converted = __builtin_convertvector(v, f64v);
    return IS_PORTABLE ? (f64v)without_signs((vec)converted, 8) : converted;
}

INLINE u64v integers_from(f64v v, bool is_signed) {
    return is_signed ? (u64v) __builtin_convertvector(v, i64v) : __builtin_convertvector(v, u64v);
}
#endif

#endif
