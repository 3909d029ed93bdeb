/* Turns the database's runs of many series into series of many commits. */
#include "base/signals.h"
#include "history/ancestry.h"
#include "history/chain.h"
#include "history/inventory.h"
#include "history/sql.h"
#include "measure/plan.h"

#include <harness/filter.h>
#include <string.h>

/* Series are read this many at a time, so that the ends of their arrays stay in the processor's cache. */
enum { SERIES_AT_ONCE = 1024 };

/* A row of the table of series. Rows that differ only in family or direction are one series. */
typedef struct {
    Measurement about;
    guint series; /* from 1, by name, metric and unit; 0 if it is not selected */
} Kind;

/* One series of the track that is being read. */
typedef struct {
    GArray *readings;   /* Point, or Link in a paired track; NULL until there is one */
    const Kind *kind;   /* in its latest run */
    gint64 first, last; /* when its runs were recorded */
    bool is_mixed;      /* of several kinds, so its readings may be out of order */
} Pile;

typedef struct {
    History *history;
    const Inventory *inventory;
    GArray *kinds; /* Kind, by id */
    guint series_count;
    gint64 lowest_id, highest_id; /* of the selected kinds */
} Loader;

static bool is_selected(const Selection *selection, const Measurement *about) {
    return (!selection->metric || glob_takes(selection->metric, about->metric)) &&
           filters_take(selection->names, about->name);
}

static void read_kinds(Loader *loader, const Selection *selection) {
    g_autoptr(Query) query = sql_query(
        loader->history, "SELECT id, name, metric, unit, family, better FROM series ORDER BY name, metric, unit", NULL);
    for (Measurement last = {0}; sql_next(loader->history, query);) {
        guint id = (guint)sqlite3_column_int(query, 0);
        Measurement about = {sql_text(query, 1),
                             sql_text(query, 2),
                             sql_text(query, 3),
                             sql_text(query, 4),
                             direction_labelled(sql_text(query, 5)),
                             {0}};
        if (selection && !is_selected(selection, &about)) continue;
        loader->series_count += about.name != last.name || about.metric != last.metric || about.unit != last.unit;
        last = about;
        g_array_set_size(loader->kinds, MAX(loader->kinds->len, id + 1));
        g_array_index(loader->kinds, Kind, id) = (Kind){about, loader->series_count};
        loader->lowest_id = MIN(loader->lowest_id, id);
        loader->highest_id = MAX(loader->highest_id, id);
    }
}

static guint index_of(const Loader *loader, const char *hash) { return inventory_position(loader->inventory, hash); }

static int compare_runs(gconstpointer a, gconstpointer b, gpointer loader) {
    return (int)index_of(loader, (*(Run *const *)a)->labels[LABEL_COMMIT]) -
           (int)index_of(loader, (*(Run *const *)b)->labels[LABEL_COMMIT]);
}

/* Gives the track its commits. The result has a position for each of the history's commits that is among them. */
static guint *place_commits(const Loader *loader, const GPtrArray *runs, Track *track) {
    guint *positions = g_new0(guint, loader->inventory->commits->len + 1);
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = runs->pdata[i];
        positions[index_of(loader, run->labels[LABEL_COMMIT])] = true;
        if (track->paired) positions[index_of(loader, run->labels[LABEL_BASELINE])] = true;
    }
    for (guint i = 0; i < loader->inventory->commits->len; i++) {
        if (!positions[i]) continue;
        positions[i] = track->commits->len;
        g_array_append_val(track->commits, g_array_index(loader->inventory->commits, Commit, i));
    }
    g_ptr_array_set_size(track->hosts, (gint)track->commits->len);
    for (guint i = 0; i < runs->len; i++) {
        const char *const *labels = ((const Run *)runs->pdata[i])->labels;
        track->hosts->pdata[positions[index_of(loader, labels[LABEL_COMMIT])]] = (char *)labels[LABEL_HOST];
    }
    return positions;
}

static void read_run(const Loader *loader, Query *query, const Run *run, gint64 first_id, const guint *positions,
                     Pile *piles) {
    bool paired = run_is_paired(run);
    guint position = positions[index_of(loader, run->labels[LABEL_COMMIT])];
    guint baseline = positions[index_of(loader, run->labels[LABEL_BASELINE])];
    sql_bind(loader->history, query, "iii", run->id, first_id, MIN(first_id + SERIES_AT_ONCE - 1, loader->highest_id));
    while (sql_next(loader->history, query)) {
        const Kind *kind = &g_array_index(loader->kinds, Kind, sqlite3_column_int(query, 0));
        if (!kind->series) continue;
        Pile *pile = &piles[kind->series - 1];
        if (!pile->readings)
            *pile =
                (Pile){g_array_new(FALSE, FALSE, paired ? sizeof(Link) : sizeof(Point)), kind, G_MAXINT64, 0, false};
        pile->is_mixed |= pile->kind != kind;
        pile->first = MIN(pile->first, run->recorded);
        if (run->recorded >= pile->last) {
            pile->last = run->recorded;
            pile->kind = kind;
        }
        double value = sqlite3_column_double(query, 1);
        if (paired)
            g_array_append_vals(
                pile->readings,
                &(Link){baseline, position, sqlite3_column_double(query, 2), value, sql_figure(query, 3)}, 1);
        else
            g_array_append_vals(pile->readings, &(Point){value, position}, 1);
    }
}

