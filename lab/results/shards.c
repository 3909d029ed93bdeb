#include "results/shards.h"

#include "base/order.h"

static void shard_free(gpointer shard) {
    g_ptr_array_unref(((Shard *)shard)->benchmarks);
    g_free(shard);
}

void notes_add_shard(Notes *notes, const Shard *shard) {
    g_ptr_array_ref(shard->benchmarks);
    g_ptr_array_set_free_func(notes->shards, shard_free);
    g_ptr_array_add(notes->shards, g_memdup2(shard, sizeof *shard));
}

char *shard_name(guint index, guint count) { return g_strdup_printf("shard %u/%u", index, count); }

bool shards_are_alike(const Notes *a, const Notes *b) {
    for (guint i = 0; i < MIN(a->shards->len, b->shards->len); i++) {
        const Shard *left = a->shards->pdata[i], *right = b->shards->pdata[i];
        if (left->index != right->index || left->count != right->count) return false;
    }
    return a->shards->len == b->shards->len;
}

bool shards_check_deal(const Notes *notes, const Notes *more, GError **error) {
    const Shard *first = notes->shards->len ? notes->shards->pdata[0] : NULL;
    for (guint i = 0; first && i < more->shards->len; i++) {
        const Shard *shard = more->shards->pdata[i];
        if (shard->count != first->count)
            return lab_fail(error, "%s: shard %u/%u does not go with shard %u/%u of %s", shard->source, shard->index,
                            shard->count, first->index, first->count, first->source);
        if (shard->suite != first->suite)
            return lab_fail(error,
                            "%s: shard %u/%u was dealt from another list of benchmarks than shard %u/%u of %s; "
                            "each needs the same sides, --filter and --axis",
                            shard->source, shard->index, shard->count, first->index, first->count, first->source);
    }
    return true;
}

static GHashTable *names_of_shards(const Notes *notes) {
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < notes->shards->len; i++) {
        const Shard *shard = notes->shards->pdata[i];
        g_hash_table_add(names, shard_name(shard->index, shard->count));
    }
    return names;
}

void shards_note_missing(Notes *notes) {
    g_autoptr(GHashTable) named = names_of_shards(notes);
    for (guint i = 0; i < notes->failed->len; i++)
        g_hash_table_add(named, g_strdup(((const Remark *)notes->failed->pdata[i])->name));
    guint count = notes->shards->len ? ((const Shard *)notes->shards->pdata[0])->count : 0;
    for (guint index = 1; index <= count; index++) {
        g_autofree char *name = shard_name(index, count);
        if (!g_hash_table_contains(named, name)) notes_remark(notes->failed, name, "missing from the files given");
    }
}

typedef struct {
    GHashTable *places;
    size_t name_offset;
} Deal;

static int by_place(gconstpointer left, gconstpointer right, gpointer data) {
    const Deal *deal = data;
    gpointer a = g_hash_table_lookup(deal->places, G_STRUCT_MEMBER(char *, *(void *const *)left, deal->name_offset));
    gpointer b = g_hash_table_lookup(deal->places, G_STRUCT_MEMBER(char *, *(void *const *)right, deal->name_offset));
    return ORDER(GPOINTER_TO_SIZE(a), GPOINTER_TO_SIZE(b));
}

void shards_restore_order(const Notes *notes, GPtrArray *items, size_t name_offset) {
    if (notes->shards->len < 2) return;
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < notes->shards->len; i++) {
        const Shard *shard = notes->shards->pdata[i];
        for (size_t round = 0; round < shard->benchmarks->len; round++)
            g_hash_table_insert(places, shard->benchmarks->pdata[round],
                                GSIZE_TO_POINTER(round * shard->count + shard->index));
    }
    g_ptr_array_sort_with_data(items, by_place, &(Deal){places, name_offset});
}

bool shards_differ_in_cpu(const Notes *notes) {
    for (guint i = 1; i < notes->shards->len; i++)
        if (((const Shard *)notes->shards->pdata[i])->cpu != ((const Shard *)notes->shards->pdata[0])->cpu) return true;
    return false;
}

static void take_remarks(GPtrArray *remarks, GHashTable *seen, const GPtrArray *from) {
    for (guint i = 0; i < from->len; i++) {
        const Remark *remark = from->pdata[i];
        if (g_hash_table_add(seen, g_strdup(remark->name))) notes_remark(remarks, remark->name, remark->reason);
    }
}

static int by_index(gconstpointer left, gconstpointer right) {
    return (int)(*(const Shard *const *)left)->index - (int)(*(const Shard *const *)right)->index;
}

void notes_merge(Notes *notes, const GPtrArray *from) {
    notes->seconds = 0;
    for (guint i = 0; i < from->len; i++) {
        const Notes *part = from->pdata[i];
        for (guint j = 0; j < part->shards->len; j++) notes_add_shard(notes, part->shards->pdata[j]);
        notes->seconds += part->seconds;
    }
    g_ptr_array_sort(notes->shards, by_index);

    g_autoptr(GHashTable) failed = names_of_shards(notes),
                          skipped = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                          warnings = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < from->len; i++) {
        const Notes *part = from->pdata[i];
        take_remarks(notes->failed, failed, part->failed);
        take_remarks(notes->skipped, skipped, part->skipped);
        for (guint j = 0; j < part->warnings->len; j++)
            if (g_hash_table_add(warnings, part->warnings->pdata[j]))
                notes_warn(notes, "%s", (char *)part->warnings->pdata[j]);
    }
}
