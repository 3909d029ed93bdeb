#include "base/settings.h"

#include "base/files.h"
#include "base/git.h"

#include <string.h>

static const struct {
    const char *key;
    size_t offset;
    bool for_the_shell;
    const char *comment, *example;
} known[] = {
    {"build", offsetof(Settings, build), true,
     "Runs in sh at the root of a copy of each side, with CC, CFLAGS and CXXFLAGS set.", "make bench"},
    {"program", offsetof(Settings, program), false,
     "The benchmark program that the build makes, a folder of such programs, or a command that "
     "prints results.",
     "bench"},
    {"command", offsetof(Settings, command), true, "Or a command to time whole.", "./tool input.txt"},
    {"check_stdout", offsetof(Settings, check_stdout), false, "Whether that command must print the same on both sides.",
     "yes"},
    {"bench", offsetof(Settings, bench), false, "Or one benchmark file, as it is now, to compile against every side.",
     "bench/sum.c"},
    {"bench_flags", offsetof(Settings, bench_flags), true,
     "What such a file needs from a side: headers, and sources or libraries.", "-Iinclude src/*.c"},
    {"cflags", offsetof(Settings, cflags), true,
     "In place of -O3 -march=native -g, with functions and loops aligned to 64 bytes.", "-O2 -g"},
    {"threshold", offsetof(Settings, threshold), false, "The smallest change that matters.", "1%"},
    {"repository", offsetof(Settings, repository), false, "The project's web address, for links and issues.",
     "https://github.com/OWNER/NAME"},
    {"forge", offsetof(Settings, forge), false, "github or gitea, unless the address is on github.com.", "gitea"},
    {"api", offsetof(Settings, api), false, "The forge's API, if it is not in the usual place.",
     "https://git.example.org/api/v1"},
    {"dashboard", offsetof(Settings, dashboard), false, "Where the folder that `site` writes is published.",
     "https://OWNER.github.io/NAME"},
    {"branch", offsetof(Settings, branch), false, "The branch whose history is watched.", "main"}};

typedef struct {
    Settings *settings;
    guint line;
    Ownership *ownership; /* the heading that we are under is this one's, or this section's, or else [lanelab] */
    GPtrArray *section;
} Parser;

static char **field(const Settings *settings, size_t index) { return G_STRUCT_MEMBER_P(settings, known[index].offset); }

char *settings_to_text(const Settings *settings) {
    GString *text = g_string_new("[lanelab]\n");
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        const char *value = *field(settings, i);
        g_string_append_printf(text, "\n# %s\n%s%s = %s\n", known[i].comment, value ? "" : "# ", known[i].key,
                               value ? value : known[i].example);
    }
    return g_string_free(text, FALSE);
}

static void setting_free(gpointer data) {
    Setting *setting = data;
    g_free(setting->key);
    g_free(setting->value);
    g_free(setting);
}

static void ownership_free(gpointer data) {
    Ownership *ownership = data;
    g_free(ownership->glob);
    g_strfreev(ownership->labels);
    g_strfreev(ownership->owners);
    g_free(ownership);
}

void settings_free(Settings *settings) {
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) g_free(*field(settings, i));
    g_clear_pointer(&settings->ownerships, g_ptr_array_unref);
    g_clear_pointer(&settings->targets, g_ptr_array_unref);
    g_clear_pointer(&settings->bot, g_ptr_array_unref);
    g_free(settings->root);
    g_free(settings->path);
    g_free(settings);
}

/* As in the shell, a # after a space and outside quotes starts a comment. NULL when nothing else is there. */
static char *plain_value(const char *value, bool for_the_shell) {
    g_autofree char *text = g_strdup(value);
    for (char *mark = text; (mark = strchr(mark, '#')); mark++) {
        *mark = '\0';
        g_autofree char *balanced = mark == text || g_ascii_isspace(mark[-1]) ? g_shell_unquote(text, NULL) : NULL;
        if (balanced) break;
        *mark = '#';
    }
    if (!*g_strstrip(text)) return NULL;
    bool one_quotation = g_regex_match_simple("^(\"[^\"]*\"|'[^']*')$", text, G_REGEX_RAW, 0);
    char *unquoted = !for_the_shell && one_quotation ? g_shell_unquote(text, NULL) : NULL;
    return unquoted ? unquoted : g_steal_pointer(&text);
}

