/* A series' points in two or three bytes each. page/data.js unpacks them. */
#ifndef LAB_SITE_PACKING_H
#define LAB_SITE_PACKING_H

#include "results/series.h"

#include <json.h>

/* Adds "values", whole numbers to multiply by ten to the "exponent", and "runs", where each stretch of positions
 * without a gap begins and ends. */
void record_points(json_object *record, const Series *series);

#endif
