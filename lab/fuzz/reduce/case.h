/* A finding's files: NAME.c, a stand-alone program under a header that tells its story, and beside it the assembly of
   each side, NAME.good.s and NAME.bad.s. */
#ifndef LAB_FUZZ_CASE_H
#define LAB_FUZZ_CASE_H

#include "fuzz/build.h"
#include "results/miscompile.h"

/* Writes `miscompile->file` and its listings. First it sets the sides' versions and the culprit, which takes a second
   or two, so call it for a new cause only. After an interruption it still writes the case, without those. */
bool fuzz_case_save(Miscompile *miscompile, const FuzzTest *test, const FuzzWorkshop *workshop, GError **error);

typedef struct {
    char *text;                       /* the whole file */
    char *good_listing, *bad_listing; /* or NULL */
} CaseFiles;

/* The two halves of fuzz_case_save(). */
CaseFiles *fuzz_case_make(Miscompile *miscompile, const FuzzTest *test, const FuzzWorkshop *workshop);
bool case_files_write(const CaseFiles *files, const char *path, GError **error);

CaseFiles *case_files_read(const char *path, GError **error);
void case_files_free(CaseFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaseFiles, case_files_free)

#endif
