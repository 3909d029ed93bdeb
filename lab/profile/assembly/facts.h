/* What changed in a function, in plain words. */
#ifndef LAB_ASSEMBLY_FACTS_H
#define LAB_ASSEMBLY_FACTS_H

#include "disassembly/listing.h"

/* Each appends sentences. These compare the hot loops when both listings have one, and else the whole functions. */
void facts_of_change(const CodeListing *before, const CodeListing *after, GPtrArray *facts);

typedef enum { WORK_UNKNOWN, WORK_NO_MORE, WORK_MORE } Work;

/* For listings with the same instructions. `work` says whether the slower side ran more instructions. */
void facts_of_placement(const CodeListing *before, const CodeListing *after, Work work, GPtrArray *facts);

#endif
