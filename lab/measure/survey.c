#include "measure/survey.h"

#include "base/files.h"
#include "base/text.h"
#include "measure/side.h"
#include "measure/survey_cmake.h"

#include <string.h>

/* Release's own -O3 would come after CFLAGS, and undo a level given with --cflags. */
#define CMAKE_OPTIONS                                                                                                  \
    "--no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG "                                \
    "-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DBUILD_SHARED_LIBS=OFF"

typedef struct {
    const Snapshot *snapshot;
    char *benchmark_file;
    const char *cmake_top, *build_folder; /* the first is NULL if CMake does not build the project */
    bool has_library, uses_highway;
    guint c_sources, cxx_sources, cxx_headers;
    const char *cxx_standard;   /* a flag, if the project asks for more than compilers give by default */
    GPtrArray *sources;         /* with no main() and no benchmark */
    GHashTable *mixed_patterns; /* globs that would take in other files too */
    GPtrArray *header_folders, *headers;
    GHashTable *included;      /* the names in quotes after #include */
    GPtrArray *cmake_projects; /* the folders that CMake could start from */
} Survey;

static bool matches(const char *pattern, const char *text) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static bool is_beside_the_product(const char *path) {
    return matches("(?i)(^|/)(\\.|(tests?|examples?|samples?|docs?|fuzz\\w*|bench\\w*|tools?|contrib|demos?)/)", path);
}

/* "src/a.c" gives the glob of all C files in src. */
static char *pattern_of(const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *word = text_shell_word(folder);
    return g_strconcat(word, "/*", strrchr(path, '.'), NULL);
}

static void add_once(GPtrArray *words, const char *word) {
    if (!g_ptr_array_find_with_equal_func(words, word, g_str_equal, NULL)) g_ptr_array_add(words, g_strdup(word));
}

static void look_at_cmake(Survey *survey, const char *path, const char *text) {
    if (g_str_equal(path, "CMakeLists.txt") ||
        (matches("(?i)^\\s*project\\s*\\(", text) && !is_beside_the_product(path) &&
         !survey_is_vendored(survey->snapshot, path)))
        g_ptr_array_add(survey->cmake_projects, g_path_get_dirname(path));
    if (is_beside_the_product(path)) return;
    survey->has_library |= matches(
        "(?i)^\\s*add_library\\s*\\(\\s*\\S+\\s+(?!\\s|(MODULE|OBJECT|INTERFACE|ALIAS|\\w+ IMPORTED)\\b)", text);
    if (matches("(CXX_STANDARD\\s+|cxx_std_)20\\b", text)) survey->cxx_standard = " -std=gnu++20";
    if (matches("(CXX_STANDARD\\s+|cxx_std_)23\\b", text)) survey->cxx_standard = " -std=gnu++2b";
}

static void look_at_source(Survey *survey, const char *path, const char *text) {
    bool is_benchmark = matches("^\\s*(LANE_BENCH(_SETUP)?|BENCHMARK(_F|_TEMPLATE|_CAPTURE)?)\\s*\\(\\s*\\w", text);
    if (is_benchmark && !survey->benchmark_file && !survey_is_vendored(survey->snapshot, path))
        survey->benchmark_file = g_strdup(path);
    if (is_benchmark || is_beside_the_product(path) || matches("^(int\\s+)?main\\s*\\(", text)) {
        g_hash_table_add(survey->mixed_patterns, pattern_of(path));
    } else {
        g_ptr_array_add(survey->sources, g_strdup(path));
        ++*(files_is_cxx(path) ? &survey->cxx_sources : &survey->c_sources);
    }
}

/* Under a folder named include, headers are named from there. */
static void look_at_header(Survey *survey, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    char *include = g_str_has_prefix(folder, "include/") ? folder : strstr(folder, "/include/");
    if (include) *strchr(include + 1, '/') = '\0';
    if (is_beside_the_product(path)) return;
    add_once(survey->header_folders, folder);
    g_ptr_array_add(survey->headers, g_strdup(path));
    survey->cxx_headers += !g_str_has_suffix(path, ".h");
}

