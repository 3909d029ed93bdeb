/* Two listings, instruction against instruction. */
#ifndef LAB_ASSEMBLY_DIFF_H
#define LAB_ASSEMBLY_DIFF_H

#include "disassembly/listing.h"

/* In rising order of difference. */
typedef enum { ROW_SAME, ROW_RENAMED, ROW_REMOVED, ROW_ADDED, ROW_KIND_COUNT } RowKind;

typedef struct {
    RowKind kind;
    int index[2]; /* in each listing, or NO_INSTRUCTION */
} DiffRow;

/* DiffRow, for every instruction of both. Their labels are numbered afresh, so that like targets have like labels. */
GArray *listings_diff(CodeListing *before, CodeListing *after);

#endif
