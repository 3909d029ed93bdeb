/* movement.h in plain C. */
#ifndef LANE_SIMD_MOVEMENT_PORTABLE_H
#define LANE_SIMD_MOVEMENT_PORTABLE_H

#ifndef NATIVE_BITS
/* Each lane keeps a different bit of its 8 bytes' total, and a multiplication adds all the bytes into the top one. */
INLINE u64 gather_bits(u64v weighted, size_t lanes) {
    const u64 each_byte = 0x0101010101010101;
    return (weighted[0] * each_byte >> 56) | (weighted[1] * each_byte >> 56) << lanes / 2;
}

INLINE u64 mask_bits(mask m) {
    uvec weights = ((uvec){0} + 1) << (COUNTING(uelem) & (uelem)(LANES / 2 - 1));
    return gather_bits((u64v)((uvec)m & weights), LANES);
}

INLINE u64 nonzero_bits(u8v bytes) {
    return gather_bits((u64v)((u8v)(bytes != 0) & ((u8v){0} + 1) << (COUNTING(u8) & 7)), VECTOR_BYTES);
}
#endif

#ifndef NATIVE_MORE_MASKS
INLINE mask unequal(vec a, vec b) { return (mask)(a != b); }
#endif

/* compress_exactly for items of any size. */
INLINE size_t compress_set_bits(void *to, const void *from, u64 bits, size_t size) {
    size_t kept = 0;
    for (; bits; bits &= bits - 1)
        memmove((u8 *)to + kept++ * size, (const u8 *)from + (size_t)__builtin_ctzll(bits) * size, size);
    return kept;
}

#ifndef GROUP
#define GROUP ((size_t)1)
INLINE void store_compressed(void *to, vec group, u64 bits) {
    (void)bits;
    memcpy(to, &group, sizeof(elem));
}
#endif

#ifndef NATIVE_LOAD_GROUP
INLINE vec load_group(const void *from) {
    const size_t size = GROUP * sizeof(elem);
    return size == VECTOR_BYTES ? load(from) : (vec)load_bytes(from, size);
}
#endif

#ifndef NATIVE_COMPRESS_EXACTLY
INLINE size_t compress_exactly(void *to, const void *from, u64 bits) {
    return compress_set_bits(to, from, bits, sizeof(elem));
}
#endif

#ifndef NATIVE_STORE_POSITIONS
INLINE size_t store_positions(void *to, u64 first, u8 bits) {
    size_t kept = 0;
    UNROLLED for (u64 i = 0; i < 8; i++) {
        memcpy((u8 *)to + kept * sizeof(u64), &(u64){first + i}, sizeof(u64));
        kept += bits >> i & 1;
    }
    return kept;
}
#endif

#ifndef NATIVE_SHUFFLES
/* A target without a byte shuffle would move narrow lanes one at a time, so those move by shifts of 64 bits. */
#define MOVES_BY_SHIFTS (ELEM_BITS <= 16 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__)

/* The last of every `count` lanes, copied over all of them. The rest must be zero. */
INLINE u64v fill_down(u64v lasts, size_t count) {
    UNROLLED for (size_t done = 1; done < count; done *= 2) lasts |= lasts >> done * ELEM_BITS;
    return lasts;
}

INLINE vec spread_up(vec v, size_t half) {
    const uvec lane = COUNTING(uelem);
    if (MOVES_BY_SHIFTS) {
        uvec lasts = (uvec)v & (uvec)((lane & (uelem)(2 * half - 1)) == (uelem)(half - 1));
        u64v lower = fill_down((u64v)lasts, half);
        return (vec)(half < LANES / 2 ? lower << half * ELEM_BITS : (u64v){0, lower[0]});
    }
    vec spread = v;
    UNROLLED for (size_t i = 0; i < LANES; i++) spread[i] = v[(i & ~(2 * half - 1)) + half - 1];
    return (vec)((uvec)spread & (uvec)((lane & (uelem)half) != 0));
}

INLINE vec splat_last(vec v) {
    if (!MOVES_BY_SHIFTS) return splat(v[LANES - 1]);
    u64v lasts = fill_down((u64v)v & ~low_bits(64 - ELEM_BITS), LANES / 2);
    return (vec)(u64v){lasts[1], lasts[1]};
}

INLINE vec shift_in(vec v, vec fill) {
    if (MOVES_BY_SHIFTS) {
        u64v below = {((u64v)fill)[0], ((u64v)v)[0]};
        return (vec)((u64v)v << ELEM_BITS % 64 | below >> (64 - ELEM_BITS));
    }
    UNROLLED for (size_t i = 1; i < LANES; i++) fill[i] = v[i - 1];
    return fill;
}
#endif

#ifndef NATIVE_ADD_TO_UPPER
INLINE vec add_to_upper(vec v, vec addends, size_t half) {
    const uvec upper = (uvec)((COUNTING(uelem) & (uelem)half) != 0);
    return (vec)(((uvec)(disguised(v) + addends) & upper) | ((uvec)v & ~upper));
}
#endif

#endif
