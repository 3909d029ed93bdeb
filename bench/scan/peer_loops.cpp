// Scalar loops with no branch on the data.
#include "scan_loop.h"

namespace {

template <class Loop>
size_t scan(const call *c) {
    Loop::template run<true>(c, 0, c->n, Loop::identity());
    return c->n;
}

template <class T, select_inputs Inputs, select_outputs Outputs>
size_t select_items(const call *c) {
    const T *x = static_cast<const T *>(c->x), value = Inputs == TAKES_TESTED ? value_of<T>(c) : T();
    const u8 *flags = c->flags;
    T *dst = static_cast<T *>(c->dst), *rejected = static_cast<T *>(c->second);
    u64 *indices = static_cast<u64 *>(c->dst);
    size_t kept = 0;
    for (size_t i = 0, n = c->n; i < n; i++) {
        const bool chosen = Inputs == TAKES_TESTED ? x[i] < value : flags[i] != 0;
        if (Outputs == GIVES_TWO_SIDES) rejected[i - kept] = x[i];
        if (Outputs == GIVES_INDICES)
            indices[kept] = i;
        else
            dst[kept] = x[i];
        kept += chosen;
    }
    return kept;
}

template <class T, bool Counts>
size_t find_runs(const call *c) {
    const T *x = static_cast<const T *>(c->x);
    T *dst = static_cast<T *>(c->dst), previous = dst[0] = x[0];
    u64 *ends = static_cast<u64 *>(c->second);
    size_t kept = 1;
    for (size_t i = 1, n = c->n; i < n; i++) {
        const T item = x[i];
        dst[kept] = item;
        if (Counts) ends[kept - 1] = i;
        kept += item != previous;
        previous = item;
    }
    if (Counts) ends[kept - 1] = c->n;
    for (size_t run = kept - 1; Counts && run > 0; run--) ends[run] -= ends[run - 1];
    return kept;
}

template <class T, select_inputs Inputs>
peer_function *selection_giving(select_outputs outputs) {
    if (outputs == GIVES_INDICES) return select_items<T, Inputs, GIVES_INDICES>;
    return outputs == GIVES_VALUES ? select_items<T, Inputs, GIVES_VALUES> : select_items<T, Inputs, GIVES_TWO_SIDES>;
}

} // namespace

peer_function *find_loop(const routine *r) {
    if (r->type.width == 16) return selection_giving<unsigned __int128, TAKES_FLAGGED>(r->outputs);
    return for_type_of(r, [r](auto item) -> peer_function * {
        using T = decltype(item);
        if (r->is_scan) return for_scan_of<T>(r, [](auto loop) -> peer_function * { return scan<decltype(loop)>; });
        if (r->inputs == TAKES_ITEMS) return r->outputs == GIVES_RUNS ? find_runs<T, true> : find_runs<T, false>;
        return flag_width(r) ? selection_giving<T, TAKES_FLAGGED>(r->outputs)
                             : selection_giving<T, TAKES_TESTED>(r->outputs);
    });
}
