/* What lanelab's JSON of results and its JSON of comparisons have in common. */
#ifndef LAB_OWN_H
#define LAB_OWN_H

#include "results/members.h"

/* Refuses a newer format, in place of any error that it has caused. */
void own_check_version(Reading *reading, json_object *head);

void own_read_context(json_object *record, Context *context);

/* A failure or a skip is its name, or an entry with that and a reason. */
const char *own_remark_name(Reading *reading, json_object *item);

/* The warnings, the seconds and the shards. */
void own_read_notes(Reading *reading, json_object *head, Notes *notes);

#endif
