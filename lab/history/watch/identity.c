#include "history/watch/identity.h"

#include "history/commits.h"
#include "history/watch/recovery.h"

#include <math.h>
#include <string.h>

enum { ID_LETTERS = 10, POINTS_TO_SETTLE = 8, FRESH_SLACK = 3, RECENT_POINTS = 5 };

struct Registry {
    GPtrArray *entries, *changes;
    GHashTable *by_benchmark; /* arrays of Entry, by their first */
    GHashTable *ids, *claimed;
    const Track *track;
    GHashTable *commits; /* of that track, by hash */
};

static guint benchmark_hash(gconstpointer key) {
    const Entry *entry = key;
    return g_direct_hash(entry->name) * 31 + g_direct_hash(entry->machine) * 7 + g_direct_hash(entry->branch);
}

static gboolean benchmark_equal(gconstpointer left, gconstpointer right) {
    const Entry *a = left, *b = right;
    return a->name == b->name && a->machine == b->machine && a->configuration == b->configuration &&
           a->branch == b->branch && a->paired == b->paired;
}

Registry *registry_new(GPtrArray *entries) {
    Registry *registry = g_new(Registry, 1);
    *registry = (Registry){
        .entries = entries,
        .changes = g_ptr_array_new(),
        .by_benchmark = g_hash_table_new_full(benchmark_hash, benchmark_equal, NULL, (GDestroyNotify)g_ptr_array_unref),
        .ids = g_hash_table_new(g_str_hash, g_str_equal),
        .claimed = g_hash_table_new(NULL, NULL),
        .commits = g_hash_table_new(NULL, NULL)};
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        GPtrArray *siblings = g_hash_table_lookup(registry->by_benchmark, entry);
        if (!siblings) g_hash_table_insert(registry->by_benchmark, entry, siblings = g_ptr_array_new());
        g_ptr_array_add(siblings, entry);
        g_hash_table_add(registry->ids, (gpointer)entry->id);
    }
    return registry;
}

void registry_free(Registry *registry) {
    GHashTable *tables[] = {registry->by_benchmark, registry->ids, registry->claimed, registry->commits};
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) g_hash_table_unref(tables[i]);
    g_ptr_array_unref(registry->changes);
    g_ptr_array_unref(registry->entries);
    g_free(registry);
}

const GPtrArray *registry_changes(const Registry *registry) { return registry->changes; }

static Entry benchmark_key(const Track *track, const char *name) {
    return (Entry){.machine = track->machine,
                   .configuration = track->configuration,
                   .branch = track->branch,
                   .paired = track->paired,
                   .name = name};
}

static const GPtrArray *entries_of(Registry *registry, const Watched *watched) {
    static const GPtrArray none = {0};
    if (registry->track != watched->track) {
        registry->track = watched->track;
        g_hash_table_remove_all(registry->commits);
        for (guint i = 0; i < watched->track->commits->len; i++) {
            Commit *commit = &g_array_index(watched->track->commits, Commit, i);
            g_hash_table_insert(registry->commits, (gpointer)commit->hash, commit);
        }
    }
    Entry key = benchmark_key(watched->track, watched->name);
    return g_hash_table_lookup(registry->by_benchmark, &key) ?: &none;
}

Entry entry_of(const Finding *finding) {
    const Step *step = &finding->step;
    const Commit *likeliest = series_commit(finding->series, step->index);
    Entry entry = benchmark_key(finding->series->track, finding->series->name);
    entry.id = result_intern(finding->id);
    entry.metric = finding->series->metric;
    entry.base = finding->base->hash;
    entry.likeliest = likeliest->hash;
    entry.first = finding->first->hash;
    entry.date = likeliest->date;
    entry.span = step->latest - step->earliest + 1;
    entry.settled = finding->series->points->len - step->index >= POINTS_TO_SETTLE;
    entry.before = step->before;
    entry.after = step->after;
    entry.noise = isfinite(step->noise) ? step->noise : 0;
    entry.mark = result_intern(status_name(STATUS_NEW));
    entry.note = result_intern("");
    return entry;
}

/* Made from the data alone, so that two machines agree. */
static char *id_for(const Finding *finding, guint attempt) {
    const Series *series = finding->series;
    const Track *track = series->track;
    g_autofree char *key =
        g_strdup_printf("%s\n%s\n%s\n%d\n%s\n%s\n%s\n%d\n%u", track->machine, track->configuration, track->branch,
                        track->paired, series->name, series->metric, series_commit(series, finding->step.index)->hash,
                        finding->step.after > finding->step.before, attempt);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    char *id = g_strndup(digest, ID_LETTERS);
    for (char *letter = id; *letter; letter++) *letter = ID_ALPHABET[g_ascii_xdigit_value(*letter)];
    return id;
}

