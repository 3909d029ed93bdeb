#include "forge/tags.h"

#include "base/text.h"

#include <string.h>

Tag tag_of(const char *text) {
    g_autofree char *encoded = text_digest(text);
    Tag tag;
    g_strlcpy(tag.text, g_strdelimit(g_strdelimit(encoded, "/", '_'), "+", '.'), sizeof tag.text);
    return tag;
}

static int compare_tags(gconstpointer a, gconstpointer b) { return memcmp(a, b, sizeof(Tag)); }

char *tags_of(const GPtrArray *texts, guint most) {
    g_autoptr(GArray) tags = g_array_new(FALSE, FALSE, sizeof(Tag));
    for (guint i = 0; i < texts->len; i++) g_array_append_vals(tags, (Tag[]){tag_of(texts->pdata[i])}, 1);
    g_array_sort(tags, compare_tags);
    GString *set = g_string_new(NULL);
    for (guint i = 0; i < tags->len && set->len / sizeof(Tag) < most; i++) {
        const Tag *tag = &g_array_index(tags, Tag, i);
        if (i == 0 || compare_tags(tag - 1, tag) != 0) g_string_append_printf(set, "%s ", tag->text);
    }
    return g_strchomp(g_string_free(set, FALSE));
}

bool tags_have(const char *set, const char *text) {
    Tag tag = tag_of(text);
    return set && strstr(set, tag.text);
}

bool tags_share(const char *a, const char *b, const char *except) {
    g_auto(GStrv) tags = g_strsplit(a, " ", -1);
    for (char **tag = tags; *tag; tag++)
        if (**tag && strstr(b, *tag) && !strstr(except, *tag)) return true;
    return false;
}
