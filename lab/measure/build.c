#include "measure/build.h"

#include "base/files.h"
#include "base/process.h"
#include "measure/build_key.h"
#include "measure/checkout.h"
#include "measure/snapshot.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Side *side;
    const Recipe *recipe;
    const char *bench;
    const Installation *installation;
    Progress *progress;
} Build;

static bool is_given(const char *setting) { return setting && *setting; }

/* The setting is for trees alone. */
char *side_bench(const Side *side, const Recipe *recipe) {
    const Settings *settings = recipe->settings;
    if (recipe->bench) return files_absolute(recipe->bench);
    return side_is_tree(side) && is_given(settings->bench) ? g_canonicalize_filename(settings->bench, settings->root)
                                                           : NULL;
}

bool side_check_recipe(const Side *side, const Recipe *recipe, GError **error) {
    const char *program = recipe->settings->program;
    g_autofree char *bench = side_bench(side, recipe);
    if (bench && !g_file_test(bench, G_FILE_TEST_IS_REGULAR))
        return lab_fail(error, "%s: no such file, but %s names it", bench,
                        recipe->bench ? "--bench" : "the setting `bench`");
    if (bench && (side->kind == SIDE_PROGRAM || side->kind == SIDE_COMMAND))
        return lab_fail(error, "%s is already built, so --bench cannot be built against it", side_label(side));
    if (bench || !side_is_tree(side) || is_given(recipe->settings->command)) return true;
    if (!is_given(program))
        return lab_fail(error,
                        "%s: how is it built? Run `lanelab init` to put `build` and `program` in %s, "
                        "or pass --build CMD with --program PATH or --command CMD, or --bench FILE",
                        side_label(side), SETTINGS_FILE);
    /* One binary would be timed against itself, but a script or a tool with arguments can serve every side. */
    bool is_absolute = g_path_is_absolute(program);
    if (g_str_has_prefix(program, "../") ||
        (is_absolute && (files_is_elf(program) || g_file_test(program, G_FILE_TEST_IS_DIR))))
        return lab_fail(error, "program %s must be a path inside the side, relative to its root", program);
    return true;
}

static char **search_too(char **environment, const char *variable, const char *directory) {
    const char *now = g_environ_getenv(environment, variable);
    g_autofree char *path = is_given(now) ? g_strconcat(now, ":", directory, NULL) : g_strdup(directory);
    return g_environ_setenv(environment, variable, path, TRUE);
}

/* The build finds our harness whether or not lanelab is installed. */
static char **build_environment(const Build *build) {
    const Side *side = build->side;
    const char *inherited = g_environ_getenv(side->environment, "CXXFLAGS");
    g_autofree char *cxxflags = g_strjoin(" ", side->cflags, inherited, NULL);
    const char *const variables[][2] = {{"CC", side->cc},
                                        {"CFLAGS", side->cflags},
                                        {"CXXFLAGS", cxxflags},
                                        {"LANELAB_INCLUDE", build->installation->include_directory},
                                        {"LANELAB_LIB", build->installation->library_directory},
                                        {"TMPDIR", cache_for_temporaries(side->scratch)}};
    char **environment = process_in_english(g_strdupv(side->environment));
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        environment = g_environ_setenv(environment, variables[i][0], variables[i][1], TRUE);
    g_autofree char *pkgconfig = g_build_filename(build->installation->library_directory, "pkgconfig", NULL);
    environment = search_too(environment, "PKG_CONFIG_PATH", pkgconfig);
    return search_too(environment, "CMAKE_PREFIX_PATH", build->installation->prefix);
}

/* The user knows the files by their places in the project, and not in our copy of it. */
static void shorten_paths(GError *error, const char *root) {
    g_autofree char *prefix = g_strconcat(root, g_str_has_suffix(root, "/") ? "" : "/", NULL);
    GString *message = g_string_new(error->message);
    g_string_replace(message, prefix, "", 0);
    g_free(error->message);
    error->message = g_string_free(message, FALSE);
}

