// oneTBB's parallel_scan, on all the threads that the process may use.
#include "scan_loop.h"

#include <tbb/blocked_range.h>
#include <tbb/parallel_scan.h>
#include <tbb/version.h>

namespace {

using Range = tbb::blocked_range<size_t>;
constexpr size_t grain = 8192;

template <class Loop>
size_t scan(const call *c) {
    auto pass = [c](const Range &items, typename Loop::T total, bool is_final) {
        return is_final ? Loop::template run<true>(c, items.begin(), items.end(), total)
                        : Loop::template run<false>(c, items.begin(), items.end(), total);
    };
    tbb::parallel_scan(Range(0, c->n, grain), Loop::identity(), pass, Loop::combine);
    return c->n;
}

// A branchless loop writes one place past its count, which is another range's, so it stops at the last chosen item.
template <class T>
size_t select_if(const call *c) {
    auto pass = [c](const Range &items, size_t kept, bool is_final) {
        const T *x = static_cast<const T *>(c->x), value = value_of<T>(c);
        T *dst = static_cast<T *>(c->dst);
        size_t i = items.begin(), end = items.end();
        if (is_final) {
            while (end > i && !(x[end - 1] < value)) end--;
            for (; i < end; i++) {
                const T item = dst[kept] = x[i];
                kept += item < value;
            }
        }
        for (; i < end; i++) kept += x[i] < value;
        return kept;
    };
    return tbb::parallel_scan(Range(0, c->n, grain), size_t{0}, pass, std::plus<>());
}

} // namespace

peer_function *find_tbb(const routine *r) {
    return for_type_of(r, [r](auto item) -> peer_function * {
        using T = decltype(item);
        if (!r->is_scan) return is_select_if(r) ? select_if<T> : nullptr;
        return r->op == OF_SUM && r->timing == INCLUSIVE ? scan<ScanLoop<T, OF_SUM, INCLUSIVE>> : nullptr;
    });
}

const char *tbb_version(void) { return TBB_VERSION_STRING; }
