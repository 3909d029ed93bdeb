#include "compare/merge.h"

#include "results/shards.h"

struct Merger {
    GPtrArray *parts;         /* Comparison */
    const char *first_source; /* interned */
    GHashTable *changes;      /* a Change, by name and metric, to its source */
    GHashTable *shards;       /* an index to its Shard */
    const Notes *deal;        /* of the first part that has shards */
};

Merger *merger_new(void) {
    Merger *merger = g_new0(Merger, 1);
    merger->parts = g_ptr_array_new_with_free_func((GDestroyNotify)comparison_free);
    merger->changes = g_hash_table_new(result_hash, result_equal);
    merger->shards = g_hash_table_new(NULL, NULL);
    return merger;
}

void merger_free(Merger *merger) {
    g_ptr_array_unref(merger->parts);
    g_hash_table_unref(merger->changes);
    g_hash_table_unref(merger->shards);
    g_free(merger);
}

guint merger_count(const Merger *merger) { return merger->parts->len; }

/* One commit may go by two names. */
static bool check_side(const Merger *merger, const Context *first, const Context *side, char letter, const char *source,
                       GError **error) {
    Fact fact = first->facts[FACT_COMMIT] && side->facts[FACT_COMMIT] ? FACT_COMMIT : FACT_LABEL;
    return !g_strcmp0(first->facts[fact], side->facts[fact]) ||
           lab_fail(error, "%s: its side %c is %.200s, and that of %s is %.200s, so they are not one comparison",
                    source, letter, side->facts[fact], merger->first_source, first->facts[fact]);
}

static bool check_question(const Merger *merger, const Comparison *part, const char *source, GError **error) {
    const Comparison *first = merger->parts->len ? merger->parts->pdata[0] : part;
    if (first->threshold != part->threshold || first->rule != part->rule)
        return lab_fail(error, "%s was judged at %g%% by the %s rule, and %s at %g%% by the %s rule", source,
                        100 * part->threshold, rule_name(part->rule), merger->first_source, 100 * first->threshold,
                        rule_name(first->rule));
    return check_side(merger, &first->before, &part->before, 'A', source, error) &&
           check_side(merger, &first->after, &part->after, 'B', source, error);
}

/* To choose between two verdicts on one benchmark would be to try until it passes. */
static bool check_repeats(const Merger *merger, const Comparison *part, const char *source, GError **error) {
    g_autoptr(GHashTable) shards = g_hash_table_new(NULL, NULL), changes = g_hash_table_new(result_hash, result_equal);
    for (guint i = 0; i < part->notes.shards->len; i++) {
        const Shard *shard = part->notes.shards->pdata[i];
        const Shard *earlier = g_hash_table_lookup(merger->shards, GUINT_TO_POINTER(shard->index));
        if (earlier || !g_hash_table_add(shards, GUINT_TO_POINTER(shard->index)))
            return lab_fail(error, "shard %u/%u is given twice: in %s and in %s", shard->index, shard->count,
                            earlier ? earlier->source : source, source);
    }
    for (guint i = 0; i < part->changes->len; i++) {
        Change *change = part->changes->pdata[i];
        const char *earlier = g_hash_table_lookup(merger->changes, change);
        if (earlier || !g_hash_table_add(changes, change))
            return lab_fail(error, "the %.80s of %.200s is given twice: in %s and in %s", change->metric, change->name,
                            earlier ?: source, source);
    }
    return true;
}

bool merger_add(Merger *merger, Comparison *part, const char *source, GError **error) {
    source = result_intern(source);
    if (!check_question(merger, part, source, error) ||
        !shards_check_deal(merger->deal ?: &part->notes, &part->notes, error) ||
        !check_repeats(merger, part, source, error)) {
        comparison_free(part);
        return false;
    }
    for (guint i = 0; i < part->changes->len; i++)
        g_hash_table_insert(merger->changes, part->changes->pdata[i], (char *)source);
    for (guint i = 0; i < part->notes.shards->len; i++) {
        Shard *shard = part->notes.shards->pdata[i];
        g_hash_table_insert(merger->shards, GUINT_TO_POINTER(shard->index), shard);
    }
    if (!merger->deal && part->notes.shards->len) merger->deal = &part->notes;
    if (!merger->first_source) merger->first_source = source;
    g_ptr_array_add(merger->parts, part);
    return true;
}

static void take_names(GPtrArray *names, GHashTable *seen, const GPtrArray *from) {
    for (guint i = 0; i < from->len; i++)
        if (g_hash_table_add(seen, from->pdata[i])) g_ptr_array_add(names, g_strdup(from->pdata[i]));
}

static void warn_of_facts(Comparison *whole, const GPtrArray *parts) {
    for (Fact fact = FACT_LABEL + 1; fact < FACT_COUNT; fact++)
        for (guint i = 0; i < 2 * parts->len; i++) {
            const Comparison *part = parts->pdata[i / 2];
            const char *kept = (i % 2 ? &whole->after : &whole->before)->facts[fact];
            const char *value = (i % 2 ? &part->after : &part->before)->facts[fact];
            if (!kept || !value || g_str_equal(kept, value)) continue;
            notes_warn(&whole->notes, "the shards differ in their %s: one has \"%s\", and another \"%s\"",
                       fact_name(fact), kept, value);
            break;
        }
}

Comparison *merger_finish(Merger *merger) {
    const Comparison *first = merger->parts->pdata[0];
    Comparison *whole = comparison_new(first->threshold);
    whole->rule = first->rule;
    whole->before = context_copy(&first->before);
    whole->after = context_copy(&first->after);

    g_autoptr(GPtrArray) notes = g_ptr_array_new();
    g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal),
                          removed = g_hash_table_new(g_str_hash, g_str_equal);
    guint budgets = merger->deal != NULL;
    for (guint i = 0; i < merger->parts->len; i++) {
        Comparison *part = merger->parts->pdata[i];
        for (guint j = 0; j < part->changes->len; j++) g_ptr_array_add(whole->changes, part->changes->pdata[j]);
        g_free(g_ptr_array_steal(part->changes, NULL));
        take_names(whole->added, added, part->added);
        take_names(whole->removed, removed, part->removed);
        whole->old_failures += part->old_failures;
        budgets += !part->notes.shards->len;
        g_ptr_array_add(notes, &part->notes);
    }
    notes_merge(&whole->notes, notes);
    shards_restore_order(&whole->notes, whole->changes, offsetof(Change, name));
    warn_of_facts(whole, merger->parts);
    if (budgets > 1)
        notes_warn(&whole->notes,
                   "these are %u comparisons, each with its own %g%% chance of a false alarm; the shards of --shard "
                   "share one",
                   budgets, 100 * FALSE_ALARM_BUDGET);
    return whole;
}