static bool run_script(const Build *build, const char *script, GError **error) {
    g_auto(GStrv) environment = build_environment(build);
    Command command = {.argv = (const char *[]){"sh", "-c", script, NULL},
                       .directory = build->side->directory,
                       .environment = environment,
                       .progress = build->progress};
    g_autoptr(GString) output = process_run(&command, error);
    if (!output && error && build->side->tree) shorten_paths(*error, build->side->directory);
    if (!output) g_prefix_error(error, "%s does not build: the command ", side_label(build->side));
    return output != NULL;
}

/* Follows a build's log with `advice`, if it shows a `symptom`. Returns whether it does. */
static bool advise(GError **error, const char *symptom, const char *advice) {
    if (!error || !g_regex_match_simple(symptom, (*error)->message, G_REGEX_RAW, 0)) return false;
    char *message = g_strconcat((*error)->message, "\n", advice, NULL);
    g_free((*error)->message);
    (*error)->message = message;
    return true;
}

static void append_path(GString *script, const char *path) {
    g_autofree char *quoted = g_shell_quote(path);
    g_string_append_printf(script, " %s", quoted);
}

/* A folder with the harness's header alone. It comes first, so that an old copy in a side cannot shadow it. */
static bool append_harness_include(const Build *build, GString *script, GError **error) {
    g_autofree char *headers = g_build_filename(build->installation->include_directory, "lanelab", NULL);
    g_autofree char *link = g_build_filename(build->side->scratch->path, "lanelab", NULL);
    append_path(g_string_append(script, " -I"), build->side->scratch->path);
    return symlink(headers, link) == 0 || lab_fail_errno(error, link);
}

static char *real_folder_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    return realpath(folder, NULL);
}

/* The rest of `folder` below the innermost side, or project, that holds it. NULL when none does. */
static const char *place_in_project(const char *folder, const Recipe *recipe) {
    const char *root = recipe->settings->root;
    const char *place = files_is_within(folder, root) ? folder + strlen(root) : NULL;
    for (size_t i = 0; i < MOST_SIDES && recipe->sides[i]; i++) {
        const Side *side = recipe->sides[i];
        g_autofree char *top = side->kind == SIDE_SOURCE ? real_folder_of(side->path) : g_strdup(side->path);
        if (side->kind != SIDE_REVISION && top && files_is_within(folder, top) &&
            (!place || folder + strlen(top) > place))
            place = folder + strlen(top);
    }
    return place;
}

/* Compiled where it lies, the benchmark's quoted includes would give every side the same headers. So it is compiled
 * through a link, as if from its own place in the side. Only what the side lacks comes from beside it. */
static bool append_bench(const Build *build, GString *script, GError **error) {
    const Side *side = build->side;
    g_autofree char *folder = real_folder_of(build->bench);
    const char *place = folder ? place_in_project(folder, build->recipe) : NULL;
    if (!place) {
        append_path(script, build->bench);
        return true;
    }
    g_autofree char *top = side->directory ? g_strdup(side->directory) : g_path_get_dirname(side->path);
    g_autofree char *in_side = g_build_filename(top, place, NULL);
    g_autofree char *name = g_path_get_basename(build->bench);
    g_autofree char *link = g_build_filename(side->scratch->path, name, NULL);
    if (side->tree && !files_make_directory(in_side, error)) return false; /* or "../x.h" would lead nowhere */
    append_path(g_string_append(script, " -iquote"), in_side);
    append_path(g_string_append(script, " -idirafter"), folder);
    append_path(script, link);
    return symlink(build->bench, link) == 0 || lab_fail_errno(error, link);
}

/* The folder that `word` has the linker take shared libraries from, or NULL. */
static char *library_folder(char *const *word) {
    if (g_str_has_prefix(*word, "-L")) return g_strdup((*word)[2] ? *word + 2 : word[1]);
    return **word != '-' && files_is_shared_library(*word) ? g_path_get_dirname(*word) : NULL;
}

/* The benchmark must load the libraries that it was linked with, or an installed copy would be timed on both sides.
 * Unlike the newer tag, DT_RPATH comes before LD_LIBRARY_PATH, and serves those libraries' own needs too. */
