/* Prints the series that a history gives `detect` and `site`, for the tests of the commands that fill it. */
#include "base/signals.h"
#include "history/history.h"
#include "results/records.h"

#include <stdio.h>

static void add_series(json_object *list, const Series *series) {
    json_object *record = list_add_named(list, series->name), *points = record_object(record, "points");
    record_text(record, "metric", series->metric);
    record_text(record, "unit", series->unit);
    record_text(record, "better", direction_name(series->direction));
    record_text(record, "machine", series->track->machine);
    record_text(record, "configuration", series->track->configuration);
    record_text(record, "branch", series->track->branch);
    for (guint i = 0; i < series->points->len; i++)
        json_object_object_add(points, series_commit(series, i)->hash,
                               json_object_new_double(g_array_index(series->points, Point, i).value));
}

int main(int argc, char **argv) {
    signals_catch();
    g_autoptr(GError) error = NULL;
    g_autoptr(Settings) settings = settings_load(&error);
    g_autoptr(History) history =
        settings ? history_open(argc > 1 ? argv[1] : NULL, settings, HISTORY_EXISTING, &error) : NULL;
    g_autoptr(Timeline) timeline = history ? history_load(history, NULL, &error) : NULL;
    if (!timeline) {
        fprintf(stderr, "%s\n", error->message);
        return 2;
    }
    json_object *list = json_object_new_array();
    for (guint t = 0; t < timeline->tracks->len; t++) {
        const Track *track = timeline->tracks->pdata[t];
        for (guint s = 0; s < track->series->len; s++) add_series(list, track->series->pdata[s]);
    }
    puts(json_object_to_json_string(list));
    json_object_put(list);
    return 0;
}
