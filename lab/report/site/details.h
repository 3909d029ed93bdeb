/* What a dashboard loads only when it draws a series: its points, and the reasons for its findings. */
#ifndef LAB_SITE_DETAILS_H
#define LAB_SITE_DETAILS_H

#include "report/links.h"
#include "results/finding.h"

#include <json.h>

/* `own` lists the series' findings. */
json_object *series_details(const Series *series, const GSList *own, const StepOptions *options, Links *links);

#endif