static void enter(Registry *registry, Finding *finding) {
    for (guint attempt = 0; !finding->id || g_hash_table_contains(registry->ids, finding->id); attempt++) {
        g_free(finding->id);
        finding->id = id_for(finding, attempt);
    }
    Entry entry = entry_of(finding), *copy = g_memdup2(&entry, sizeof entry);
    copy->revision = 1;
    g_hash_table_add(registry->ids, (gpointer)copy->id);
    g_ptr_array_add(registry->entries, copy);
    g_ptr_array_add(registry->changes, copy);
}

/* An entry's range among today's points. */
typedef struct {
    guint earliest, index, latest;
    bool whole; /* the track still has its commits */
} Place;

static guint index_by_date(const Series *series, gint64 date) {
    guint index = 0;
    while (index < series->points->len && series_commit(series, index)->date < date) index++;
    return index;
}

/* A commit that was recorded by a short hash takes its long one when that is seen. */
static const Commit *commit_named(const Registry *registry, const char *hash) {
    const Commit *commit = g_hash_table_lookup(registry->commits, hash);
    const GArray *all = registry->track->commits;
    for (guint i = 0; !commit && commit_is_hash(hash) && i < all->len; i++)
        if (g_str_has_prefix(g_array_index(all, Commit, i).hash, hash)) commit = &g_array_index(all, Commit, i);
    return commit;
}

static Place locate(const Registry *registry, const Entry *entry, const Series *series) {
    const Commit *base = commit_named(registry, entry->base);
    const Commit *likeliest = commit_named(registry, entry->likeliest);
    const Commit *first = commit_named(registry, entry->first);
    const Commit *anchor = likeliest ?: first ?: base ? base + 1 : NULL;
    guint index =
        anchor ? series_index_at(series, commit_position(series->track, anchor)) : index_by_date(series, entry->date);
    guint earliest = base ? series_index_at(series, commit_position(series->track, base) + 1) : index;
    guint latest = first ? series_index_at(series, commit_position(series->track, first)) : index;
    return (Place){MIN(earliest, index), index, MAX(latest, index), base && likeliest && first};
}

/* How far the entry is from the finding, or G_MAXUINT if they are not the same. A step of quite another size is not
 * the same, even nearby: a mark must not hide a real regression that comes just after a bit of noise. */
static guint distance_between(const Registry *registry, const Watched *watched, const Entry *entry,
                              const Finding *finding) {
    static const double most_growth = 3;
    const Series *own = finding_speaks_for(finding, entry->metric) ? watched_series(watched, entry->metric) : NULL;
    if (!own) return G_MAXUINT;
    const Step *step = &finding->step;
    bool inverted = series_slowdown(own, 2) != series_slowdown(finding->series, 2);
    if (((entry->after > entry->before) != inverted) != (step->after > step->before)) return G_MAXUINT;
    Place place = locate(registry, entry, finding->series);
    if (place.index < step->begin || place.index > step->end) return G_MAXUINT;
    guint distance = step_distance(step, place.earliest, place.latest);
    bool outgrown = finding_size(finding) > most_growth * fabs(log(entry->after / entry->before));
    if (outgrown && step->index != place.index) return G_MAXUINT;
    if (distance > FRESH_SLACK && !step_could_stray(step, distance)) return G_MAXUINT;
    return step->index > place.index ? step->index - place.index : place.index - step->index;
}

static Finding *finding_for(const Registry *registry, const Watched *watched, const Entry *entry) {
    Finding *nearest = NULL;
    guint least = G_MAXUINT;
    for (guint i = 0; i < watched->findings->len; i++) {
        guint distance = distance_between(registry, watched, entry, watched->findings->pdata[i]);
        if (distance >= least) continue;
        nearest = watched->findings->pdata[i];
        least = distance;
    }
    return nearest;
}

