/* The members that the JSON of findings and the dashboard's data share. */
#ifndef LAB_FINDING_RECORDS_H
#define LAB_FINDING_RECORDS_H

#include "results/finding.h"
#include "results/records.h"

void record_track(json_object *record, const Track *track);
void record_checks(json_object *record, const Finding *finding, const StepOptions *options);

#endif
