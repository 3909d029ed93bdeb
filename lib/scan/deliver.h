/* The loop driver that carries staged results to the caller's array. It writes exactly the bytes asked for, since
 * other threads are writing on both sides. */
#ifndef LANE_SCAN_DELIVER_H
#define LANE_SCAN_DELIVER_H

#include "scan/kernels.h"
#include "simd/movement.h"

typedef vec finish_function(const void *context, vec staged);

INLINE void deliver_edge(finish_function *finish, const void *context, u8 *to, const u8 *from, size_t size) {
    size_t at = 0;
    NOT_UNROLLED for (; size - at >= VECTOR_BYTES; at += VECTOR_BYTES) store(to + at, finish(context, load(from + at)));
    if (at < size) store_bytes(to + at, (u8v)finish(context, (vec)load_bytes(from + at, size - at)), size - at);
}

INLINE void deliver(finish_function *finish, const void *context, const delivery *goods) {
    const delivery d = *goods;
    const bool can_align = (uintptr_t)d.to % sizeof(elem) == 0, streams = CAN_STREAM && d.streams && can_align;
    size_t head = can_align ? -(uintptr_t)d.to % CACHE_LINE : 0;
    if (head > d.size) head = d.size;
    const size_t tail = d.size - (d.size - head) % CACHE_LINE;

    /* Stores retire in order, so the two part lines, which must be fetched first, go last. */
    if (head > 0) __builtin_prefetch(d.to, 1);
    if (tail < d.size) __builtin_prefetch(d.to + tail, 1);
    NOT_UNROLLED for (size_t line = head; line < tail; line += CACHE_LINE) {
        UNROLLED for (size_t k = 0; k < CACHE_LINE; k += VECTOR_BYTES) {
            vec v = finish(context, load(d.from + line + k));
            if (streams)
                store_streaming(d.to + line + k, v);
            else
                store(d.to + line + k, v);
        }
    }
    deliver_edge(finish, context, d.to, d.from, head);
    deliver_edge(finish, context, d.to + tail, d.from + tail, d.size - tail);
}

#endif
