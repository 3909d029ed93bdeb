#include "measure/side.h"

#include "base/files.h"
#include "base/git.h"
#include "base/process.h"

#include <stdlib.h>
#include <string.h>

enum { SHORT_HASH = 7 };

const char *side_label(const Side *side) { return side->context.facts[FACT_LABEL]; }

bool side_is_tree(const Side *side) { return side->kind == SIDE_DIRECTORY || side->kind == SIDE_REVISION; }

bool side_name_is_command(const char *name, const Settings *settings) {
    if (g_file_test(name, G_FILE_TEST_EXISTS) || !program_looks_like_command(name)) return false;
    g_autofree char *commit = git_commit(settings->root, name);
    return !commit;
}

static bool resolve_path(Side *side, const char *name, GError **error) {
    g_autofree char *real = realpath(name, NULL);
    if (!real) return lab_fail_errno(error, name);
    if (g_file_test(real, G_FILE_TEST_IS_DIR))
        side->kind = SIDE_DIRECTORY;
    else if (files_is_c(name) || files_is_cxx(name))
        side->kind = SIDE_SOURCE;
    else if (g_file_test(real, G_FILE_TEST_IS_EXECUTABLE))
        side->kind = SIDE_PROGRAM;
    else
        return lab_fail(error, "%s is neither a C or C++ source file nor an executable program", name);
    /* A linked file keeps its own name and folder, on which its language and its includes depend. */
    bool as_named = side->kind != SIDE_DIRECTORY;
    side->path = as_named ? files_absolute(name) : g_strdup(real);
    context_set(&side->context, FACT_LABEL, name);

    g_autofree char *directory = as_named ? g_path_get_dirname(real) : g_strdup(real);
    g_autofree char *commit = side->kind == SIDE_PROGRAM ? NULL : git_commit(directory, "HEAD");
    g_autofree char *state = commit ? g_strconcat(commit, git_has_changes(directory) ? "-dirty" : "", NULL) : NULL;
    context_set(&side->context, FACT_COMMIT, state);
    return true;
}

static bool resolve_revision(Side *side, const char *name, const char *commit, const Settings *settings,
                             GError **error) {
    side->kind = SIDE_REVISION;
    side->path = git_top(settings->root, error);
    g_autofree char *label = g_str_has_prefix(commit, name) ? g_strndup(commit, SHORT_HASH)
                                                            : g_strdup_printf("%s (%.*s)", name, SHORT_HASH, commit);
    context_set(&side->context, FACT_LABEL, label);
    context_set(&side->context, FACT_COMMIT, commit);
    return side->path != NULL;
}

/* A project may lie in a folder of its repository, and use what is beside it. So a working tree of it is copied from
 * the top, as a revision is. */
static char *place_of_folder(const char *folder, const Settings *settings) {
    g_autofree char *top = git_top(settings->root, NULL);
    const char *place =
        top && strlen(top) > 1 && files_is_within(settings->root, top) ? settings->root + strlen(top) : "";
    g_autofree char *own_top = *place ? git_top(folder, NULL) : NULL;
    g_autofree char *project = own_top ? g_strconcat(own_top, place, NULL) : NULL;
    return g_strdup(g_strcmp0(project, folder) == 0 && git_tracks(own_top, folder) ? place : "");
}

static bool resolve_name(Side *side, const char *name, const Settings *settings, GError **error) {
    g_autofree char *commit = git_commit(settings->root, name);
    bool exists = g_file_test(name, G_FILE_TEST_EXISTS);
    if (commit && exists)
        return lab_fail(error, "%s is both a path and a git revision; write ./%s for the path or %s~0 for the revision",
                        name, name, name);
    if (commit) return resolve_revision(side, name, commit, settings, error);
    if (exists) return resolve_path(side, name, error);
    g_autoptr(GError) cause = NULL;
    g_autofree char *top = git_top(settings->root, &cause);
    g_autofree char *tool = g_find_program_in_path(name);
    if (tool && (top || strstr(cause->message, "not a git repository")))
        return lab_fail(error, "%s: no such file, folder or git revision; to time it as a command, pass --commands",
                        name);
    g_autofree char *advice = top ? git_advice_on_revision(top, name) : NULL;
    if (top) return lab_fail(error, "%s: no such file, folder or git revision%s", name, advice);
    return lab_fail(error, "%s: no such file or folder, and no repository to look for a revision in\n%s", name,
                    cause->message);
}

static void append_words(GString *text, char *const *words) {
    for (; words && *words; words++)
        if (**words) g_string_append_printf(text, text->len ? " %s" : "%s", *words);
}

static bool set_variables(Side *side, char *const *assignments, GError **error) {
    for (; assignments && *assignments; assignments++) {
        g_auto(GStrv) parts = g_strsplit(*assignments, "=", 2);
        if (g_strv_length(parts) != 2 || !*parts[0]) return lab_fail(error, "--env %s: write KEY=VALUE", *assignments);
        side->environment = g_environ_setenv(side->environment, parts[0], parts[1], TRUE);
    }
    return true;
}

