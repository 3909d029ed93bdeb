/* What step 2 leaves for one target, in a folder of that name. To step 3, all of it is a stranger's. */
#ifndef LAB_BOT_RESULT_H
#define LAB_BOT_RESULT_H

#include "forge/client.h"
#include "profile/profiler.h"

typedef enum {
    ENDING_MEASURED,
    ENDING_FAILED,    /* to build, or to give a comparison */
    ENDING_STOPPED,   /* at a limit */
    ENDING_NOT_BEGUN, /* there was no sandbox, or no sources */
    ENDING_MISSING,   /* these two are never saved */
    ENDING_UNREADABLE,
    ENDING_COUNT
} Ending;

typedef struct {
    Ending ending;
    char *detail;           /* why it was not measured, or why its profiles cannot be shown; or NULL */
    Comparison *comparison; /* if it was measured */
    Profiling *profiling;   /* or NULL */
} TargetResult;

#define RESULT_COMPARISON_FILE "ab.json"

TargetResult *target_result_new(Ending ending, const char *detail);

/* From what `ab` printed. */
TargetResult *target_result_parse(const GString *json);

/* Whatever the folder holds or lacks, this gives a result that says so. */
TargetResult *target_result_load(const char *folder);

/* The ending and its detail. */
bool target_result_save(const TargetResult *result, const char *folder, GError **error);

void target_result_free(TargetResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(TargetResult, target_result_free)

#endif
