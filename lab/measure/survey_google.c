#include "measure/survey_google.h"

#include <string.h>

typedef struct {
    bool links, builds_library;
    GHashTable *declared; /* options and cache variables */
    GHashTable *assigned; /* plain variables, which -D cannot set */
    GTree *wanted;        /* a variable to "ON" or "OFF" */
} Findings;

static bool has(const char *text, const char *pattern) {
    return g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

/* Makes a condition true, as far as its variables go. */
static void want(Findings *findings, const char *condition, bool truth) {
    if (has(condition, "\\b(STREQUAL|MATCHES|VERSION_\\w+|EXISTS|TARGET)\\b") && !has(condition, "\\bAND\\b")) return;
    g_auto(GStrv) words = g_regex_split_simple("[^\\w.+-]+", condition, G_REGEX_RAW, 0);
    for (guint i = 0; words[i]; i++) {
        bool negated = i > 0 && g_str_equal(words[i - 1], "NOT");
        g_tree_insert(findings->wanted, g_strdup(words[i]), g_strdup(negated == truth ? "OFF" : "ON"));
    }
}

static void read_command(Findings *findings, const char *name, const char *arguments, GPtrArray *conditions) {
    g_autofree char *first = g_strndup(arguments, strcspn(arguments, " \t\r\n"));
    if (has(name, "^if$")) g_ptr_array_add(conditions, g_strdup(arguments));
    if (has(name, "^(else|elseif|endif)$") && conditions->len)
        g_ptr_array_set_size(conditions, (gint)conditions->len - 1);
    if (has(name, "^(else|elseif)$")) g_ptr_array_add(conditions, g_strdup(has(name, "if") ? arguments : ""));
    if (has(name, "option$") || (has(name, "^set$") && has(arguments, "\\bCACHE\\s+BOOL\\b")))
        g_hash_table_add(findings->declared, g_strdup(first));
    else if (has(name, "^set$"))
        g_hash_table_add(findings->assigned, g_strdup(first));

    bool links = has(arguments, "\\bbenchmark::benchmark") ||
                 (has(name, "link_libraries$") && has(arguments, "[\\s\"](-l)?benchmark(_main)?([\\s\"]|$)")) ||
                 (has(name, "^(find_package|pkg_\\w+)$") && has(arguments, "(^|\\s)(google)?benchmark(\\s|$)"));
    findings->links |= links;
    findings->builds_library |=
        has(name, "^(add_subdirectory|FetchContent_\\w+|CPM\\w+)$") && has(arguments, "benchmark");
    /* A folder of benchmarks may have any name, but then its option usually tells. */
    bool leads_to_them =
        links ? !has(name, "^find_package$") : has(name, "^add_subdirectory$") && has(first, "bench|perf");
    for (guint i = 0; leads_to_them && i < conditions->len; i++) want(findings, conditions->pdata[i], true);
    if (has(name, "option$") && has(first, "bench") &&
        !has(first, "^BENCHMARK_|SYSTEM|EXTERNAL|INSTALL|RUN|CUDA|GPU|_WITH_.*_|BENCH\\w*_\\w"))
        want(findings, first, !has(first, "(^|_)(NO|DISABLE|SKIP|WITHOUT)_"));
}

static void read_file(Findings *findings, const char *text) {
    g_autoptr(GRegex) comment = g_regex_new("(\"(?:[^\"\\\\]|\\\\.)*+\")|#.*", G_REGEX_RAW, 0, NULL);
    g_autoptr(GRegex) command =
        g_regex_new("^\\s*(\\w+)\\s*\\(\\s*((?:\"(?:[^\"\\\\]|\\\\.)*+\"|[^()\"]++|\\((?2)\\))*+)\\)",
                    G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
    g_autofree char *code = g_regex_replace(comment, text, -1, 0, "\\1", 0, NULL);
    g_autoptr(GPtrArray) conditions = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(command, code ? code : "", 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        g_autofree char *arguments = g_match_info_fetch(match, 2);
        read_command(findings, name, arguments, conditions);
    }
}

/* Another project's files say nothing of this one's benchmarks. */
static bool is_vendored(const Snapshot *snapshot, const char *path) {
    if (has(path, "(^|/)(third[-_]?party|3rd[-_]?party|extern(al)?s?|vendor|deps|subprojects)/[^/]+/")) return true;
    g_autofree char *folder = g_strdup(path);
    for (char *slash; (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        g_autofree char *header = g_build_filename(snapshot->root, folder, "include/benchmark/benchmark.h", NULL);
        if (g_file_test(header, G_FILE_TEST_EXISTS)) return true;
    }
    return false;
}

static int compare_names(gconstpointer a, gconstpointer b, gpointer unused) {
    (void)unused;
    return strcmp(a, b);
}

static bool is_switch(const Findings *findings, const char *name) {
    return g_hash_table_contains(findings->declared, name) || g_str_equal(name, "BUILD_TESTING") ||
           (has(name, "bench") && !has(name, "_FOUND$|_POPULATED$|^benchmark$") &&
            !g_hash_table_contains(findings->assigned, name));
}

char *survey_google_options(const Snapshot *snapshot) {
    g_autoptr(GHashTable) declared = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) assigned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GTree) wanted = g_tree_new_full(compare_names, NULL, g_free, g_free);
    Findings findings = {.declared = declared, .assigned = assigned, .wanted = wanted};
    for (guint i = 0; i < snapshot->paths->len; i++) {
        const char *path = snapshot->paths->pdata[i];
        if (!g_str_has_suffix(path, "CMakeLists.txt") && !g_str_has_suffix(path, ".cmake")) continue;
        g_autofree char *full = g_build_filename(snapshot->root, path, NULL);
        g_autofree char *text = NULL;
        if (!is_vendored(snapshot, path) && g_file_get_contents(full, &text, NULL, NULL)) read_file(&findings, text);
    }
    if (!findings.links) return NULL;
    /* The library's own tests need GoogleTest, and a newer compiler than it knows must not stop it. */
    GString *options =
        g_string_new(findings.builds_library ? " -DBENCHMARK_ENABLE_TESTING=OFF -DBENCHMARK_ENABLE_WERROR=OFF" : "");
    for (GTreeNode *node = g_tree_node_first(wanted); node; node = g_tree_node_next(node))
        if (is_switch(&findings, g_tree_node_key(node)))
            g_string_append_printf(options, " -D%s=%s", (char *)g_tree_node_key(node), (char *)g_tree_node_value(node));
    return g_string_free(options, FALSE);
}
