/* Results over time. Every text is from result_intern, and is NULL when it is not known. */
#ifndef LAB_SERIES_H
#define LAB_SERIES_H

#include "results/results.h"

typedef struct {
    const char *hash, *subject;
    gint64 date; /* seconds since 1970; in a table of bare numbers, which has no hashes, the index */
} Commit;

/* The runs that can be compared with each other: those of one machine, configuration and branch. */
typedef struct {
    const char *machine, *configuration, *branch; /* never NULL */
    bool paired;                                  /* holds chained `ab` ratios, in the unit of the first baseline */
    const char *system, *architecture;
    Context context;    /* of the latest run */
    GArray *commits;    /* Commit, oldest first */
    GPtrArray *hosts;   /* for each commit, what tells its host from another, where results name no model of CPU */
    GPtrArray *series;  /* Series, by name and then metric */
    const char *origin; /* its machine, less what sets it apart from a namesake */
} Track;

typedef struct {
    double value;   /* finite; the median of the commit's runs */
    guint position; /* in the track's commits */
} Point;

/* One metric of one benchmark. A commit that did not measure it has no point. */
typedef struct {
    const Track *track;
    const char *name, *family, *metric, *unit; /* never NULL */
    Direction direction;
    GArray *points; /* Point, oldest first */
} Series;

typedef struct {
    const char *repository; /* its web address, for links */
    GPtrArray *tracks;      /* Track */
} Timeline;

Timeline *timeline_new(void);
void timeline_free(Timeline *timeline);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Timeline, timeline_free)

Track *timeline_add_track(Timeline *timeline, const char *machine, const char *configuration, const char *branch);

/* The new series has no points, is its own family, and is better lower. */
Series *track_add_series(Track *track, const char *name, const char *metric, const char *unit);

/* Leaves one point for each position, in an array that is in their order. */
void points_take_medians(GArray *points);

const Commit *track_last_commit(const Track *track);
gint64 timeline_latest_date(const Timeline *timeline);

/* The commit of a series' point. */
const Commit *series_commit(const Series *series, guint index);

#endif