static bool is_namesake(const Pile *a, const Pile *b) {
    return a->kind->about.name == b->kind->about.name && a->kind->about.metric == b->kind->about.metric;
}

/* Whether the same metric was recorded earlier in another unit. */
static bool changed_unit(const Pile *piles, guint count, guint index) {
    for (guint i = index; i > 0 && is_namesake(&piles[i - 1], &piles[index]); i--)
        if (piles[i - 1].first <= piles[index].first) return true;
    for (guint i = index + 1; i < count && is_namesake(&piles[i], &piles[index]); i++)
        if (piles[i].first < piles[index].first) return true;
    return false;
}

static int compare_points(gconstpointer a, gconstpointer b) {
    return (int)((const Point *)a)->position - (int)((const Point *)b)->position;
}

static void add_series(Track *track, const Pile *pile, bool names_unit) {
    const Measurement *about = &pile->kind->about;
    g_autofree char *metric =
        names_unit ? g_strdup_printf("%s (%s)", about->metric, *about->unit ? about->unit : "no unit") : NULL;
    Series *series = track_add_series(track, about->name, metric ?: about->metric, about->unit);
    series->family = about->family;
    series->direction = about->direction;
    if (track->paired) {
        chain_links(pile->readings, series->points);
    } else {
        if (pile->is_mixed) g_array_sort(pile->readings, compare_points);
        g_array_unref(series->points);
        points_take_medians(series->points = g_array_ref(pile->readings));
    }
    g_array_unref(pile->readings);
}

static void load_track(Loader *loader, const RunGroup *group, Timeline *timeline) {
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    for (guint i = 0; i < group->runs->len; i++)
        if (!((Run *)group->runs->pdata[i])->excluded) g_ptr_array_add(runs, group->runs->pdata[i]);
    if (runs->len == 0) return;
    g_ptr_array_sort_with_data(runs, compare_runs, loader);
    const Run *latest = runs->pdata[runs->len - 1];
    Track *track =
        timeline_add_track(timeline, group->machine, group->labels[LABEL_CONFIGURATION], group->labels[LABEL_BRANCH]);
    track->origin = group->labels[LABEL_MACHINE];
    track->paired = run_is_paired(latest);
    track->system = group->labels[LABEL_SYSTEM];
    track->architecture = group->labels[LABEL_ARCHITECTURE];
    track->context = run_context(latest);

    g_autofree guint *positions = place_commits(loader, runs, track);
    g_autofree Pile *piles = g_new0(Pile, loader->series_count + 1);
    g_autofree char *sql =
        g_strdup_printf("SELECT series, value%s FROM points WHERE run = ? AND series BETWEEN ? AND ?",
                        track->paired ? ", base, ratio" : "");
    g_autoptr(Query) query = sql_query(loader->history, sql, NULL);
    GError **failure = &loader->history->failure;
    for (gint64 id = loader->lowest_id; id <= loader->highest_id && !*failure && signals_carry_on(failure);
         id += SERIES_AT_ONCE)
        for (guint i = 0; i < runs->len; i++) read_run(loader, query, runs->pdata[i], id, positions, piles);

    guint count = 0;
    for (guint i = 0; i < loader->series_count; i++)
        if (piles[i].readings) piles[count++] = piles[i];
    for (guint i = 0; i < count; i++) add_series(track, &piles[i], changed_unit(piles, count, i));
    if (count == 0) g_ptr_array_remove(timeline->tracks, track);
}

Timeline *history_load(History *history, const Selection *selection, GError **error) {
    ancestry_catch_up(history);
    sql_begin(history, SQL_READ);
    g_autoptr(Inventory) inventory = inventory_take(history, selection);
    g_autoptr(GArray) kinds = g_array_new(FALSE, TRUE, sizeof(Kind));
    Loader loader = {history, inventory, kinds, .lowest_id = G_MAXINT64};
    read_kinds(&loader, selection);

    g_autoptr(Timeline) timeline = timeline_new();
    timeline->repository = inventory->repository;
    for (guint i = 0; i < inventory->groups->len && !history->failure; i++)
        load_track(&loader, inventory->groups->pdata[i], timeline);
    return sql_end(history, error) ? g_steal_pointer(&timeline) : NULL;
}