/* "ccache gcc-12 -m32" gives "ccache g++-12 -m32". A compiler that we do not know leaves CXX as it is. */
static void set_cxx_like(Side *side, const char *cc) {
    static const char *const twins[][2] = {{"clang", "clang++"}, {"gcc", "g++"}, {"icx", "icpx"}, {"cc", "c++"}};
    for (size_t i = 0; cc && i < G_N_ELEMENTS(twins); i++) {
        g_autofree char *pattern = g_strdup_printf("(?<![^ /-])%s(?=(-[\\d.]+)?( |$))", twins[i][0]);
        g_autoptr(GRegex) name = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
        if (!g_regex_match(name, cc, 0, NULL)) continue;
        g_autofree char *cxx = g_regex_replace_literal(name, cc, -1, 0, twins[i][1], 0, NULL);
        side->environment = g_environ_setenv(side->environment, "CXX", cxx, TRUE);
        return;
    }
}

static bool apply_options(Side *side, const Settings *settings, const SideOptions *shared, const SideOptions *own,
                          GError **error) {
    side->environment = process_environment();
    set_cxx_like(side, own->cc ? own->cc : shared->cc);
    if (!set_variables(side, shared->variables, error) || !set_variables(side, own->variables, error)) return false;
    g_autoptr(GString) variables = g_string_new(NULL);
    append_words(variables, shared->variables);
    append_words(variables, own->variables);
    context_set(&side->context, FACT_ENVIRONMENT, variables->len ? variables->str : NULL);
    if (side->kind == SIDE_PROGRAM || side->kind == SIDE_COMMAND)
        return (!own->cc && !own->cflags) ||
               lab_fail(error, "%s is already built, so --cc and --cflags cannot apply to it", side_label(side));

    const char *inherited_cc = g_environ_getenv(side->environment, "CC");
    side->cc = g_strdup(own->cc                         ? own->cc
                        : shared->cc                    ? shared->cc
                        : inherited_cc && *inherited_cc ? inherited_cc
                                                        : "cc");
    bool set_by_project = side->kind != SIDE_SOURCE && settings->cflags;
    GString *cflags = g_string_new(set_by_project ? settings->cflags : USUAL_CFLAGS);
    append_words(cflags, (char *[]){(char *)g_environ_getenv(side->environment, "CFLAGS"), NULL});
    append_words(cflags, shared->cflags);
    append_words(cflags, own->cflags);
    side->cflags = g_string_free(cflags, FALSE);
    context_set(&side->context, FACT_FLAGS, side->cflags);
    return true;
}

Side *side_resolve(const char *name, const Settings *settings, const SideOptions *shared, const SideOptions *own,
                   GError **error) {
    g_autoptr(Side) side = g_new0(Side, 1);
    if (!resolve_name(side, name, settings, error) || !apply_options(side, settings, shared, own, error)) return NULL;
    if (side->kind == SIDE_DIRECTORY) side->place = place_of_folder(side->path, settings);
    if (side->kind == SIDE_REVISION) side->place = g_strdup(settings->root + strlen(side->path));
    return g_steal_pointer(&side);
}

Side *side_of_command(const char *text, const Settings *settings, const SideOptions *shared, const SideOptions *own,
                      GError **error) {
    g_autoptr(Side) side = g_new0(Side, 1);
    side->kind = SIDE_COMMAND;
    context_set(&side->context, FACT_LABEL, text);
    return apply_options(side, settings, shared, own, error) ? g_steal_pointer(&side) : NULL;
}

void side_free(Side *side) {
    g_clear_pointer(&side->tree, cache_entry_free);
    g_clear_pointer(&side->scratch, cache_entry_free);
    context_clear(&side->context);
    g_strfreev(side->environment);
    g_free(side->path);
    g_free(side->place);
    g_free(side->copy);
    g_free(side->cc);
    g_free(side->cflags);
    program_clear(&side->program);
    g_free(side->directory);
    g_free(side);
}

/* A folder of the project, as against another copy of it that happens to lie inside. */
static bool is_part_of_project(const Side *side, const Settings *settings) {
    return side->kind == SIDE_DIRECTORY && files_is_within(side->path, settings->root) &&
           git_tracks(settings->root, side->path);
}

char *sides_find_slip(Side *const *sides, size_t count, const Settings *settings) {
    bool uses_revision = false;
    for (size_t i = 0; i < count; i++) uses_revision |= sides[i]->kind == SIDE_REVISION;
    if (!uses_revision) return NULL;

    g_autofree char *head = git_commit(settings->root, "HEAD");
    const Side *inner = NULL;
    bool uses_head = false;
    for (size_t i = 0; i < count; i++) {
        if (sides[i]->kind == SIDE_DIRECTORY && g_str_equal(sides[i]->path, settings->root)) return NULL;
        if (is_part_of_project(sides[i], settings)) inner = sides[i];
        uses_head |= sides[i]->kind == SIDE_REVISION && g_strcmp0(sides[i]->context.facts[FACT_COMMIT], head) == 0;
    }
    g_autofree char *here = realpath(".", NULL);
    const char *root = g_strcmp0(here, settings->root) == 0 ? "." : settings->root;
    if (inner)
        return g_strdup_printf("%s is only a part of the project, and a revision is all of it; the whole is %s",
                               side_label(inner), root);
    if (uses_head && git_has_changes(settings->root))
        return g_strdup_printf("HEAD leaves out your uncommitted changes; to time them, name %s as a side", root);
    return NULL;
}
