/* A finding's files: NAME.c, a stand-alone program under a header that tells its story, and beside it the assembly of
   each side, NAME.good.asm and NAME.bad.asm. */
#ifndef LAB_FUZZ_CASE_H
#define LAB_FUZZ_CASE_H

#include "fuzz/reduce/reduce.h"

typedef struct {
    char *text;                       /* the whole file */
    char *good_listing, *bad_listing; /* or NULL */
} CaseFiles;

/* `miscompile` is the reduction's, or was. */
CaseFiles *fuzz_case_make(const Reduction *reduction, const Miscompile *miscompile);
bool case_files_write(const CaseFiles *files, const char *path, GError **error);

CaseFiles *case_files_read(const char *path, GError **error);
void case_files_free(CaseFiles *files);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(CaseFiles, case_files_free)

#endif
