#include "measure/survey.h"

#include "base/files.h"
#include "base/text.h"
#include "measure/survey_cmake.h"

#include <string.h>

/* Release's own -O3 would come after CFLAGS, and undo a level given with --cflags. */
#define CMAKE_BUILD                                                                                                    \
    "cmake -S . -B build --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG "            \
    "-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DBUILD_SHARED_LIBS=OFF"

typedef struct {
    char *benchmark_file;
    bool has_cmake, has_static_library, has_cxx;
    GPtrArray *sources;         /* with no main() and no benchmark */
    GHashTable *mixed_patterns; /* globs that would take in other files too */
    GPtrArray *header_folders;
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
    survey->has_cmake |= g_str_equal(path, "CMakeLists.txt");
    survey->has_static_library |=
        !is_beside_the_product(path) &&
        matches(
            "(?i)^\\s*add_library\\s*\\(\\s*\\S+\\s+(?!\\s|(SHARED|MODULE|OBJECT|INTERFACE|ALIAS|\\w+ IMPORTED)\\b)",
            text);
}

static void look_at_source(Survey *survey, const char *path, const char *text) {
    bool is_benchmark = matches("^\\s*(LANE_BENCH(_SETUP)?|BENCHMARK(_F|_TEMPLATE|_CAPTURE)?)\\s*\\(\\s*\\w", text);
    if (is_benchmark && !survey->benchmark_file) survey->benchmark_file = g_strdup(path);
    if (is_benchmark || is_beside_the_product(path) || matches("^(int\\s+)?main\\s*\\(", text)) {
        g_hash_table_add(survey->mixed_patterns, pattern_of(path));
    } else {
        g_ptr_array_add(survey->sources, g_strdup(path));
        survey->has_cxx |= files_is_cxx(path);
    }
}

/* Under a folder named include, headers are named from there. */
static void look_at_header(Survey *survey, const char *path) {
    g_autofree char *folder = g_path_get_dirname(path);
    char *include = g_str_has_prefix(folder, "include/") ? folder : strstr(folder, "/include/");
    if (include) *strchr(include + 1, '/') = '\0';
    if (!is_beside_the_product(path)) add_once(survey->header_folders, folder);
}

static void look_at(Survey *survey, const char *root, const char *path) {
    if (files_has_suffix(path, (const char *[]){".h", ".hh", ".hpp", NULL})) look_at_header(survey, path);
    bool is_cmake = g_str_has_suffix(path, "CMakeLists.txt");
    g_autofree char *full = g_build_filename(root, path, NULL);
    g_autofree char *text = NULL;
    if ((is_cmake || files_is_c(path) || files_is_cxx(path)) && g_file_get_contents(full, &text, NULL, NULL))
        (is_cmake ? look_at_cmake : look_at_source)(survey, path, text);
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

static void propose(Settings *settings, const Survey *survey) {
    GString *flags = g_string_new(NULL);
    for (guint i = 0; i < survey->header_folders->len; i++) {
        g_autofree char *word = text_shell_word(survey->header_folders->pdata[i]);
        g_string_append_printf(flags, " -I%s", word);
    }
    if (survey->has_cmake && survey->has_static_library) {
        settings->build = g_strdup(CMAKE_BUILD " && cmake --build build -j \"$(nproc)\"");
        g_string_append(flags, " -Ibuild -Wl,--start-group $(find build -name '*.a') -Wl,--end-group");
    } else {
        append_sources(flags, survey);
    }
    if (survey->has_cxx) g_string_append(flags, " -lstdc++");
    settings->bench_flags = g_strchug(g_string_free(flags, FALSE));
    settings->bench = g_strdup(survey->benchmark_file);
}

/* CMake itself finds the targets, since each commit may have others. */
static char *build_of_programs(const char *options, const char *goal) {
    return g_strconcat(CMAKE_BUILD, options,
                       " -DCMAKE_PROJECT_INCLUDE=\"$LANELAB_LIB/cmake/lane/benchmark_targets.cmake\""
                       " && cmake --build build -j \"$(nproc)\" --target ",
                       goal, NULL);
}

static bool propose_programs(Settings *settings, const Snapshot *snapshot, GString *summary) {
    g_autofree char *ours = survey_cmake_options(snapshot, PROGRAM_HARNESS);
    g_autofree char *google = survey_cmake_options(snapshot, PROGRAM_GOOGLE);
    const char *options = ours ? ours : google;
    if (!options) return false;
    settings->build = build_of_programs(options, ours ? "lanelab_harness_benchmarks" : "lanelab_benchmarks");
    settings->program = g_strdup(".");
    g_string_append_printf(summary, "It builds and times every program on %s%s%s.\n",
                           ours ? "<lanelab/bench.h>" : "Google Benchmark", *options ? ", with" : "", options);
    if (ours && google)
        g_string_append(summary, "To time those on Google Benchmark instead, make its target lanelab_benchmarks.\n");
    return true;
}

bool survey_project(Settings *settings, GString *summary, GError **error) {
    g_autoptr(Snapshot) snapshot = snapshot_take(settings->root, error);
    if (!snapshot) return false;
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) header_folders = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) mixed_patterns = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    Survey survey = {.sources = sources, .mixed_patterns = mixed_patterns, .header_folders = header_folders};
    add_once(header_folders, ".");
    for (guint i = 0; i < snapshot->paths->len; i++) look_at(&survey, settings->root, snapshot->paths->pdata[i]);
    if (!survey.has_cmake || !propose_programs(settings, snapshot, summary)) propose(settings, &survey);
    if (settings->bench) g_string_append_printf(summary, "It times %s against each side.\n", settings->bench);
    g_free(survey.benchmark_file);
    return true;
}
