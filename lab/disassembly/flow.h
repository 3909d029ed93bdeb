/* Which instruction may follow which. Jumps through tables all pass through one more node, after the last. */
#ifndef LAB_FLOW_H
#define LAB_FLOW_H

#include "disassembly/listing.h"

typedef struct Flow Flow;

Flow *flow_new(const CodeListing *listing);
void flow_free(Flow *flow);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Flow, flow_free)

/* Appends ints. */
void flow_push_successors(const Flow *flow, int node, GArray *nodes);

/* Marks the innermost loop that holds most of the listing's samples, if there is one. */
void listing_find_hot_loop(CodeListing *listing);

#endif