/* A settled range stays, unless the data rule it out, or commits that were filled in narrow it. */
static void hold_range(Finding *finding, const Entry *entry, Place place) {
    Step step = finding->step;
    guint distance = step_distance(&step, place.earliest, place.latest);
    bool fits = place.earliest > 0 && place.latest < finding->series->points->len && place.index > step.begin &&
                place.index < step.end;
    if (!entry->settled || !place.whole || !fits || !step_could_stray(&step, distance)) return;
    if (distance == 0 && place.latest - place.earliest + 1 > entry->span) {
        place.earliest = MAX(place.earliest, step.earliest);
        place.latest = MIN(place.latest, step.latest);
        place.index = CLAMP(step.index, place.earliest, place.latest);
    }
    step.earliest = place.earliest;
    step.index = place.index;
    step.latest = place.latest;
    finding_set_step(finding, step);
}

static void take_identity(Finding *finding, const Entry *entry) {
    Status mark = mark_named(entry->mark);
    finding->id = g_strdup(entry->id);
    finding_take_mark(finding, mark == STATUS_COUNT ? STATUS_NEW : mark, entry->note);
}

static void update_entry(Registry *registry, Entry *entry, const Finding *finding) {
    Entry now = entry_of(finding);
    if (now.base == entry->base && now.likeliest == entry->likeliest && now.first == entry->first &&
        now.span == entry->span && now.settled <= entry->settled)
        return;
    if (now.metric != entry->metric) {
        now.metric = entry->metric;
        now.before = entry->before;
        now.after = entry->after;
    }
    now.revision = entry->revision + 1;
    now.marked = entry->marked;
    now.mark = entry->mark;
    now.note = entry->note;
    *entry = now;
    g_ptr_array_add(registry->changes, entry);
}

/* Histories that were watched apart can bring two entries for one step. Both then choose the same. */
static bool outranks(const Entry *entry, const Entry *other) {
    if (entry->marked != other->marked) return entry->marked > other->marked;
    return entry->settled != other->settled ? entry->settled : strcmp(entry->id, other->id) < 0;
}

void registry_identify(Registry *registry, const Watched *watched) {
    if (!watched->findings->len) return;
    const GPtrArray *entries = entries_of(registry, watched);
    g_autoptr(GHashTable) owners = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < entries->len; i++) {
        Entry *entry = entries->pdata[i];
        Finding *finding = finding_for(registry, watched, entry);
        if (!finding) continue;
        const Entry *rival = g_hash_table_lookup(owners, finding);
        if (!rival || outranks(entry, rival)) g_hash_table_insert(owners, finding, entry);
        g_hash_table_add(registry->claimed, entry);
    }
    for (guint i = 0; i < watched->findings->len; i++) {
        Finding *finding = watched->findings->pdata[i];
        Entry *entry = g_hash_table_lookup(owners, finding);
        if (!entry) {
            enter(registry, finding);
            continue;
        }
        take_identity(finding, entry);
        hold_range(finding, entry, locate(registry, entry, finding->series));
        update_entry(registry, entry, finding);
    }
}

/* Its levels reach as far as the steps to either side. */
static Step remembered_step(const Watched *watched, const Series *series, const Entry *entry, Place place) {
    Step step = {.index = place.index,
                 .end = series->points->len,
                 .earliest = place.earliest,
                 .latest = place.latest,
                 .before = entry->before,
                 .after = entry->after,
                 .noise = entry->noise};
    for (guint i = 0; i < watched->findings->len; i++) {
        const Finding *other = watched->findings->pdata[i];
        if (other->series != series) continue;
        if (other->step.index < step.earliest) step.begin = MAX(step.begin, other->step.index);
        if (other->step.index > step.latest) step.end = MIN(step.end, other->step.index);
    }
    return step;
}

void registry_restore_marked(Registry *registry, const Watched *watched) {
    const GPtrArray *entries = entries_of(registry, watched);
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = entries->pdata[i];
        if (mark_named(entry->mark) == STATUS_NEW || g_hash_table_contains(registry->claimed, entry)) continue;
        const Series *series = watched_series(watched, entry->metric);
        Place place = series ? locate(registry, entry, series) : (Place){0};
        if (!series || place.earliest == 0 || place.latest >= series->points->len) continue;
        Finding *finding = finding_new(series, remembered_step(watched, series, entry, place));
        take_identity(finding, entry);
        guint end = finding->step.end, recent = MAX(place.index, end - MIN(end, RECENT_POINTS));
        if (finding_is_open(finding) && regression_is_undone_at(finding, series_median(series, recent, end)))
            finding->status = STATUS_RECOVERED;
        g_ptr_array_add(watched->findings, finding);
    }
}
