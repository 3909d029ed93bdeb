/* The default rule: propose too many edges, and take away the weakest that fails until all that are left pass. What a
 * lost edge explained becomes noise, which the edges around it must then stand out from. */
#include "base/order.h"
#include "stats/steps/rules.h"
#include "stats/steps/weigh.h"

enum { MOST_PASSES = 8 };

/* A stretch, and what is known of the edge at its beginning. */
typedef struct {
    Stretch stretch;
    StepEvidence evidence;
    GSequenceIter *failure; /* its place in the queue */
} Candidate;

typedef struct {
    const Trace *trace;
    double least_change;
    GSequence *failures; /* Candidate, weakest first */
} Search;

static void set_levels(const Trace *trace, Stretch *stretch) {
    int length = stretch_length(stretch);
    stretch->head = level_of(trace->y + stretch->begin, MIN(length, REACH));
    stretch->tail = length > REACH ? level_of(trace->y + stretch->end - REACH, REACH) : stretch->head;
}

static int weaker_first(const void *left, const void *right, void *data G_GNUC_UNUSED) {
    const Candidate *a = left, *b = right;
    int order = ORDER(a->evidence.strength, b->evidence.strength);
    return order ? order : a->stretch.begin - b->stretch.begin;
}

static void judge(Search *search, Stretch *stretch) {
    if (!stretch || !stretch->previous) return;
    Candidate *candidate = (Candidate *)stretch;
    g_clear_pointer(&candidate->failure, g_sequence_remove);
    if (!weigh_edge(search->trace, stretch, search->least_change, &candidate->evidence))
        candidate->failure = g_sequence_insert_sorted(search->failures, candidate, weaker_first, NULL);
}

static void relocate(const Trace *trace, Stretch *after) {
    if (!after || !after->previous) return;
    Stretch *before = after->previous;
    if (before->tail == after->head) return;
    int first = MAX(before->begin + 1, after->begin - REACH / 2), last = MIN(after->end - 1, after->begin + REACH / 2);
    int index = edge_locate(trace, first, last, before->tail, after->head);
    if (index == after->begin) return;
    before->end = after->begin = index;
    set_levels(trace, before);
    set_levels(trace, after);
}

static void remove_weakest(Search *search) {
    Candidate *weakest = g_sequence_get(g_sequence_get_begin_iter(search->failures));
    g_clear_pointer(&weakest->failure, g_sequence_remove);
    Stretch *joined = weakest->stretch.previous;
    joined->end = weakest->stretch.end;
    joined->next = weakest->stretch.next;
    if (joined->next) joined->next->previous = joined;
    set_levels(search->trace, joined);
    relocate(search->trace, joined);
    relocate(search->trace, joined->next);
    judge(search, joined);
    judge(search, joined->next);
}

static void eliminate(const Trace *trace, double least_change, Stretch *first) {
    Search search = {trace, least_change, g_sequence_new(NULL)};
    for (int pass = 0; pass < MOST_PASSES; pass++) {
        if (pass > 0)
            for (Stretch *stretch = first; stretch; stretch = stretch->next) relocate(trace, stretch);
        for (Stretch *stretch = first; stretch; stretch = stretch->next) judge(&search, stretch);
        if (pass > 0 && g_sequence_is_empty(search.failures)) break;
        while (!g_sequence_is_empty(search.failures)) remove_weakest(&search);
    }
    g_sequence_free(search.failures);
}

static Step step_at(const Trace *trace, const Stretch *after) {
    int left = MIN(REACH, stretch_length(after->previous)), right = MIN(REACH, stretch_length(after));
    Step step = {.index = after->begin,
                 .begin = after->previous->begin,
                 .end = after->end,
                 .before = level_of(trace->values + after->begin - left, left),
                 .after = level_of(trace->values + after->begin, right),
                 .evidence = ((const Candidate *)after)->evidence};
    edge_describe(trace, &step);
    return step;
}

static int earlier_first(const void *left, const void *right) {
    guint a = ((const Step *)left)->index, b = ((const Step *)right)->index;
    return ORDER(a, b);
}

/* Puts the drifts in their places, so that each step's levels reach to its neighbours. */
static void arrange(const Trace *trace, GArray *steps) {
    g_array_sort(steps, earlier_first);
    for (guint i = steps->len; i-- > 1;)
        if (g_array_index(steps, Step, i).index == g_array_index(steps, Step, i - 1).index)
            g_array_remove_index(steps, i);
    for (guint i = 0; i < steps->len; i++) {
        Step *step = &g_array_index(steps, Step, i);
        step->begin = i > 0 ? step[-1].index : 0;
        step->end = i + 1 < steps->len ? step[1].index : (guint)trace->count;
        step->earliest = MAX(step->earliest, step->begin + 1);
        step->latest = MIN(step->latest, step->end - 1);
    }
}

void robust_find(const Trace *trace, double least_change, GArray *steps) {
    g_autoptr(GArray) edges = propose_edges(trace);
    g_autofree Candidate *candidates = g_new0(Candidate, edges->len);
    for (guint i = 0; i < edges->len; i++) {
        Stretch *stretch = &candidates[i].stretch;
        stretch->begin = g_array_index(edges, int, edges->len - 1 - i);
        stretch->previous = i > 0 ? &candidates[i - 1].stretch : NULL;
        stretch->next = i + 1 < edges->len ? &candidates[i + 1].stretch : NULL;
        stretch->end = stretch->next ? g_array_index(edges, int, edges->len - 2 - i) : trace->count;
        set_levels(trace, stretch);
    }
    eliminate(trace, least_change, &candidates->stretch);
    for (const Stretch *stretch = &candidates->stretch; stretch; stretch = stretch->next) {
        if (stretch->previous) {
            Step step = step_at(trace, stretch);
            g_array_append_val(steps, step);
        }
        drifts_find(trace, stretch->begin, stretch->end, least_change, steps);
    }
    arrange(trace, steps);
}