static void look_at_includes(Survey *survey, const char *text) {
    g_auto(GStrv) parts = g_regex_split_simple("#\\s*include\\s*\"([^\"\\n]+)\"", text, G_REGEX_RAW, 0);
    for (guint i = 1, count = g_strv_length(parts); i < count; i += 2)
        g_hash_table_add(survey->included, g_strdup(parts[i]));
}

/* lib/store/block.h, included as "store/block.h", is named from lib. */
static void add_folders_of_includes(Survey *survey) {
    for (guint i = 0; i < survey->headers->len; i++) {
        const char *path = survey->headers->pdata[i];
        for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
            g_autofree char *folder = g_strndup(path, (gsize)(slash - path));
            if (strchr(slash + 1, '/') && g_hash_table_contains(survey->included, slash + 1))
                add_once(survey->header_folders, folder);
        }
    }
}

static bool lies_in(const char *path, const char *folder) {
    return g_str_has_prefix(path, folder) && path[strlen(folder)] == '/';
}

/* As against a part of it, or a library that it has taken in. */
static bool builds_the_project(const Survey *survey, const char *folder) {
    if (matches("(?i)^\\.$|(^|/)cmake$", folder)) return true;
    if (survey->benchmark_file && lies_in(survey->benchmark_file, folder)) return true;
    for (guint i = 0; i < survey->sources->len; i++)
        if (!lies_in(survey->sources->pdata[i], folder) &&
            !survey_is_vendored(survey->snapshot, survey->sources->pdata[i]))
            return false;
    return true;
}

static void choose_folders(Survey *survey) {
    for (guint i = 0; i < survey->cmake_projects->len; i++) {
        const char *folder = survey->cmake_projects->pdata[i];
        bool is_further_out =
            !survey->cmake_top || g_str_equal(folder, ".") || strlen(folder) < strlen(survey->cmake_top);
        if (is_further_out && builds_the_project(survey, folder)) survey->cmake_top = folder;
    }
    bool is_taken = g_ptr_array_find_with_equal_func(survey->snapshot->paths, "build", g_str_equal, NULL);
    survey->build_folder = is_taken ? "build-lanelab" : "build";
}

static void look_at(Survey *survey, const char *path) {
    bool is_header = files_has_suffix(path, (const char *[]){".h", ".hh", ".hpp", NULL});
    bool is_cmake = g_str_has_suffix(path, "CMakeLists.txt"), is_source = files_is_c(path) || files_is_cxx(path);
    if (is_header) look_at_header(survey, path);
    g_autofree char *full = g_build_filename(survey->snapshot->root, path, NULL);
    g_autofree char *text = NULL;
    if (!(is_header || is_cmake || is_source) || !g_file_get_contents(full, &text, NULL, NULL)) return;
    if (is_cmake) look_at_cmake(survey, path, text);
    if (is_source) look_at_source(survey, path, text);
    if (!is_cmake) look_at_includes(survey, text);
    survey->uses_highway |= strstr(text, "hwy/highway.h") != NULL;
}

/* Globs where they are exact, since another commit may have other files. */
static void append_sources(GString *flags, const Survey *survey) {
    g_autoptr(GHashTable) written = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < survey->sources->len; i++) {
        g_autofree char *pattern = pattern_of(survey->sources->pdata[i]);
        bool mixed = g_hash_table_contains(survey->mixed_patterns, pattern);
        char *word = mixed ? text_shell_word(survey->sources->pdata[i]) : g_steal_pointer(&pattern);
        if (g_hash_table_add(written, word)) g_string_append_printf(flags, " %s", word);
    }
}

