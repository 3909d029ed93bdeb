#include "base/settings.h"

#include "base/files.h"
#include "base/git.h"

#include <string.h>

static const struct {
    const char *key;
    size_t offset;
    bool for_the_shell;
    const char *comment, *example;
} known[] = {{"build", offsetof(Settings, build), true,
              "Runs in sh at the root of a copy of each side, with CC, CFLAGS and CXXFLAGS set.", "make bench"},
             {"program", offsetof(Settings, program), false,
              "The benchmark program that the build makes, a folder of Google Benchmark programs, or a command that "
              "prints results.",
              "bench"},
             {"command", offsetof(Settings, command), true, "Or a command to time whole.", "./tool input.txt"},
             {"check_stdout", offsetof(Settings, check_stdout), false,
              "Whether that command must print the same on both sides.", "yes"},
             {"bench", offsetof(Settings, bench), false,
              "Or one benchmark file, as it is now, to compile against every side.", "bench/sum.c"},
             {"bench_flags", offsetof(Settings, bench_flags), true,
              "What such a file needs from a side: headers, and sources or libraries.", "-Iinclude src/*.c"},
             {"cflags", offsetof(Settings, cflags), true,
              "In place of -O3 -march=native -g, with functions and loops aligned to 64 bytes.", "-O2 -g"},
             {"threshold", offsetof(Settings, threshold), false, "The smallest change that matters.", "1%"}};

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

void settings_free(Settings *settings) {
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) g_free(*field(settings, i));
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

static bool take(Settings *settings, const char *key, const char *value, GError **error) {
    g_autofree char *spelling = g_strdelimit(g_ascii_strdown(key, -1), "-", '_');
    g_autoptr(GString) choices = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        g_string_append_printf(choices, i ? ", %s" : "%s", known[i].key);
        if (!g_str_equal(spelling, known[i].key)) continue;
        if (*field(settings, i)) return lab_fail(error, "\"%s\" is set twice", key);
        *field(settings, i) = plain_value(value, known[i].for_the_shell);
        return true;
    }
    return lab_fail(error, "\"%s\" is not a setting; there are %s", key, choices->str);
}

/* A line at a time, because GKeyFile tells neither where it failed nor that a key came twice.
 * Values are taken raw: a backslash belongs to the shell. */
static bool parse_line(Settings *settings, const char *line, GError **error) {
    g_autofree char *data = g_strconcat("[lanelab]\n", line, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    if (*line == ';') return true;
    if (!g_key_file_load_from_data(file, data, strlen(data), G_KEY_FILE_KEEP_TRANSLATIONS, NULL))
        return lab_fail(error, "\"%s\" is not `key = value`, a [heading] or a # comment", line);
    g_auto(GStrv) keys = g_key_file_get_keys(file, "lanelab", NULL, NULL);
    if (!keys[0]) return true;
    g_autofree char *value = g_key_file_get_value(file, "lanelab", keys[0], NULL);
    return take(settings, keys[0], value, error);
}

static bool parse(Settings *settings, GError **error) {
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    g_autofree char *text = NULL;
    gsize size;
    if (!g_file_get_contents(settings->path, &text, &size, error)) return false;
    if (strlen(text) != size) return lab_fail(error, "%s: holds null bytes; save it as UTF-8", settings->path);
    const char *start = text + (g_str_has_prefix(text, byte_order_mark) ? strlen(byte_order_mark) : 0);
    g_auto(GStrv) lines = g_regex_split_simple("\r\n|\r|\n", start, G_REGEX_RAW, 0);
    for (guint i = 0; lines[i]; i++) {
        if (parse_line(settings, g_strstrip(lines[i]), error)) continue;
        g_prefix_error(error, "%s:%u: ", settings->path, i + 1);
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
    settings->root = find_root();
    settings->path = g_build_filename(settings->root, SETTINGS_FILE, NULL);
    if (g_file_test(settings->path, G_FILE_TEST_EXISTS) && !parse(settings, error)) return NULL;
    return g_steal_pointer(&settings);
}
