#include "measure/survey_cmake.h"

#include <string.h>

#define BLANKS " \t\r\n"

/* Patterns of how a library is named in a command's arguments. */
typedef struct {
    const char *linked, *found, *target;
} Library;

static const Library libraries[] = {
    [PROGRAM_HARNESS] = {"[\\s\"](lane::bench|(-l)?lanelab-bench|lane_bench)([\\s\"]|$)", "\\slanelab-bench\\b",
                         "\\blane::bench\\b"},
    [PROGRAM_GOOGLE] = {"[\\s\"](-l|benchmark::)?benchmark(_main)?([\\s\"]|$)", "(^|\\s)(google)?benchmark(\\s|$)",
                        "\\bbenchmark::benchmark"}};

typedef struct {
    const Library *library;
    bool uses_library, builds_library;
    GHashTable *declared;  /* options and cache variables, each to what it depends on, or "" */
    GHashTable *assigned;  /* plain variables, which -D cannot set */
    GHashTable *waypoints; /* the names of folders and modules that lead to benchmarks */
    GHashTable *functions; /* those that do, in lower case */
    GHashTable *prefixes;  /* under which pkg-config has found the library */
    GTree *wanted;         /* a variable to "ON" or "OFF" */
} Findings;

/* One CMake file, as far as it has been read. */
typedef struct {
    GPtrArray *conditions; /* of the open blocks */
    GPtrArray *guards;     /* what must hold, since the file has returned otherwise */
    GPtrArray *needed;     /* what holds at every command that leads to benchmarks; NULL before the first */
    GPtrArray *functions;  /* the names of those being defined, in lower case */
} Script;

static bool has(const char *text, const char *pattern) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static bool is_switch(const Findings *findings, const char *name) {
    return g_hash_table_contains(findings->declared, name) || g_str_equal(name, "BUILD_TESTING") ||
           (has(name, "bench") && !has(name, "_FOUND$|_POPULATED$|^benchmark$") &&
            !g_hash_table_contains(findings->assigned, name));
}

/* Makes a condition true, as far as switches can. Of alternatives, one is enough. */
static void want(Findings *findings, const char *condition) {
    g_auto(GStrv) words = g_regex_split_simple("[^\\w.+-]+", condition, G_REGEX_RAW, 0);
    bool picks = has(condition, "\\bOR\\b") && has(condition, "bench"), negated = false;
    for (char **word = words; *word; word++) {
        if (is_switch(findings, *word) && (!picks || has(*word, "bench")) && !g_tree_lookup(findings->wanted, *word)) {
            g_tree_insert(findings->wanted, g_strdup(*word), g_strdup(negated ? "OFF" : "ON"));
            const char *prerequisites = g_hash_table_lookup(findings->declared, *word);
            if (prerequisites && !negated) want(findings, prerequisites);
        }
        negated = g_str_equal(*word, "NOT") && !negated;
    }
}

/* "cmake/Speed.cmake" and "${HERE}/Speed" give "Speed". */
static char *stem_of(const char *path) {
    g_autofree char *bare = g_strdelimit(g_strdup(path), "\"", '/');
    char *name = g_path_get_basename(bare);
    if (g_str_has_suffix(name, ".cmake")) *strrchr(name, '.') = '\0';
    return name;
}

static void follow_blocks(Script *script, const char *name, const char *arguments) {
    GPtrArray *open = script->conditions;
    if (has(name, "^(else|elseif|endif)$") && open->len) g_ptr_array_remove_index(open, open->len - 1);
    if (has(name, "^(if|elseif|else)$")) g_ptr_array_add(open, g_strdup(has(name, "if") ? arguments : ""));
    if (has(name, "^(function|macro)$"))
        g_ptr_array_add(script->functions, g_ascii_strdown(arguments, (gssize)strcspn(arguments, BLANKS)));
    if (has(name, "^end(function|macro)$") && script->functions->len)
        g_ptr_array_remove_index(script->functions, script->functions->len - 1);
    if (has(name, "^return$") && open->len == 1 && !script->functions->len)
        g_ptr_array_add(script->guards, g_strconcat("NOT ", open->pdata[0], NULL));
}

