/* Finds the steps of a history, and keeps their identities and marks in it. */
#ifndef LAB_WATCH_H
#define LAB_WATCH_H

#include "history/history.h"
#include "results/finding.h"

#include <json.h>

/* A database that cannot be written gives the same findings, and remembers none of the new ones. */
Findings *watch_history(History *history, const Selection *selection, const StepOptions *options, GError **error);

/* Takes over a timeline of bare numbers. Its findings have no ids, and come series by series. */
Findings *watch_timeline(Timeline *timeline, const StepOptions *options, GError **error);

/* Marks all of an array of Finding, or none. A NULL `note` keeps the last one. */
bool watch_mark_all(History *history, const GPtrArray *findings, Status status, const char *note, GError **error);

/* The identities and marks, as an array of flat objects in order of "id". An object changes only with its finding. */
json_object *watch_export(History *history, GError **error);

/* Merges such an array in: any order and any repeats give the same result. */
bool watch_import(History *history, json_object *records, GError **error);

#endif
