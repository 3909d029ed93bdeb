#include "measure/checkout.h"

#include "base/files.h"
#include "base/git.h"
#include "base/process.h"

#include <string.h>

/* The project, or a submodule at any depth. */
typedef struct {
    char *place; /* from the top of the copy */
    char *commit;
    char *git_directory; /* NULL when it has not been fetched */
} Part;

struct Checkout {
    char *top;
    GArray *parts; /* each before its own submodules */
    GString *state;
};

/* For git in a repository's own folder. The tree that a submodule's settings name may be gone. */
#define IN_PLACE "--git-dir=.", "--work-tree=."

static char *git_path(const Part *part, const char *name, GError **error) {
    return git_output(part->git_directory, error, IN_PLACE, "rev-parse", "--path-format=absolute", "--git-path", name,
                      NULL);
}

static bool has_commit(const Part *part) {
    return git_run(part->git_directory, NULL, IN_PLACE, "cat-file", "-e", part->commit, NULL);
}

/* Git keeps a submodule's repository under its name, even when the present tree has moved or dropped it. */
static char *kept_repository(const Part *parent, const char *path) {
    g_autofree char *blob = g_strconcat("--blob=", parent->commit, ":.gitmodules", NULL);
    g_autoptr(GPtrArray) settings = git_records(parent->git_directory, NULL, IN_PLACE, "config", "-z", blob,
                                                "--get-regexp", "^submodule\\..*\\.path$", NULL);
    g_autofree char *ending = g_strconcat(".path\n", path, NULL);
    g_autofree char *common = git_output(parent->git_directory, NULL, IN_PLACE, "rev-parse", "--path-format=absolute",
                                         "--git-common-dir", NULL);
    for (guint i = 0; common && settings && i < settings->len; i++) {
        char *name = (char *)settings->pdata[i] + strlen("submodule.");
        if (!g_str_has_suffix(name, ending) || strstr(name, "..")) continue;
        name[strlen(name) - strlen(ending)] = '\0';
        return g_build_filename(common, "modules", name, NULL);
    }
    return NULL;
}

static char *repository_at(const char *folder, GError **error) {
    return git_output(folder, error, "rev-parse", "--absolute-git-dir", NULL);
}

/* Gives `part` the repository that has its commit. Fails if there is one, and it lacks the commit. */
static bool locate_submodule(const Checkout *checkout, const Part *parent, const char *path, Part *part,
                             GError **error) {
    g_autofree char *folder = g_build_filename(checkout->top, part->place, NULL);
    g_autofree char *marker = g_build_filename(folder, ".git", NULL);
    bool is_present = g_file_test(marker, G_FILE_TEST_EXISTS);
    part->git_directory = is_present ? repository_at(folder, error) : NULL;
    if (is_present && (!part->git_directory || has_commit(part))) return part->git_directory;
    g_free(part->git_directory);
    part->git_directory = kept_repository(parent, path);
    if (part->git_directory && has_commit(part)) return true;
    g_clear_pointer(&part->git_directory, g_free);
    return !is_present ||
           lab_fail(error, "submodule %s has no commit %.7s%s", part->place, part->commit,
                    *git_advice_if_shallow(folder) ? git_advice_if_shallow(folder) : "; `git fetch` there may get it");
}

static bool add_submodules(Checkout *checkout, Part parent, GError **error) {
    static const char prefix[] = "160000 commit ";
    g_autoptr(GPtrArray) entries =
        git_records(parent.git_directory, error, IN_PLACE, "ls-tree", "-r", "-d", "-z", parent.commit, NULL);
    for (guint i = 0; entries && i < entries->len; i++) {
        if (!g_str_has_prefix(entries->pdata[i], prefix)) continue;
        g_auto(GStrv) fields = g_strsplit((char *)entries->pdata[i] + strlen(prefix), "\t", 2);
        Part part = {g_build_filename(parent.place, fields[1], NULL), g_strdup(fields[0]), NULL};
        bool located = locate_submodule(checkout, &parent, fields[1], &part, error);
        g_array_append_val(checkout->parts, part);
        if (!located) return false;
        if (!part.git_directory) g_string_append_printf(checkout->state, "\n%s\n", part.place);
    }
    return entries != NULL;
}