/* A switch that only some benchmarks need, such as one for a GPU, is left as it is. */
static void note_way_to_benchmarks(Script *script) {
    GPtrArray *needed = g_ptr_array_new_with_free_func(g_free);
    const GPtrArray *holding[] = {script->conditions, script->guards};
    for (size_t kind = 0; kind < G_N_ELEMENTS(holding); kind++)
        for (guint i = 0; i < holding[kind]->len; i++)
            if (!script->needed ||
                g_ptr_array_find_with_equal_func(script->needed, holding[kind]->pdata[i], g_str_equal, NULL))
                g_ptr_array_add(needed, g_strdup(holding[kind]->pdata[i]));
    g_clear_pointer(&script->needed, g_ptr_array_unref);
    script->needed = needed;
}

static void note_variable(Findings *findings, const char *name, const char *variable, const char *arguments) {
    bool is_option = has(name, "option$") || (has(name, "^set$") && has(arguments, "\\bCACHE\\s+BOOL\\b"));
    if (!is_option && has(name, "^set$")) g_hash_table_add(findings->assigned, g_strdup(variable));
    if (!is_option || has(variable, "^BENCHMARK_")) return;
    g_auto(GStrv) words = NULL;
    bool depends =
        has(name, "dependent") && g_shell_parse_argv(arguments, NULL, &words, NULL) && g_strv_length(words) > 3;
    g_hash_table_insert(findings->declared, g_strdup(variable), g_strdup(depends ? words[3] : ""));
    if (!has(variable, "BENCH(MARK)?(S|ES|ING)?(_ENABLED?)?$") || has(variable, "SYSTEM|EXTERNAL|INSTALL|RUN|CUDA|GPU"))
        return;
    g_autofree char *condition =
        g_strconcat(has(variable, "(^|_)(NO|DISABLE|SKIP|WITHOUT)_") ? "NOT " : "", variable, NULL);
    want(findings, condition);
}

static bool names_library(const Findings *findings, const char *arguments) {
    g_auto(GStrv) parts = g_regex_split_simple(
        "(?|PkgConfig::(\\w+)|\\$\\{(\\w+?)_(?:LINK_|STATIC_)?(?:LIBRARIES|LDFLAGS)\\})", arguments, G_REGEX_RAW, 0);
    for (guint i = 1; i < g_strv_length(parts); i += 2)
        if (g_hash_table_contains(findings->prefixes, parts[i])) return true;
    return has(arguments, findings->library->linked);
}

static void read_command(Findings *findings, Script *script, const char *name, const char *arguments) {
    g_autofree char *first = g_strndup(arguments, strcspn(arguments, BLANKS));
    g_autofree char *stem = stem_of(first), *called = g_ascii_strdown(name, -1);
    follow_blocks(script, name, arguments);
    note_variable(findings, name, first, arguments);
    bool links = has(name, "link_libraries$") && names_library(findings, arguments);
    bool finds = has(name, "^(find_package|pkg_\\w+)$") && has(arguments, findings->library->found);
    if (finds) g_hash_table_add(findings->prefixes, g_strdup(first));
    findings->uses_library |= links || finds || has(arguments, findings->library->target);
    findings->builds_library |=
        has(name, "^(add_subdirectory|FetchContent_\\w+|CPM\\w+)$") && has(arguments, "benchmark(?!s|ing)");
    bool enters = has(name, "^(add_subdirectory|include)$") &&
                  (g_hash_table_contains(findings->waypoints, stem) || has(first, "^(\\./)?bench\\w*/?$"));
    if (!links && !enters && !g_hash_table_contains(findings->functions, called)) return;
    if (script->functions->len)
        g_hash_table_add(findings->functions, g_strdup(script->functions->pdata[0]));
    else
        note_way_to_benchmarks(script);
}

#define QUOTED "\"(?:[^\"\\\\]|\\\\[\\s\\S])*+\""

