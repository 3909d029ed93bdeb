#include "measure/survey.h"

#include "base/files.h"
#include "base/text.h"
#include "measure/side.h"
#include "measure/survey_cmake.h"

#include <string.h>

/* Release's own -O3 would come after CFLAGS, and undo a level given with --cflags. */
#define CMAKE_BUILD                                                                                                    \
    "cmake -S . -B build --no-warn-unused-cli -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE=-DNDEBUG "            \
    "-DCMAKE_CXX_FLAGS_RELEASE=-DNDEBUG -DBUILD_SHARED_LIBS=OFF"

typedef struct {
    char *benchmark_file;
    bool has_cmake, has_library, uses_highway;
    guint c_sources, cxx_sources, cxx_headers;
    const char *cxx_standard;   /* a flag, if the project asks for more than compilers give by default */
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
    if (is_beside_the_product(path)) return;
    survey->has_library |= matches(
        "(?i)^\\s*add_library\\s*\\(\\s*\\S+\\s+(?!\\s|(MODULE|OBJECT|INTERFACE|ALIAS|\\w+ IMPORTED)\\b)", text);
    if (matches("(CXX_STANDARD\\s+|cxx_std_)20\\b", text)) survey->cxx_standard = " -std=gnu++20";
    if (matches("(CXX_STANDARD\\s+|cxx_std_)23\\b", text)) survey->cxx_standard = " -std=gnu++2b";
}

static void look_at_source(Survey *survey, const char *path, const char *text) {
    bool is_benchmark = matches("^\\s*(LANE_BENCH(_SETUP)?|BENCHMARK(_F|_TEMPLATE|_CAPTURE)?)\\s*\\(\\s*\\w", text);
    if (is_benchmark && !survey->benchmark_file) survey->benchmark_file = g_strdup(path);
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
    survey->cxx_headers += !g_str_has_suffix(path, ".h");
}

static void look_at(Survey *survey, const char *root, const char *path) {
    bool is_header = files_has_suffix(path, (const char *[]){".h", ".hh", ".hpp", NULL});
    bool is_cmake = g_str_has_suffix(path, "CMakeLists.txt"), is_source = files_is_c(path) || files_is_cxx(path);
    if (is_header) look_at_header(survey, path);
    g_autofree char *full = g_build_filename(root, path, NULL);
    g_autofree char *text = NULL;
    if (!(is_header || is_cmake || is_source) || !g_file_get_contents(full, &text, NULL, NULL)) return;
    if (is_cmake) look_at_cmake(survey, path, text);
    if (is_source) look_at_source(survey, path, text);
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
static char *cmake_build(const char *options, const char *script, const char *goal) {
    return g_strconcat(CMAKE_BUILD, options, " -DCMAKE_PROJECT_INCLUDE=\"$LANELAB_LIB/cmake/lane/", script,
                       "\" && cmake --build build -j \"$(nproc)\" --target ", goal, NULL);
}

static void propose(Settings *settings, const Survey *survey) {
    GString *flags = g_string_new(NULL);
    for (guint i = 0; i < survey->header_folders->len; i++) {
        g_autofree char *word = text_shell_word(survey->header_folders->pdata[i]);
        g_string_append_printf(flags, " -I%s", word);
    }
    if (survey->has_cmake && survey->has_library) {
        settings->build = cmake_build("", "library_flags.cmake", "lanelab_libraries");
        g_string_append(flags, " @build/lanelab.flags");
    } else {
        append_sources(flags, survey);
    }
    bool is_mostly_cxx = survey->cxx_sources + survey->cxx_headers > survey->c_sources;
    settings->bench = g_strdup(survey->benchmark_file ?: is_mostly_cxx ? "bench/lanelab.cpp" : "bench/lanelab.c");
    if (survey->cxx_standard && files_is_cxx(settings->bench)) g_string_append(flags, survey->cxx_standard);
    if (survey->cxx_sources) g_string_append(flags, " -lstdc++");
    settings->bench_flags = g_strchug(g_string_free(flags, FALSE));
}

static bool propose_programs(Settings *settings, const Snapshot *snapshot, GString *summary) {
    g_autofree char *ours = survey_cmake_options(snapshot, PROGRAM_HARNESS);
    g_autofree char *google = survey_cmake_options(snapshot, PROGRAM_GOOGLE);
    const char *options = ours ? ours : google;
    if (!options) return false;
    settings->build =
        cmake_build(options, "benchmark_targets.cmake", ours ? "lanelab_harness_benchmarks" : "lanelab_benchmarks");
    settings->program = g_strdup(".");
    g_string_append_printf(summary, "It builds and times every program on %s%s%s.\n",
                           ours ? "<lanelab/bench.h>" : "Google Benchmark", *options ? ", with" : "", options);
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
    Survey survey = {.sources = sources, .mixed_patterns = mixed_patterns, .header_folders = header_folders};
    add_once(header_folders, ".");
    for (guint i = 0; i < snapshot->paths->len; i++) look_at(&survey, settings->root, snapshot->paths->pdata[i]);
    if (!survey.has_cmake || !propose_programs(settings, snapshot, summary)) propose(settings, &survey);
    /* Without this, Debian 12's Highway does not compile under -march=native for Ice Lake, Zen 4 and later. */
    if (survey.uses_highway) settings->cflags = g_strdup(USUAL_CFLAGS " -DHWY_WANT_AVX3_DL");
    *needs_starter = settings->bench && !survey.benchmark_file;
    if (settings->bench && !*needs_starter)
        g_string_append_printf(summary, "It times %s against each side.\n", settings->bench);
    g_free(survey.benchmark_file);
    return true;
}