static void part_clear(gpointer data) {
    Part *part = data;
    g_free(part->place);
    g_free(part->commit);
    g_free(part->git_directory);
}

Checkout *checkout_find(const char *repository, const char *commit, GError **error) {
    char *git_directory = repository_at(repository, error);
    if (!git_directory) return NULL;
    g_autoptr(Checkout) checkout = g_new(Checkout, 1);
    *checkout = (Checkout){g_strdup(repository), g_array_new(FALSE, FALSE, sizeof(Part)), g_string_new(commit)};
    g_array_set_clear_func(checkout->parts, part_clear);
    g_array_append_vals(checkout->parts, &(Part){g_strdup(""), g_strdup(commit), git_directory}, 1);
    for (guint i = 0; i < checkout->parts->len; i++) {
        Part part = g_array_index(checkout->parts, Part, i);
        if (part.git_directory && !add_submodules(checkout, part, error)) return NULL;
    }
    return g_steal_pointer(&checkout);
}

void checkout_free(Checkout *checkout) {
    g_free(checkout->top);
    g_array_unref(checkout->parts);
    g_string_free(checkout->state, TRUE);
    g_free(checkout);
}

const char *checkout_state(const Checkout *checkout) { return checkout->state->str; }

/* Git wants no file rather than an empty one, and an end to its last line. */
static bool write_git_file(const char *destination, const char *name, const char *lines, GError **error) {
    if (!*lines) return true;
    g_autofree char *path = g_build_filename(destination, ".git", name, NULL);
    g_autofree char *text = g_strconcat(lines, g_str_has_suffix(lines, "\n") ? "" : "\n", NULL);
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0666, error);
}

/* Unlike `git worktree`, this leaves no trace in the repository; unlike `git clone`, it reaches any commit. */
static bool borrow_objects(const Part *part, const char *destination, GError **error) {
    g_autofree char *objects = git_init_for(destination, part->commit, error) ? git_path(part, "objects", error) : NULL;
    g_autofree char *shallow_path = objects ? git_path(part, "shallow", error) : NULL;
    if (!shallow_path) return false;
    g_autofree char *shallow = NULL;
    g_file_get_contents(shallow_path, &shallow, NULL, NULL);
    g_autofree char *tags = git_output(part->git_directory, error, IN_PLACE, "for-each-ref",
                                       "--format=%(objectname) %(refname)", "refs/tags", NULL);
    return tags && write_git_file(destination, "objects/info/alternates", objects, error) &&
           write_git_file(destination, "shallow", shallow ? shallow : "", error) &&
           write_git_file(destination, "packed-refs", tags, error) &&
           write_git_file(destination, "HEAD", part->commit, error);
}

/* The original repository does the writing, so that its filters apply and a partial clone fetches what it lacks. */
static bool write_files(const Part *part, const char *destination, GError **error) {
    g_autofree char *index = g_build_filename(destination, ".git", "index", NULL);
    g_auto(GStrv) environment = g_environ_setenv(process_environment(), "GIT_INDEX_FILE", index, TRUE);
    const char *arguments[] = {"--git-dir",
                               part->git_directory,
                               "--work-tree",
                               destination,
                               "-c",
                               "core.splitIndex=false",
                               "-c",
                               "index.sparse=false",
                               "read-tree",
                               "--reset",
                               "-u",
                               "--no-sparse-checkout",
                               "--no-recurse-submodules",
                               part->commit,
                               NULL};
    g_autoptr(GString) output = git_call(part->git_directory, environment, arguments, error);
    if (!output) g_prefix_error(error, "cannot check out %s: ", part->commit);
    return output != NULL;
}

bool checkout_write(const Checkout *checkout, const char *destination, Progress *progress, GError **error) {
    for (guint i = 0; i < checkout->parts->len; i++) {
        const Part *part = &g_array_index(checkout->parts, Part, i);
        g_autofree char *folder = g_build_filename(destination, part->place, NULL);
        if (!part->git_directory)
            progress_note(progress, "warning: submodule %s is left empty; `git submodule update --init` fetches it",
                          part->place);
        else if (!borrow_objects(part, folder, error) || !write_files(part, folder, error))
            return false;
    }
    return true;
}
