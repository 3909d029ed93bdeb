/* A scan as anyone would write it, with no care for NaNs or for the order of a sum. */
#ifndef BENCH_SCAN_SCAN_LOOP_H
#define BENCH_SCAN_SCAN_LOOP_H

#include "peers.h"

#include <algorithm>
#include <limits>

template <class Item, scan_operator Op, scan_timing Timing>
struct ScanLoop {
    using T = Item;

    static T identity() {
        using Limits = std::numeric_limits<T>;
        if constexpr (Op == OF_SUM) return 0;
        if constexpr (Limits::has_infinity) return Op == OF_MIN ? Limits::infinity() : -Limits::infinity();
        return Op == OF_MIN ? Limits::max() : Limits::min();
    }

    static T combine(T a, T b) { return Op == OF_SUM ? T(a + b) : Op == OF_MIN ? std::min(a, b) : std::max(a, b); }

    template <bool Writes>
    static T run(const call *c, size_t begin, size_t end, T total) {
        const T *x = static_cast<const T *>(c->x);
        T *dst = static_cast<T *>(c->dst);
        for (size_t i = begin; i < end; i++) {
            const T before = total;
            total = combine(total, x[i]);
            if (Writes) dst[i] = Timing == INCLUSIVE ? total : before;
        }
        return total;
    }
};

/* Returns find(Loop()) for the routine's ScanLoop. */
template <class T, class Find>
peer_function *for_scan_of(const routine *r, Find find) {
    const bool inclusive = r->timing == INCLUSIVE;
    if (r->op == OF_SUM)
        return inclusive ? find(ScanLoop<T, OF_SUM, INCLUSIVE>()) : find(ScanLoop<T, OF_SUM, EXCLUSIVE>());
    if (r->op == OF_MIN)
        return inclusive ? find(ScanLoop<T, OF_MIN, INCLUSIVE>()) : find(ScanLoop<T, OF_MIN, EXCLUSIVE>());
    return inclusive ? find(ScanLoop<T, OF_MAX, INCLUSIVE>()) : find(ScanLoop<T, OF_MAX, EXCLUSIVE>());
}

#endif
