/* One benchmark of one track, with all its metrics: the unit of the watcher's work. */
#ifndef LAB_WATCHED_H
#define LAB_WATCHED_H

#include "results/finding.h"

typedef struct {
    const Track *track;
    const char *name;
    const Series *const *series;
    guint series_count;
    GPtrArray *findings; /* Finding, its own */
    double *busy;        /* for each commit, how far load slowed the median benchmark; counted, and may be NULL */
} Watched;

/* An array of Watched with no findings yet, track by track. */
GArray *watched_list(const Timeline *timeline);

/* The index after the last benchmark of the track that starts at `start`. */
guint watched_end_of_track(const GArray *list, guint start);

/* Finds its steps, oldest first. A metric that only repeats a time's step becomes an echo of that finding. */
void watched_detect(Watched *watched, const StepOptions *options);

/* These give NULL if there is none. */
const Series *watched_series(const Watched *watched, const char *metric);
const Series *watched_speed(const Watched *watched);

/* Whether it is a time or a rate, which a faster machine would change. A table's bare numbers are taken for such. */
bool series_is_speed(const Series *series);

/* Adds its family to a set of strings to be freed, and says whether that was new. */
bool families_add(GHashTable *families, const Series *series);

/* The log of a ratio of such a series, with the sign that a time would have. */
double series_slowdown(const Series *series, double ratio);
double finding_slowdown(const Finding *finding);

/* The medians of a few points up to position `base`, and from `first` on. False if a side has none. */
bool series_levels_around(const Series *series, guint base, guint first, double levels[2]);

/* The position of its likeliest commit. */
guint finding_position(const Finding *finding);

/* Whether it is of this metric, or stands for it. */
bool finding_speaks_for(const Finding *finding, const char *metric);

/* The points between the step's range and [earliest, latest]. */
guint step_distance(const Step *step, guint earliest, guint latest);

/* Whether noise alone could have put the step this far from its true place. */
bool step_could_stray(const Step *step, guint distance);

#endif
