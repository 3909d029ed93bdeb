#include "report/site/details.h"

#include "report/finding_records.h"
#include "report/repro.h"
#include "report/site/packing.h"
#include "results/records.h"

#include <math.h>

/* Most findings have none of these. */
static void record_relations(json_object *record, const Finding *finding) {
    if (finding->recovery) record_text(record, "recovery", finding->recovery->id);
    if (finding->undoes) record_text(record, "undoes", finding->undoes->id);
    if (finding->shift) {
        json_object *shift = record_object(record, "shift");
        record_figure(shift, "moved", finding->shift->moved);
        record_figure(shift, "measured", finding->shift->measured);
        record_text(shift, "evidence", finding->shift->evidence);
    }
    if (finding->echoes) record_texts(record, "echoes", finding->echoes);
    if (isfinite(finding->instructions[0]) && isfinite(finding->instructions[1])) {
        json_object *counts = record_list(record, "instructions");
        for (int i = 0; i < 2; i++) json_object_array_add(counts, json_figure(finding->instructions[i]));
    }
}

static json_object *step_details(const Finding *finding, const StepOptions *options) {
    json_object *record = json_object_new_object();
    g_autofree char *command = finding_command(finding), *bisect = finding_bisect_command(finding);
    record_text(record, "id", finding->id);
    record_figure(record, "begin", finding->step.begin);
    record_figure(record, "index", finding->step.index);
    record_figure(record, "end", finding->step.end);
    record_figure(record, "noise", finding->step.noise);
    record_flag(record, "sharp", finding->step.sharp);
    record_text(record, "command", command);
    record_text(record, "bisect", bisect);
    record_checks(record, finding, options);
    record_relations(record, finding);
    return record;
}

json_object *series_details(const Series *series, const GSList *own, const StepOptions *options, Links *links) {
    json_object *record = json_object_new_object(), *steps = record_list(record, "steps");
    g_autofree char *source = link_to_source(links, series);
    record_text(record, "source", source);
    record_points(record, series);
    for (; own; own = own->next) json_object_array_add(steps, step_details(own->data, options));
    return record;
}
