#include "disassembly/lexicon.h"

struct Lexicon {
    GPtrArray *patterns; /* GRegex */
    GArray *values;      /* guint, one for each */
    GHashTable *known;
    GString *word;
};

Lexicon *lexicon_new(const WordRule *rules) {
    Lexicon *lexicon = g_new(Lexicon, 1);
    *lexicon = (Lexicon){g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref),
                         g_array_new(FALSE, FALSE, sizeof(guint)),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL), g_string_new(NULL)};
    for (; rules->pattern; rules++) {
        g_autofree char *whole = g_strdup_printf("^(%s)$", rules->pattern);
        g_ptr_array_add(lexicon->patterns, g_regex_new(whole, G_REGEX_RAW, 0, NULL));
        g_array_append_val(lexicon->values, rules->value);
    }
    return lexicon;
}

void lexicon_free(Lexicon *lexicon) {
    g_ptr_array_unref(lexicon->patterns);
    g_array_unref(lexicon->values);
    g_hash_table_unref(lexicon->known);
    g_string_free(lexicon->word, TRUE);
    g_free(lexicon);
}

guint lexicon_look_up(Lexicon *lexicon, const char *word, size_t size) {
    const char *key = g_string_append_len(g_string_truncate(lexicon->word, 0), word, (gssize)size)->str;
    gpointer known;
    if (g_hash_table_lookup_extended(lexicon->known, key, NULL, &known)) return GPOINTER_TO_UINT(known);
    guint value = 0;
    for (guint i = 0; i < lexicon->patterns->len; i++)
        if (g_regex_match(lexicon->patterns->pdata[i], key, 0, NULL)) value |= g_array_index(lexicon->values, guint, i);
    g_hash_table_insert(lexicon->known, g_strdup(key), GUINT_TO_POINTER(value)); // NOLINT(performance-no-int-to-ptr)
    return value;
}