static bool is_key(const char *typed, const char *key) {
    g_autofree char *left = g_strdelimit(g_strdup(typed), "-", '_'), *right = g_strdelimit(g_strdup(key), "-", '_');
    return g_ascii_strcasecmp(left, right) == 0;
}

const Setting *settings_find(const GPtrArray *section, const char *key) {
    for (guint i = 0; i < section->len; i++)
        if (is_key(((const Setting *)section->pdata[i])->key, key)) return section->pdata[i];
    return NULL;
}

char **settings_split(const char *value, const char *separators) {
    g_auto(GStrv) items = g_strsplit_set(value, separators, -1);
    g_autoptr(GStrvBuilder) kept = g_strv_builder_new();
    for (char **item = items; *item; item++)
        if (*g_strstrip(*item)) g_strv_builder_add(kept, *item);
    return g_strv_builder_end(kept);
}

static bool is_ownership_key(const char *key) { return is_key(key, "labels") || is_key(key, "owners"); }

static bool take_general(Settings *settings, const char *key, const char *value, GError **error) {
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        g_string_append_printf(choices, i ? ", %s" : "%s", known[i].key);
        if (!is_key(key, known[i].key)) continue;
        if (*field(settings, i)) return lab_fail(error, "\"%s\" is set twice", key);
        *field(settings, i) = plain_value(value, known[i].for_the_shell);
        return true;
    }
    if (is_ownership_key(key)) return lab_fail(error, "\"%s\" belongs under a heading such as [benchmarks *]", key);
    return lab_fail(error, "\"%s\" is not a setting; there are %s", key, choices->str);
}

static bool check_owner(char *owner, GError **error) {
    if (*owner == '@') memmove(owner, owner + 1, strlen(owner));
    return g_regex_match_simple("^\\w[\\w.-]*(/\\w[\\w.-]*)?$", owner, G_REGEX_RAW, 0) ||
           lab_fail(error, "owners: \"%s\" is not the name of an account, or ORGANISATION/TEAM", owner);
}

static bool check_label(char *label, GError **error) {
    enum { LONGEST_LABEL = 50 }; /* on GitHub */
    g_autofree char *unquoted = plain_value(label, false);
    if (unquoted) g_strlcpy(label, unquoted, strlen(label) + 1);
    return g_utf8_strlen(label, -1) <= LONGEST_LABEL ||
           lab_fail(error, "labels: \"%s\" is over %d characters; put commas between labels", label, LONGEST_LABEL);
}

static bool take_ownership(Ownership *ownership, const char *key, const char *value, GError **error) {
    if (!is_ownership_key(key))
        return lab_fail(error, "\"%s\" is not a setting of [benchmarks %s], which has labels and owners", key,
                        ownership->glob);
    bool owners = is_key(key, "owners");
    char ***list = owners ? &ownership->owners : &ownership->labels;
    if (*list) return lab_fail(error, "\"%s\" is set twice", key);
    g_autofree char *plain = plain_value(value, false);
    *list = settings_split(plain ? plain : "", owners ? ",; \t\"'" : ",;");
    for (char **item = *list; *item; item++)
        if (!(owners ? check_owner : check_label)(*item, error)) return false;
    return true;
}

static bool take(Parser *parser, const char *key, const char *value, GError **error) {
    /* A bare [benchmarks] may also head the general settings. */
    if (parser->ownership && (is_ownership_key(key) || !g_str_equal(parser->ownership->glob, "*")))
        return take_ownership(parser->ownership, key, value, error);
    if (!parser->section) return take_general(parser->settings, key, value, error);
    if (settings_find(parser->section, key)) return lab_fail(error, "\"%s\" is set twice", key);
    char *plain = plain_value(value, true);
    if (plain)
        g_ptr_array_add(parser->section, g_memdup2(&(Setting){g_strdup(key), plain, parser->line}, sizeof(Setting)));
    return true;
}

