#include "profile/assembly/diff.h"

#include "profile/assembly/align.h"

static guint number_of(GHashTable *numbers, const char *text) {
    guint *number = g_hash_table_lookup(numbers, text), next = g_hash_table_size(numbers);
    if (!number) g_hash_table_insert(numbers, (gpointer)text, number = g_memdup2(&next, sizeof next));
    return *number;
}

static AlignKey *keys_of(const CodeListing *listing, GHashTable *numbers) {
    AlignKey *keys = g_new0(AlignKey, listing->count + 1);
    for (int i = 0; i < listing->count; i++)
        keys[i] = (AlignKey){number_of(numbers, listing->instructions[i].masked),
                             number_of(numbers, listing->instructions[i].shape)};
    return keys;
}

static int next_label(const CodeListing *listing, int from, int to) {
    while (from < to && !listing->instructions[from].label) from++;
    return from;
}

/* Labels the targets in one stretch of each listing, which ends with a matched pair or with the listings. */
static void label_stretch(CodeListing *const *listings, int *from, int *to, bool matched, guint *labels) {
    Instruction *last[2] = {NULL, NULL};
    if (matched && listings[0]->instructions[to[0] - 1].label && listings[1]->instructions[to[1] - 1].label)
        for (int side = 0; side < 2; side++) last[side] = &listings[side]->instructions[--to[side]];
    for (;;) {
        for (int side = 0; side < 2; side++) from[side] = next_label(listings[side], from[side], to[side]);
        if (from[0] == to[0] && from[1] == to[1]) break;
        ++*labels;
        for (int side = 0; side < 2; side++)
            if (from[side] < to[side]) listings[side]->instructions[from[side]++].label = *labels;
    }
    if (!last[0]) return;
    last[0]->label = last[1]->label = ++*labels;
    from[0]++, from[1]++;
}

static void share_labels(CodeListing *const *listings, const int *matches) {
    int from[2] = {0, 0};
    guint labels = 0;
    for (int i = 0; i < listings[0]->count; i++)
        if (matches[i] >= 0) label_stretch(listings, from, (int[]){i + 1, matches[i] + 1}, true, &labels);
    label_stretch(listings, from, (int[]){listings[0]->count, listings[1]->count}, false, &labels);
}

static guint target_label(const CodeListing *listing, int index) {
    int target = listing->instructions[index].target;
    return target == NO_INSTRUCTION ? 0 : listing->instructions[target].label;
}

static void add_row(GArray *rows, RowKind kind, int before, int after) {
    DiffRow row = {kind, {before, after}};
    g_array_append_val(rows, row);
}

GArray *listings_diff(CodeListing *before, CodeListing *after) {
    g_autoptr(GHashTable) numbers = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autofree AlignKey *a = keys_of(before, numbers), *b = keys_of(after, numbers);
    g_autofree int *matches = align_sequences(a, before->count, b, after->count);
    share_labels((CodeListing *[]){before, after}, matches);

    GArray *rows = g_array_new(FALSE, FALSE, sizeof(DiffRow));
    int j = 0;
    for (int i = 0; i < before->count; i++) {
        if (matches[i] < 0 || target_label(before, i) != target_label(after, matches[i])) {
            add_row(rows, ROW_REMOVED, i, NO_INSTRUCTION);
            continue;
        }
        while (j < matches[i]) add_row(rows, ROW_ADDED, NO_INSTRUCTION, j++);
        add_row(rows, a[i].exact == b[j].exact ? ROW_SAME : ROW_RENAMED, i, j);
        j++;
    }
    while (j < after->count) add_row(rows, ROW_ADDED, NO_INSTRUCTION, j++);
    return rows;
}
