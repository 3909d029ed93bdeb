#include "disassembly/flow.h"

enum { FORWARD, BACKWARD, NO_EDGE = -1 };
enum { FEWEST_LOOP_SAMPLES = 10, MOST_SEEDS = 32, DEEPEST_NEST = 16 };

typedef struct {
    int node, next;
} Edge;

struct Flow {
    int node_count;
    int *first[2]; /* edge, by direction and node */
    GArray *edges;
};

static void add_edge(Flow *flow, int from, int to) {
    Edge pair[] = {{to, flow->first[FORWARD][from]}, {from, flow->first[BACKWARD][to]}};
    flow->first[FORWARD][from] = (int)flow->edges->len;
    flow->first[BACKWARD][to] = (int)flow->edges->len + 1;
    g_array_append_vals(flow->edges, pair, 2);
}

Flow *flow_new(const CodeListing *listing) {
    Flow *flow = g_new(Flow, 1);
    int tables = listing->count;
    *flow =
        (Flow){tables + 1, {g_new(int, tables + 1), g_new(int, tables + 1)}, g_array_new(FALSE, FALSE, sizeof(Edge))};
    for (int node = 0; node <= tables; node++) flow->first[FORWARD][node] = flow->first[BACKWARD][node] = NO_EDGE;
    for (int i = 0; i < listing->count; i++) {
        const Instruction *instruction = &listing->instructions[i];
        if (instruction->target != NO_INSTRUCTION)
            add_edge(flow, i, instruction->target);
        else if (instruction->traits & TRAIT_JUMP && !instruction->callee)
            add_edge(flow, i, tables);
        if (!(instruction->traits & (TRAIT_JUMP | TRAIT_RETURN)) && i + 1 < listing->count) add_edge(flow, i, i + 1);
    }
    for (int i = 1; i < listing->count; i++)
        if (flow->first[BACKWARD][i] == NO_EDGE) add_edge(flow, tables, i);
    return flow;
}

void flow_free(Flow *flow) {
    g_free(flow->first[FORWARD]);
    g_free(flow->first[BACKWARD]);
    g_array_unref(flow->edges);
    g_free(flow);
}

static void push_neighbours(const Flow *flow, int direction, int node, GArray *nodes) {
    for (int edge = flow->first[direction][node]; edge != NO_EDGE; edge = g_array_index(flow->edges, Edge, edge).next)
        g_array_append_val(nodes, g_array_index(flow->edges, Edge, edge).node);
}

void flow_push_successors(const Flow *flow, int node, GArray *nodes) { push_neighbours(flow, FORWARD, node, nodes); }

/* The nodes of `within` that lie one step or more from `seed`. */
static bool *reach(const Flow *flow, int direction, int seed, const bool *within) {
    bool *reached = g_new0(bool, flow->node_count);
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(int));
    push_neighbours(flow, direction, seed, pending);
    for (guint next = 0; next < pending->len; next++) {
        int node = g_array_index(pending, int, next);
        if (reached[node] || !within[node]) continue;
        reached[node] = true;
        push_neighbours(flow, direction, node, pending);
    }
    return reached;
}

static int hottest_untried(const CodeListing *listing, const bool *within, const bool *tried) {
    int hottest = NO_INSTRUCTION;
    guint most = 0;
    for (int i = 0; i < listing->count; i++)
        if (within[i] && !tried[i] && listing->instructions[i].samples > most)
            most = listing->instructions[hottest = i].samples;
    return hottest;
}

/* The largest cycle through one of the hottest instructions of `within` that holds `*samples` or more, or NULL. */
static bool *find_loop(const CodeListing *listing, const Flow *flow, const bool *within, guint *samples) {
    g_autofree bool *tried = g_new0(bool, flow->node_count);
    bool *best = NULL;
    for (int seeds = 0, seed; seeds < MOST_SEEDS && (seed = hottest_untried(listing, within, tried)) >= 0; seeds++) {
        g_autofree bool *after = reach(flow, FORWARD, seed, within), *loop = reach(flow, BACKWARD, seed, after);
        guint held = 0;
        tried[seed] = true;
        for (int i = 0; i < listing->count; i++) {
            tried[i] |= loop[i];
            held += loop[i] ? listing->instructions[i].samples : 0;
        }
        if (held < *samples) continue;
        *samples = held;
        g_free(best);
        best = g_steal_pointer(&loop);
    }
    return best;
}

/* Where the loop is entered. Without that instruction, only its inner loops remain cycles. */
static int header_of(const Flow *flow, const bool *loop) {
    for (int node = 0; node < flow->node_count; node++)
        for (int edge = flow->first[BACKWARD][node]; loop[node] && edge != NO_EDGE;) {
            const Edge *entry = &g_array_index(flow->edges, Edge, edge);
            if (!loop[entry->node]) return node;
            edge = entry->next;
        }
    return 0;
}

void listing_find_hot_loop(CodeListing *listing) {
    g_autoptr(Flow) flow = flow_new(listing);
    g_autofree bool *within = g_new0(bool, flow->node_count);
    for (int node = 0; node < flow->node_count; node++) within[node] = true;
    for (int depth = 0; depth < DEEPEST_NEST; depth++) {
        guint samples = MAX(listing->samples / 2, FEWEST_LOOP_SAMPLES);
        bool *loop = find_loop(listing, flow, within, &samples);
        if (!loop) return;
        for (int i = listing->count - 1; i >= 0; i--) {
            listing->instructions[i].in_hot_loop = loop[i];
            if (loop[i]) listing->loop_start = i;
        }
        loop[header_of(flow, loop)] = false;
        g_free(within);
        within = loop;
    }
}