/* Ours to read, since a glob may hold brackets. Any other heading stands for [lanelab]. */
static bool take_heading(Parser *parser, const char *line) {
    g_auto(GStrv) parts =
        g_regex_split_simple("^\\[\\s*([^\\s\\]]+)\\s*(.*?)\\s*\\](?:\\s+[#;].*)?$", line, G_REGEX_RAW, 0);
    if (g_strv_length(parts) < 3) return false;
    Settings *settings = parser->settings;
    parser->section = is_key(parts[1], "targets") ? settings->targets : is_key(parts[1], "bot") ? settings->bot : NULL;
    parser->ownership = NULL;
    if (!is_key(parts[1], "benchmarks") && !is_key(parts[1], "benchmark")) return true;
    parser->ownership = g_new0(Ownership, 1);
    parser->ownership->glob = plain_value(parts[2], false) ?: g_strdup("*");
    g_ptr_array_add(settings->ownerships, parser->ownership);
    return true;
}

/* A line at a time, because GKeyFile tells neither where it failed nor that a key came twice.
 * Values are taken raw: a backslash belongs to the shell. */
static bool parse_line(Parser *parser, const char *line, GError **error) {
    g_autofree char *data = g_strconcat("[lanelab]\n", line, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (*line == ';' || take_heading(parser, line)) return true;
    if (!g_key_file_load_from_data(file, data, strlen(data), G_KEY_FILE_KEEP_TRANSLATIONS, NULL))
        return lab_fail(error, "\"%s\" is not `key = value`, a [heading] or a # comment", line);
    g_auto(GStrv) keys = g_key_file_get_keys(file, "lanelab", NULL, NULL);
    if (!keys[0]) return true;
    g_autofree char *value = g_key_file_get_value(file, "lanelab", keys[0], NULL);
    return take(parser, keys[0], value, error);
}

static bool parse(Settings *settings, GError **error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    g_autofree char *text = NULL;
    gsize size;
    if (!g_file_get_contents(settings->path, &text, &size, error)) return false;
    if (strlen(text) != size) return lab_fail(error, "%s: holds null bytes; save it as UTF-8", settings->path);
    const char *start = text + (g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0);
    g_autoptr(GString) plain = g_string_new(start);
    g_string_replace(plain, "\u00a0", " ", 0); /* as text copied from a web page has them */
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", plain->str, G_REGEX_RAW, 0);
    for (Parser parser = {.settings = settings, .line = 1}; lines[parser.line - 1]; parser.line++) {
        if (parse_line(&parser, g_strstrip(lines[parser.line - 1]), error)) continue;
        g_prefix_error(error, "%s:%u: ", settings->path, parser.line);
        return false;
    }
    return true;
}

static char *find_root(void) {
    g_autofree char *directory = g_canonicalize_filename(".", NULL);
    g_autofree char *real = realpath(directory, NULL);
    g_autofree char *top = git_top(directory, NULL);
    if (!top || !real) return g_steal_pointer(&directory);
    while (files_is_within(real, top) && !g_str_equal(real, top)) {
        g_autofree char *path = g_build_filename(real, SETTINGS_FILE, NULL);
        if (g_file_test(path, G_FILE_TEST_EXISTS)) return g_steal_pointer(&real);
        *strrchr(real, '/') = '\0';
    }
    return g_steal_pointer(&top);
}

Settings *settings_load(GError **error) {
    g_autoptr(Settings) settings = g_new0(Settings, 1);
    settings->ownerships = g_ptr_array_new_with_free_func(ownership_free);
    settings->targets = g_ptr_array_new_with_free_func(setting_free);
    settings->bot = g_ptr_array_new_with_free_func(setting_free);
    settings->root = find_root();
    settings->path = g_build_filename(settings->root, SETTINGS_FILE, NULL);
    if (g_file_test(settings->path, G_FILE_TEST_EXISTS) && !parse(settings, error)) return NULL;
    return g_steal_pointer(&settings);
}