static void append_run_paths(GString *script, const char *flags, const char *root) {
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(flags, NULL, &words, NULL)) return;
    for (char **word = words; *word; word++) {
        g_autofree char *folder = library_folder(word);
        if (!folder) continue;
        const char *inside = g_str_has_prefix(folder, "$PWD/") ? folder + strlen("$PWD/") : folder;
        g_autofree char *path = g_canonicalize_filename(inside, root);
        if (files_is_within(path, root) && g_file_test(path, G_FILE_TEST_IS_DIR))
            append_path(g_string_append(script, " -Wl,--disable-new-dtags -Xlinker -rpath -Xlinker"), path);
    }
}

/* Its main() is linked only if the file has none. */
static const char google_libraries[] =
    " -lbenchmark_main $(pkg-config --cflags --libs benchmark 2>/dev/null || echo -lbenchmark)";

/* One compiler run: a source side, --bench, or both. A tree never gets our liblane, lest it stand in for the tree's. */
static bool compile_benchmark(const Build *build, GError **error) {
    Side *side = build->side;
    const char *bench = build->bench, *bench_flags = build->recipe->settings->bench_flags;
    bool from_source = side->kind == SIDE_SOURCE;
    bool on_google =
        (bench && program_source_is_google(bench)) || (from_source && program_source_is_google(side->path));
    g_autofree char *program = g_build_filename(side->scratch->path, "benchmark", NULL);

    g_autoptr(GString) script = g_string_new(side->cc);
    if (!append_harness_include(build, script, error)) return false;
    if (bench && !append_bench(build, script, error)) return false;
    if (from_source) append_path(script, side->path);
    g_string_append_printf(script, " %s %s", side->cflags, !from_source && bench_flags ? bench_flags : "");
    if (!from_source && bench_flags) append_run_paths(script, bench_flags, side->directory);
    if (on_google)
        g_string_append(script, google_libraries);
    else
        append_path(script, build->installation->harness);
    if (from_source) g_string_append(script, " -I\"$LANELAB_INCLUDE\" \"$LANELAB_LIB/liblane.a\"");
    if ((bench && files_is_cxx(bench)) || (from_source && files_is_cxx(side->path))) {
        /* The C driver links neither of these by itself. */
        g_string_append(script, " -lstdc++");
        if (strstr(side->cc, "clang") && strstr(side->cflags, "-fsanitize="))
            g_string_append(script, " -fsanitize-link-c++-runtime");
    }
    append_path(g_string_append(script, " -lm -pthread -o"), program);
    progress_step(build->progress, "compiling %s%s", bench ? "the benchmark against " : "", side_label(side));
    if (!run_script(build, script->str, error)) {
        const char *remedy =
            from_source ? "Name any other headers, sources or libraries that it needs with --cflags."
                        : "Name any other headers, sources or libraries that it needs in the setting `bench_flags`.";
        if (!advise(error, "benchmark/benchmark\\.h(: No such|' file not found)",
                    "Google Benchmark is missing; install the package libbenchmark-dev"))
            advise(error, "undefined (reference|symbol)|fatal error: .*(No such file|file not found)", remedy);
        return false;
    }
    program_from_file(&side->program, program, side->environment);
    /* Only a program with a main() of its own can have left the harness out. It is told so when it starts. */
    if (!on_google && side->program.kind != PROGRAM_GOOGLE) side->program.kind = PROGRAM_HARNESS;
    return true;
}

static bool fill_tree(const Build *build, const Snapshot *snapshot, const Checkout *checkout, const char *tree,
                      GError **error) {
    const Side *side = build->side;
    const Settings *settings = build->recipe->settings;
    progress_step(build->progress, "building %s", side_label(side));
    if (snapshot ? !snapshot_copy(snapshot, tree, error) : !checkout_write(checkout, tree, build->progress, error))
        return false;
    if (!is_given(settings->build)) return true;
    /* A program left from an earlier build must not pass for this one's. */
    g_autofree char *stale = g_build_filename(side->directory, settings->program, NULL);
    if (snapshot && is_given(settings->program) && files_is_elf(stale)) unlink(stale);
    if (run_script(build, settings->build, error)) return true;
    g_autofree char *remedy = g_strdup_printf(
        "If it builds by hand, the cause may be the flags that it was given: %s. The setting `cflags` chooses them.",
        side->cflags);
    advise(error, "#error|\\[-Werror", remedy);
    return false;
}