/* CMake itself finds the targets, since each commit may have others. `script` adds the goal that builds them. */
static char *cmake_build(const Survey *survey, const char *options, const char *script, const char *goal) {
    g_autofree char *top = text_shell_word(survey->cmake_top);
    return g_strdup_printf("cmake -S %s -B %s " CMAKE_OPTIONS
                           "%s -DCMAKE_PROJECT_INCLUDE=\"$LANELAB_LIB/cmake/lane/%s\""
                           " && cmake --build %s -j \"$(nproc)\" --target %s",
                           top, survey->build_folder, options, script, survey->build_folder, goal);
}

static void propose(Settings *settings, const Survey *survey) {
    GString *flags = g_string_new(NULL);
    for (guint i = 0; i < survey->header_folders->len; i++) {
        g_autofree char *word = text_shell_word(survey->header_folders->pdata[i]);
        g_string_append_printf(flags, " -I%s", word);
    }
    if (survey->cmake_top && survey->has_library) {
        settings->build = cmake_build(survey, "", "library_flags.cmake", "lanelab_libraries");
        g_string_append_printf(flags, " @%s/lanelab.flags", survey->build_folder);
    } else {
        append_sources(flags, survey);
    }
    bool is_mostly_cxx = survey->cxx_sources + survey->cxx_headers > survey->c_sources;
    settings->bench = g_strdup(survey->benchmark_file ?: is_mostly_cxx ? "bench/lanelab.cpp" : "bench/lanelab.c");
    if (survey->cxx_standard && files_is_cxx(settings->bench)) g_string_append(flags, survey->cxx_standard);
    if (survey->cxx_sources) g_string_append(flags, " -lstdc++");
    settings->bench_flags = g_strchug(g_string_free(flags, FALSE));
}

static bool propose_programs(Settings *settings, const Survey *survey, GString *summary) {
    g_autofree char *ours = survey_cmake_options(survey->snapshot, PROGRAM_HARNESS);
    g_autofree char *google = survey_cmake_options(survey->snapshot, PROGRAM_GOOGLE);
    const char *options = ours ? ours : google;
    if (!options) return false;
    settings->build = cmake_build(survey, options, "benchmark_targets.cmake",
                                  ours ? "lanelab_harness_benchmarks" : "lanelab_benchmarks");
    settings->program = g_strdup(".");
    g_string_append_printf(summary, "It builds and times every program on %s%s%s.\n",
                           ours ? "<lanelab/bench.h>" : "Google Benchmark", *options ? ", with" : "", options);
    if (!g_str_equal(survey->cmake_top, "."))
        g_string_append_printf(summary,
                               "They run in this folder. If they must run in %s, remove the file and run init there.\n",
                               survey->cmake_top);
    if (ours && google)
        g_string_append(summary, "To time those on Google Benchmark instead, make its target lanelab_benchmarks.\n");
    return true;
}

bool survey_project(Settings *settings, bool *needs_starter, GString *summary, GError **error) {
    g_autoptr(Snapshot) snapshot = snapshot_take(settings->root, error);
    if (!snapshot) return false;
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) header_folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) mixed_patterns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) headers = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) cmake_projects = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) included = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Survey survey = {.snapshot = snapshot,
                     .sources = sources,
                     .mixed_patterns = mixed_patterns,
                     .header_folders = header_folders,
                     .headers = headers,
                     .included = included,
                     .cmake_projects = cmake_projects};
    add_once(header_folders, ".");
    for (guint i = 0; i < snapshot->paths->len; i++) look_at(&survey, snapshot->paths->pdata[i]);
    add_folders_of_includes(&survey);
    choose_folders(&survey);
    if (!survey.cmake_top || !propose_programs(settings, &survey, summary)) propose(settings, &survey);
    /* Without this, Debian 12's Highway does not compile under -march=native for Ice Lake, Zen 4 and later. */
    if (survey.uses_highway) settings->cflags = g_strdup(USUAL_CFLAGS " -DHWY_WANT_AVX3_DL");
    *needs_starter = settings->bench && !survey.benchmark_file;
    if (settings->bench && !*needs_starter)
        g_string_append_printf(summary, "It times %s against each side.\n", settings->bench);
    g_free(survey.benchmark_file);
    return true;
}
