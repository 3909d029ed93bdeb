#ifndef LAB_OF_MISCOMPILE_H
#define LAB_OF_MISCOMPILE_H

#include "fuzz/reduce/case.h"
#include "report/report.h"

/* One line, such as "clang 14.0.6 -O2: wrong code for cmpeq, ternarylogic". */
char *miscompile_title(const Miscompile *miscompile);

/* One finding in full: its commands and outputs, its source, the culprit and both listings. */
Report *report_miscompile(const Miscompile *miscompile, const CaseFiles *files);

#endif
