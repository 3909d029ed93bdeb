/* `record --range`: measures past commits, and records each as soon as it is done. */
#ifndef LAB_RECORD_RANGE_H
#define LAB_RECORD_RANGE_H

#include "cli/measuring.h"
#include "history/recorder.h"

typedef struct {
    char *range;
    bool is_one_commit; /* `range` is then a revision, and its start is that one's parent */
    gboolean paired;
    gboolean counts_instructions;
    const char *baseline; /* NULL for the range's start */
    Measuring *measuring;

    /* Set by range_check. */
    GPtrArray *commits; /* interned hashes, oldest first */
} RangeRequest;

/* Finds the commits, and any mistake, before there is a history. Call it after measuring_plan. */
bool range_check(RangeRequest *request, GError **error);

/* A commit that cannot be built or measured is a warning. It fails only if that is true of all. */
bool range_record(const RangeRequest *request, Recorder *recorder, History *history, GError **error);

#endif
