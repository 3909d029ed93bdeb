#include "history/receipt.h"

static void review_group(Receipt *receipt, const RunGroup *group) {
    const Run *latest = group->runs->pdata[group->runs->len - 1];
    if (!g_hash_table_contains(receipt->added, latest->labels[LABEL_NAME])) return;
    if (group_count_pieces(group) > 1)
        notes_warn(&receipt->notes,
                   "the ratios of %s have a hole, across which no change can be seen; to close it, record `lanelab ab "
                   "OLD NEW` of the baselines on its two sides",
                   group->machine);
    const Run *before = group->runs->len > 1 ? group->runs->pdata[group->runs->len - 2] : latest;
    for (Label label = LABEL_FLAGS; label <= LABEL_ENVIRONMENT && !run_is_paired(latest); label++)
        if (before->labels[LABEL_COMPILER] == latest->labels[LABEL_COMPILER] &&
            before->labels[label] != latest->labels[label])
            notes_warn(
                &receipt->notes,
                "this run and the last differ in their %s, yet are one series; --config NAME keeps such runs apart",
                label_name(label));
}

static void drop_repeats(GPtrArray *warnings) {
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    guint kept = 0;
    for (guint i = 0; i < warnings->len; i++) {
        char *warning = warnings->pdata[i];
        if (g_hash_table_contains(seen, warning)) continue;
        g_hash_table_add(seen, warning);
        warnings->pdata[i] = warnings->pdata[kept];
        warnings->pdata[kept++] = warning;
    }
    g_ptr_array_set_size(warnings, (gint)kept);
}

void receipt_review(Receipt *receipt, const Inventory *inventory) {
    for (guint i = 0; i < inventory->groups->len; i++) review_group(receipt, inventory->groups->pdata[i]);
    drop_repeats(receipt->notes.warnings);
}
