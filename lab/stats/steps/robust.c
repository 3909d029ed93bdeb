/* The default rule: propose too many edges, and take away the weakest that fails until all that are left pass. What a
 * lost edge explained becomes noise, which the edges around it must then stand out from. */
#include "stats/steps/rules.h"
#include "stats/steps/weigh.h"

#include <math.h>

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
    int length = stretch->end - stretch->begin;
    stretch->head = level_of(trace->y + stretch->begin, MIN(length, REACH));
    stretch->tail = length > REACH ? level_of(trace->y + stretch->end - REACH, REACH) : stretch->head;
}

static int weaker_first(const void *left, const void *right, void *data G_GNUC_UNUSED) {
    const Candidate *a = left, *b = right;
    int order = (a->evidence.strength > b->evidence.strength) - (a->evidence.strength < b->evidence.strength);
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

/* Each step's levels reach to its neighbours. */
static void finish(const Trace *trace, GArray *steps) {
    for (guint i = 0; i < steps->len; i++) {
        Step *step = &g_array_index(steps, Step, i);
        step->begin = i > 0 ? step[-1].index : 0;
        step->end = i + 1 < steps->len ? step[1].index : (guint)trace->count;
        if (step->evidence.drift) continue;
        int left = MIN(REACH, step->index - step->begin), right = MIN(REACH, step->end - step->index);
        step->before = level_of(trace->values + step->index - left, left);
        step->after = level_of(trace->values + step->index, right);
        edge_describe(trace, step);
    }
}

void robust_find(const Trace *trace, double least_change, GArray *steps) {
    g_autoptr(GArray) edges = propose_edges(trace);
    g_autofree Candidate *candidates = g_new0(Candidate, edges->len);
    for (guint i = 0; i < edges->len; i++) {
        Stretch *stretch = &candidates[i].stretch;
        stretch->begin = g_array_index(edges, int, i);
        stretch->previous = i > 0 ? &candidates[i - 1].stretch : NULL;
        stretch->next = i + 1 < edges->len ? &candidates[i + 1].stretch : NULL;
        stretch->end = stretch->next ? g_array_index(edges, int, i + 1) : trace->count;
        set_levels(trace, stretch);
    }
    eliminate(trace, least_change, &candidates->stretch);
    for (const Stretch *stretch = &candidates->stretch; stretch; stretch = stretch->next) {
        Step step = {.index = stretch->begin, .evidence = ((const Candidate *)stretch)->evidence};
        if (stretch->previous) g_array_append_val(steps, step);
        if (drift_find(trace, stretch->begin, stretch->end, least_change, &step)) g_array_append_val(steps, step);
    }
    finish(trace, steps);
}
