#include "profile/assembly/names.h"

#include <glib.h>
#include <string.h>

static const GRegex *additions(void) {
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern, g_regex_new("@.*| \\[clone \\.(?!cold)[^]]*\\]|\\.\\d+(?=$|[.@\\]])|"
                                                "\\.(constprop|isra|part|lto_priv|localalias|llvm|specialized|__uniq)"
                                                "(?=$|[.@])",
                                                G_REGEX_RAW, 0, NULL));
    return pattern;
}

char *symbol_base_name(const char *name) {
    if (!strpbrk(name, ".@")) return g_strdup(name);
    return g_regex_replace_literal(additions(), name, -1, 0, "", 0, NULL);
}

char *symbol_brief_name(const char *name) {
    enum { LONGEST_WHOLE = 60 };
    if (strlen(name) <= LONGEST_WHOLE || strstr(name, "operator<") || strstr(name, "operator>")) return g_strdup(name);
    GString *brief = g_string_new(NULL);
    for (int depth = 0; *name; name++) {
        if (depth && strchr(">)", *name)) depth--;
        if (!depth) g_string_append_c(brief, *name);
        if (strchr("<(", *name) && !depth++ && name[1] != ')') g_string_append(brief, "…");
    }
    return g_string_free(brief, FALSE);
}