static bool find_program(Side *side, const Settings *settings, GError **error) {
    if (is_given(settings->command)) {
        program_from_command(&side->program, settings->command, side->directory, side->environment);
        return true;
    }
    if (program_from_setting(&side->program, settings, side->directory, side->environment, error)) return true;
    g_prefix_error(error, "%s: ", side_label(side));
    return false;
}

static bool is_built_for_another_side(const Build *build, const CacheEntry *entry) {
    for (size_t i = 0; i < MOST_SIDES; i++) {
        const Side *other = build->recipe->sides[i];
        if (other && other->tree && g_str_equal(other->tree->path, entry->path)) return true;
    }
    return false;
}

/* A build that another run is using cannot be made anew in its place. */
static CacheEntry *open_tree(const Build *build, const char *key, GError **error) {
    if (build->recipe->rebuild) cache_discard(key);
    g_autoptr(CacheEntry) entry = cache_open(key, build->progress, error);
    bool is_old = entry && entry->complete && build->recipe->rebuild && !is_built_for_another_side(build, entry);
    return is_old ? cache_open_scratch(error) : g_steal_pointer(&entry);
}

static bool build_tree(const Build *build, GError **error) {
    Side *side = build->side;
    const Settings *settings = build->recipe->settings;
    bool is_folder = side->kind == SIDE_DIRECTORY;
    g_autoptr(Snapshot) snapshot = !is_folder   ? NULL
                                   : side->copy ? snapshot_take(side->copy, error)
                                                : snapshot_take_from_top(side->path, side->place, error);
    g_autoptr(Checkout) checkout =
        is_folder ? NULL : checkout_find(side->path, side->context.facts[FACT_COMMIT], error);
    if (!snapshot && !checkout) return false;

    const char *state = snapshot ? g_checksum_get_string(snapshot->digest) : checkout_state(checkout);
    g_autofree char *sources = g_strconcat(state, side->path, "/", side->place, NULL);
    g_autofree char *key = build_key(side, sources, settings->build ? settings->build : "", build->installation);
    side->tree = open_tree(build, key, error);
    if (!side->tree) return false;

    g_autofree char *tree = g_build_filename(side->tree->path, "tree", NULL);
    side->directory = g_build_filename(tree, side->place, NULL);
    if (!side->tree->complete && !fill_tree(build, snapshot, checkout, tree, error)) return false;
    if (build->bench || find_program(side, settings, error))
        return side->tree->complete || cache_complete(side->tree, error);
    if (side->tree->complete) advise(error, "", "This build is from the cache. If it has lost files, pass --rebuild.");
    return false;
}

static bool build_in_cache(Side *side, const Recipe *recipe, Progress *progress, GError **error) {
    g_autoptr(Installation) installation = installation_find(error);
    side->scratch = installation ? cache_open_scratch(error) : NULL;
    if (!side->scratch) return false;
    g_autofree char *bench = side_bench(side, recipe);
    Build build = {side, recipe, bench, installation, progress};
    if (side->kind == SIDE_SOURCE) return compile_benchmark(&build, error);
    return build_tree(&build, error) && (!bench || compile_benchmark(&build, error));
}

bool side_build(Side *side, const Recipe *recipe, Progress *progress, GError **error) {
    if (side->kind == SIDE_PROGRAM) program_from_file(&side->program, side->path, side->environment);
    if (side->kind == SIDE_COMMAND) program_from_command(&side->program, side_label(side), NULL, side->environment);
    GError *cause = NULL;
    if (side->program.argv || build_in_cache(side, recipe, progress, &cause)) return true;
    if (cache_check_room(cause->message, error))
        g_propagate_error(error, cause);
    else
        g_error_free(cause);
    return false;
}
