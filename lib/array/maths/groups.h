/* The loop driver for long arithmetic. It runs groups of vectors, whose steps overlap and share one range check. What
 * is left over or out of range goes a vector at a time, and only there are the slow paths.
 *
 *     grouped1(f, dst, x, n)                    dst[i] = f(x[i])
 *     guarded1(f, dst, x, n)                    dst[i] = f(guard, x[i]); likewise guarded2, which takes scalars too
 *     guarded1_with(f, constants, dst, x, n)    f finds them with constants_of(guard); likewise guarded2_with
 *     guarded_pair(f, dst, second, x, n)        f gives the second result to set_second(guard, v) */
#ifndef LANE_ARRAY_MATHS_GROUPS_H
#define LANE_ARRAY_MATHS_GROUPS_H

#include "array/map.h"
#include "simd/maths.h"

#define GROUP_VECTORS ((size_t)4)
#define GROUP_LENGTH (GROUP_VECTORS * LANES)

/* A formula's context. The guard comes first, so a kernel can pass its context on as one. */
typedef struct {
    guard guard;
    const void *constants;
    bool is_pair;
    elem *second_dst;
    vec second;
} job;

INLINE const void *constants_of(const void *context) { return ((const job *)context)->constants; }
INLINE void set_second(void *context, vec v) { ((job *)context)->second = v; }

INLINE bool are_in_step(const elem *a, const elem *b) { return ((uintptr_t)a ^ (uintptr_t)b) % VECTOR_BYTES == 0; }

INLINE void store_group(elem *to, const vec *results, bool streaming) {
    if (UNLIKELY(streaming)) {
        UNROLLED for (size_t k = 0; k < GROUP_VECTORS; k++) store_streaming(to + k * LANES, results[k]);
    } else {
        UNROLLED for (size_t k = 0; k < GROUP_VECTORS; k++) store(to + k * LANES, results[k]);
    }
}

/* Returns the index of the first group that is out of range or not whole. */
INLINE size_t map_groups(const formula *f, job *j, elem *dst, size_t at, size_t n, bool streaming) {
    NOT_UNROLLED for (; at + GROUP_LENGTH <= n; at += GROUP_LENGTH) {
        vec results[GROUP_VECTORS], seconds[GROUP_VECTORS];
        j->guard = (guard){.hasty = true};
        UNROLLED for (size_t k = 0; k < GROUP_VECTORS; k++) {
            /* Hidden, or clang would put the arithmetic after the check and run out of registers. */
            results[k] = in_register(evaluate(f, at + k * LANES, LANES));
            if (j->is_pair) seconds[k] = in_register(j->second);
        }
        if (UNLIKELY(!was_right(&j->guard))) break;
        if (UNLIKELY(streaming)) prefetch_inputs(f, at, GROUP_LENGTH);
        store_group(dst + at, results, streaming);
        if (j->is_pair) store_group(j->second_dst + at, seconds, streaming);
    }
    if (UNLIKELY(streaming)) streaming_fence();
    return at;
}

INLINE void store_up_to(elem *to, vec v, size_t count) {
    if (count >= LANES)
        store(to, v);
    else
        store_ends(to, (u8v)v, count, sizeof(elem));
}

INLINE void map_one(const formula *f, job *j, elem *dst, size_t at, size_t count) {
    j->guard.hasty = false;
    store_up_to(dst + at, evaluate(f, at, count), count);
    if (j->is_pair) store_up_to(j->second_dst + at, j->second, count);
}

INLINE void map_job(const formula *f, job *j, elem *dst, size_t n) {
    if (!IS_PORTABLE && n - 1 < LANES - 1) {
        map_one(f, j, dst, 0, n);
        return;
    }
    /* Odd inputs come in crowds, so a group that fails is followed by this many elements without haste. */
    const size_t respite = 8 * GROUP_LENGTH;
    size_t at = 0, end = IS_PORTABLE || n < GROUP_LENGTH ? n : 0;
    bool streaming = false;
    if (UNLIKELY(!IS_PORTABLE && n > 64 * LANES)) {
        destination both = destination_of(f, dst);
        both.traffic += j->is_pair * sizeof *dst;
        both.in_place |= j->is_pair && is_at(&f->x, j->second_dst);
        end = count_to_boundary(dst, sizeof *dst) % LANES;
        streaming = worth_streaming(both, n);
    }
    for (;;) {
        NOT_UNROLLED for (; at < end; at += LANES) map_one(f, j, dst, at, end - at);
        if (IS_PORTABLE || LIKELY(end == n)) return;
        at = map_groups(f, j, dst, end, n, streaming);
        end = n - at < respite ? n : at + respite;
    }
}

#define JOB_(dst, n, settings, ...)                                                                                    \
    do {                                                                                                               \
        job j = settings;                                                                                              \
        map_job(&(formula){.context = &j, __VA_ARGS__}, &j, dst, n);                                                   \
    } while (0)
#define guarded1_with(f, with, dst, a, n) JOB_(dst, n, {.constants = with}, .of1_with = f, INPUTS1(a))
#define guarded2_with(f, with, dst, a, b, n) JOB_(dst, n, {.constants = with}, .of2_with = f, INPUTS2(a, b))
#define grouped1(f, dst, a, n) JOB_(dst, n, {.constants = NULL}, .of1 = f, INPUTS1(a))
#define guarded1(f, dst, a, n) guarded1_with(f, NULL, dst, a, n)
#define guarded2(f, dst, a, b, n) guarded2_with(f, NULL, dst, a, b, n)
#define guarded_pair(f, dst, second, a, n)                                                                             \
    JOB_(dst, n, ((job){.is_pair = true, .second_dst = second}), .of1_with = f, INPUTS1(a))

#endif
