#include "measure/build_key.h"

#include "base/files.h"
#include "base/process.h"
#include "base/warden.h"

#include <string.h>
#include <sys/stat.h>

static void add_text(GChecksum *key, const char *text) {
    g_checksum_update(key, (const guchar *)text, (gssize)strlen(text) + 1);
}

static void add_file_stamp(GChecksum *key, const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return;
    gint64 stamp[] = {status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    g_checksum_update(key, (const guchar *)stamp, sizeof stamp);
}

/* Sources outside the tree, such as today's benchmark built against an old commit. */
static void add_files_named_in(GChecksum *key, const char *command) {
    static const char *const inputs[] = {".c", ".cc", ".cpp", ".cxx", ".h",  ".hpp",   ".s", ".S",
                                         ".a", ".so", ".sh",  ".py",  ".mk", ".cmake", NULL};
    g_auto(GStrv) words = NULL;
    add_text(key, command);
    if (!g_shell_parse_argv(command, NULL, &words, NULL)) return;
    for (char **word = words; *word; word++) {
        (*word)[strcspn(*word, ";")] = '\0';
        const char *equals = strchr(*word, '='), *path = equals ? equals + 1 : *word;
        if (g_path_is_absolute(path) && files_has_suffix(path, inputs)) add_file_stamp(key, path);
    }
}

/* A build may read any variable, so all count but those that only tell one shell or job from another. */
static void add_environment(GChecksum *key, char **environment) {
    g_autoptr(GRegex) incidental =
        g_regex_new("^(_|PWD|OLDPWD|SHLVL|COLUMNS|LINES|DISPLAY|WINDOW(ID)?|STY|GPG_TTY|" WARDEN_VARIABLE "|"
                    "(TERM|TMUX|SSH|XDG|DBUS|GNOME|KONSOLE|VSCODE|SLURMD?)(_\\w*)?)=",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GList) variables = NULL;
    for (char **variable = environment; *variable; variable++)
        if (!g_regex_match(incidental, *variable, 0, NULL))
            variables = g_list_insert_sorted(variables, *variable, (GCompareFunc)strcmp);
    for (GList *item = variables; item; item = item->next) add_text(key, item->data);
}

static void add_compiler(GChecksum *key, const Side *side) {
    g_autofree char *script = g_strconcat(side->cc, " --version", NULL);
    const char *argv[] = {"sh", "-c", script, NULL};
    Command command = {.argv = argv, .environment = side->environment, .stdout_use = STDOUT_CAPTURED};
    g_autoptr(GString) version = process_run(&command, NULL);
    add_text(key, version ? version->str : "");
    add_text(key, side->cc);
    add_file_stamp(key, side->cc);
}

char *build_key(const Side *side, const char *sources, const char *command, const Installation *installation) {
    enum { KEY_DIGITS = 24 };
    g_autoptr(GChecksum) key = g_checksum_new(G_CHECKSUM_SHA256);
    add_text(key, sources);
    add_files_named_in(key, command);
    add_files_named_in(key, side->cflags);
    add_compiler(key, side);
    add_environment(key, side->environment);
    add_text(key, g_get_host_name()); /* -march=native, with a home folder shared between machines */
    add_file_stamp(key, installation->harness);
    add_file_stamp(key, installation->liblane);
    return g_strndup(g_checksum_get_string(key), KEY_DIGITS);
}