static void read_file(Findings *findings, const char *path, const char *text) {
    g_autoptr(GRegex) comment = g_regex_new("(" QUOTED ")|#\\[\\[[\\s\\S]*?\\]\\]|#.*", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) command = g_regex_new("^\\s*(\\w+)\\s*\\(\\s*((?:" QUOTED "|[^()\"]++|\\((?2)\\))*+)\\)",
                                            G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *code = g_regex_replace(comment, text, -1, 0, "\\1", 0, NULL);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) guards = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) functions = g_ptr_array_new_with_free_func(g_free);
    Script script = {.conditions = conditions, .guards = guards, .functions = functions};
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(command, code ? code : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *arguments = g_match_info_fetch(match, 2);
        read_command(findings, &script, name, arguments);
    }
    g_autoptr(GPtrArray) needed = script.needed;
    g_autofree char *folder = g_path_get_dirname(path);
    if (needed) g_hash_table_add(findings->waypoints, stem_of(g_str_has_suffix(path, ".cmake") ? path : folder));
    for (guint i = 0; needed && i < needed->len; i++) want(findings, needed->pdata[i]);
}

bool survey_is_vendored(const Snapshot *snapshot, const char *path) {
    if (has(path, "(^|/)(third[-_]?party|3rd[-_]?party|extern(al)?s?|vendor|deps|subprojects)/[^/]+/")) return true;
    g_autofree char *folder = g_strdup(path);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        g_autofree char *header = g_build_filename(snapshot->root, folder, "include/benchmark/benchmark.h", NULL);
        if (g_file_test(header, G_FILE_TEST_EXISTS)) return true;
    }
    return false;
}

static void read_files(Findings *findings, const Snapshot *snapshot) {
    for (guint i = 0; i < snapshot->paths->len; i++) {
        const char *path = snapshot->paths->pdata[i];
        if (!g_str_has_suffix(path, "CMakeLists.txt") && !g_str_has_suffix(path, ".cmake")) continue;
        g_autofree char *full = g_build_filename(snapshot->root, path, NULL);
        g_autofree char *text = NULL;
        if (!survey_is_vendored(snapshot, path) && g_file_get_contents(full, &text, NULL, NULL))
            read_file(findings, path, text);
    }
}

static int compare_names(gconstpointer a, gconstpointer b, gpointer unused) {
    (void)unused;
    return strcmp(a, b);
}

static GHashTable *set_of_names(void) { return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL); }

static guint leads_in(const Findings *findings) {
    return g_hash_table_size(findings->waypoints) + g_hash_table_size(findings->functions) +
           g_hash_table_size(findings->prefixes);
}

char *survey_cmake_options(const Snapshot *snapshot, ProgramKind kind) {
    g_autoptr(GHashTable) declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autoptr(GHashTable) assigned = set_of_names();
    g_autoptr(GHashTable) waypoints = set_of_names();
    g_autoptr(GHashTable) functions = set_of_names();
    g_autoptr(GHashTable) prefixes = set_of_names();
    g_autoptr(GTree) wanted = g_tree_new_full(compare_names, NULL, g_free, g_free);
    Findings findings = {&libraries[kind], false, false, declared, assigned, waypoints, functions, prefixes, wanted};
    read_files(&findings, snapshot);
    if (!findings.uses_library) return NULL;
    /* Each reading follows the way from the benchmarks one step further up. Only the last has seen everything. */
    for (guint known = G_MAXUINT; known != leads_in(&findings);) {
        known = leads_in(&findings);
        g_tree_remove_all(wanted);
        read_files(&findings, snapshot);
    }
    /* Google's own tests need GoogleTest, and a newer compiler than it knows must not stop it. */
    bool builds_google = kind == PROGRAM_GOOGLE && findings.builds_library;
    GString *options =
        g_string_new(builds_google ? " -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF" : "");
    for (GTreeNode *node = g_tree_node_first(wanted); node; node = g_tree_node_next(node))
        g_string_append_printf(options, " -D%s=%s", (char *)g_tree_node_key(node), (char *)g_tree_node_value(node));
    return g_string_free(options, FALSE);
}
