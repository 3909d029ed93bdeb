#ifndef LAB_OF_INSTRUCTIONS_H
#define LAB_OF_INSTRUCTIONS_H

#include "profile/instructions.h"
#include "report/report.h"

/* Adds one table of IR columns for all of `counts`, which holds InstructionCounts, and the JSON's "instructions".
 * `failures` holds a Remark for each benchmark that could not be counted. */
void report_add_instructions(Report *report, const GPtrArray *counts, const GPtrArray *failures);

#endif
