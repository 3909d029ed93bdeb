#include "disassembly/names.h"

#include <fnmatch.h>
#include <glib.h>
#include <string.h>

static const GRegex *additions(void) {
    static GRegex *pattern;
    if (g_once_init_enter(&pattern))
        g_once_init_leave(&pattern, g_regex_new("@.*|\\[abi:\\w+\\]| \\[clone \\.(?!cold)[^]]*\\]|\\.\\d+(?=$|[.@\\]])|"
                                                "\\.(constprop|isra|part|lto_priv|localalias|llvm|specialized|__uniq)"
                                                "(?=$|[.@])",
                                                G_REGEX_RAW, 0, NULL));
    return pattern;
}

char *symbol_base_name(const char *name) {
    if (!strpbrk(name, ".@[")) return g_strdup(name);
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

/* The name of a template's instance starts with the type that it returns. */
static const char *past_return_type(const char *name) {
    const char *start = name;
    int depth = 0;
    for (const char *at = name; *at; at++) {
        bool opens_parameters = *at == '(' && at > start && at[-1] != ':';
        if (!depth && (opens_parameters || g_str_has_prefix(at, "operator"))) break;
        if (!depth && *at == ' ') start = at + 1;
        depth += (strchr("<(", *at) != NULL) - (strchr(">)", *at) != NULL);
    }
    return start;
}

static bool drop_template_arguments(char *name) {
    if (!g_str_has_suffix(name, ">")) return false;
    int depth = 0;
    for (char *at = name + strlen(name) - 1; at > name; at--) {
        depth += (*at == '>') - (*at == '<');
        if (depth) continue;
        *at = '\0';
        return true;
    }
    return false;
}

static bool matches_with_type_or_not(const char *name, const char *glob) {
    return fnmatch(glob, name, 0) == 0 || fnmatch(glob, past_return_type(name), 0) == 0;
}

bool symbol_matches(const char *name, const char *glob) {
    if (fnmatch(glob, name, 0) == 0) return true;
    g_autofree char *base = symbol_base_name(name);
    for (char *parameters = base + strlen(base); parameters; parameters = strrchr(base, '(')) {
        *parameters = '\0';
        if (matches_with_type_or_not(base, glob)) return true;
        if (drop_template_arguments(base) && matches_with_type_or_not(base, glob)) return true;
    }
    return false;
}
