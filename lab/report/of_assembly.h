#ifndef LAB_OF_ASSEMBLY_H
#define LAB_OF_ASSEMBLY_H

#include "profile/assembly/assembly.h"
#include "report/report.h"

/* Adds the listings or their diffs as blocks, and as the member "assembly" of `record`, the benchmark's JSON. */
void report_add_assembly(Report *report, const Assembly *assembly, json_object *record);

#endif
