#ifndef LAB_OF_MISCOMPILE_H
#define LAB_OF_MISCOMPILE_H

#include "fuzz/reduce/saved.h"
#include "report/report.h"

/* "gcc" and "12.2.0", whatever the program is called here. One that is neither gcc nor clang has no release. */
typedef struct {
    char *family, *release;
} CompilerName;

CompilerName compiler_name(const MiscompileSide *side);
void compiler_name_clear(CompilerName *name);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(CompilerName, compiler_name_clear)

/* One line, such as "clang 14.0.6 -O2: wrong code for cmpeq, ternarylogic". */
char *miscompile_title(const Miscompile *miscompile);

/* One finding in full: its commands and outputs, its source, the culprit and both listings. */
Report *report_miscompile(const Miscompile *miscompile, const CaseFiles *files);

/* The same after `lanelab reduce`, or else that the case no longer fails. */
Report *report_retrial(const Retrial *retrial, const SavedRequest *request);

#endif
