/* A noisy benchmark places its step less exactly than a quiet one, so ranges are grouped by what they share. */
#include "base/order.h"
#include "results/finding.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

static int compare_tracks(const Track *a, const Track *b) {
    if (a == b) return 0;
    return strcmp(a->machine, b->machine)        ?: strcmp(a->configuration, b->configuration)
           ?: strcmp(a->branch, b->branch) ?: ORDER(a->paired, b->paired) ?: ORDER((uintptr_t)a, (uintptr_t)b);
}

static int compare_names(const Finding *a, const Finding *b) {
    return strcmp(a->series->name, b->series->name) ?: strcmp(a->series->metric, b->series->metric);
}

static int narrowest_first(gconstpointer left, gconstpointer right) {
    const Finding *a = *(const Finding *const *)left, *b = *(const Finding *const *)right;
    return compare_tracks(a->series->track, b->series->track) ?: ORDER(a->kind, b->kind)
           ?: ORDER(a->first - a->base, b->first - b->base)   ?: ORDER(a->first, b->first) ?: compare_names(a, b);
}

static int newest_first(gconstpointer left, gconstpointer right) {
    const FindingGroup *a = *(const FindingGroup *const *)left, *b = *(const FindingGroup *const *)right;
    if (a->kind != b->kind) return ORDER(a->kind, b->kind);
    return ORDER(b->first->date, a->first->date) ?: compare_tracks(a->track, b->track) ?: ORDER(b->first, a->first);
}

static int largest_first(gconstpointer left, gconstpointer right) {
    const Finding *a = *(const Finding *const *)left, *b = *(const Finding *const *)right;
    return ORDER(finding_size(b), finding_size(a)) ?: compare_names(a, b);
}

static int by_family_rank(gconstpointer left, gconstpointer right, gpointer ranks) {
    const Finding *a = *(const Finding *const *)left, *b = *(const Finding *const *)right;
    return ORDER(GPOINTER_TO_SIZE(g_hash_table_lookup(ranks, a->series->family)),
                 GPOINTER_TO_SIZE(g_hash_table_lookup(ranks, b->series->family)))
               ?: largest_first(left, right);
}

static void order_by_family(GPtrArray *findings) {
    g_autoptr(GHashTable) ranks = g_hash_table_new(NULL, NULL);
    g_ptr_array_sort(findings, largest_first);
    for (guint i = findings->len; i-- > 0;)
        g_hash_table_insert(ranks, (gpointer)((const Finding *)findings->pdata[i])->series->family,
                            &findings->pdata[i]);
    g_ptr_array_sort_with_data(findings, by_family_rank, ranks);
}

static void group_free(gpointer data) {
    FindingGroup *group = data;
    g_ptr_array_unref(group->findings);
    g_free(group);
}

/* Of the groups that share a commit with the finding, the largest. `owners` has the group of each commit. */
static FindingGroup *group_to_join(GHashTable *owners, const Finding *finding) {
    FindingGroup *best = NULL;
    for (const Commit *commit = finding->first; commit > finding->base; commit--) {
        FindingGroup *group = g_hash_table_lookup(owners, commit);
        if (group && finding_suspects(finding, commit) && commit > group->base && commit <= group->first &&
            (!best || group->findings->len > best->findings->len))
            best = group;
    }
    return best;
}

GPtrArray *findings_group(const GPtrArray *findings) {
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GPtrArray) sorted = g_ptr_array_new();
    g_ptr_array_extend(sorted, (GPtrArray *)findings, NULL, NULL);
    g_ptr_array_sort(sorted, narrowest_first);
    g_autoptr(GHashTable) of_exact = g_hash_table_new(NULL, NULL), of_vague = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sorted->len; i++) {
        Finding *finding = sorted->pdata[i];
        if (i && finding->kind != ((const Finding *)sorted->pdata[i - 1])->kind) {
            g_hash_table_remove_all(of_exact);
            g_hash_table_remove_all(of_vague);
        }
        GHashTable *owners = finding_is_vague(finding) ? of_vague : of_exact;
        FindingGroup *group = group_to_join(owners, finding);
        if (!group) {
            group = g_new(FindingGroup, 1);
            *group = (FindingGroup){finding->series->track, finding->kind,  finding->base,
                                    finding->first,         finding->shift, g_ptr_array_new()};
            g_ptr_array_add(groups, group);
            for (const Commit *commit = finding->first; commit > finding->base; commit--)
                if (finding_suspects(finding, commit)) g_hash_table_insert(owners, (gpointer)commit, group);
        }
        group->base = MAX(group->base, finding->base);
        group->first = MIN(group->first, finding->first);
        group->shift = group->shift ?: finding->shift;
        g_ptr_array_add(group->findings, finding);
    }
    for (guint i = 0; i < groups->len; i++) order_by_family(((FindingGroup *)groups->pdata[i])->findings);
    g_ptr_array_sort(groups, newest_first);
    return groups;
}
