/* Judging and reducing a case from a file. Only its tree is built, so no text of the file reaches a compiler. */
#ifndef LAB_FUZZ_SAVED_H
#define LAB_FUZZ_SAVED_H

#include "fuzz/reduce/case.h"
#include "fuzz/reduce/reduce.h"

typedef struct {
    const char *path, *out;
    char *const *compilers; /* as typed after --cc; NULL for the header's */
    const char *runner;     /* as typed; NULL for the header's */
    bool trusts_header;     /* to name any command */
    double seconds, timeout;
    Progress *progress;
} SavedRequest;

typedef struct {
    CaseFiles *files;
    Miscompile *miscompile;      /* saved at `out`; NULL if the case does not fail */
    GPtrArray *builds, *outputs; /* what each build, by name, did with the case as it was given */
} Retrial;

Retrial *saved_case_reduce(const SavedRequest *request, GError **error);
void retrial_free(Retrial *retrial);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Retrial, retrial_free)

#endif
