#include "report/definitions.h"

#include "base/git.h"

#include <stdlib.h>
#include <string.h>

#define WORD_LETTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_"

enum { MOST_CANDIDATES = 1000 };

struct Definitions {
    char *commit;
    GPtrArray *all;
    GHashTable *by_word; /* arrays of Definition */
};

/* The same for git and for us. The group that matches holds the benchmark's name. */
static const char *const patterns[] = {
    "LANE_BENCH *\\( *([A-Za-z0-9_]+)",
    "(BENCHMARK[A-Z0-9_]*|NVBENCH_BENCH[A-Z_]*) *\\( *([A-Za-z0-9_]+( *, *[A-Za-z0-9_]+)?)",
    "([A-Za-z0-9_]+) *\\( *(::)?(benchmark::State|nvbench::state) *&",
    "(BENCHMARK[A-Z_]*|RegisterBenchmark|bench_function|benchmark_group) *\\( *\"([^\"]+)\"",
    "func Benchmark([A-Za-z0-9_]+)",
    "fn ([A-Za-z0-9_]+) *\\(.*Bencher",
    "def ([A-Za-z0-9_]+) *\\(.*benchmark",
    "public [^=(]* ([A-Za-z0-9_]+) *\\("};

/* The group that holds the name, in each pattern. */
static const int name_groups[G_N_ELEMENTS(patterns)] = {1, 2, 1, 2, 1, 1, 1, 1};

/* Any public method matches the last pattern, so it counts only soon after one of these. */
static const char attribute[] = "[[@, ]Benchmark *([](,]|$)";

enum { METHOD_PATTERN = G_N_ELEMENTS(patterns) - 1, LINES_AFTER_ATTRIBUTE = 8 };

static GStrv words_of(const char *text) {
    g_autofree char *spaced = g_strcanon(g_strdup(text), WORD_LETTERS, ' ');
    return g_strsplit(spaced, " ", -1);
}

static void definition_free(gpointer data) {
    Definition *definition = data;
    g_free(definition->path);
    g_free(definition->text);
    g_free(definition);
}

static void add_definition(Definitions *definitions, const Definition *line, const char *name) {
    Definition *definition = g_new(Definition, 1);
    *definition = (Definition){g_strdup(line->path), line->line, g_utf8_make_valid(line->text, -1)};
    g_ptr_array_add(definitions->all, definition);
    g_auto(GStrv) words = words_of(name);
    for (char **word = words; *word; word++) {
        if (!**word || g_ascii_isdigit(**word)) continue;
        GPtrArray *list = g_hash_table_lookup(definitions->by_word, *word);
        if (!list) g_hash_table_insert(definitions->by_word, g_strdup(*word), list = g_ptr_array_new());
        if (list->len < MOST_CANDIDATES) g_ptr_array_add(list, definition);
    }
}

static bool add_if_matches(Definitions *definitions, const Definition *line, const GRegex *regex, int group) {
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(regex, line->text, 0, &match)) return false;
    g_autofree char *name = g_match_info_fetch(match, group);
    add_definition(definitions, line, name);
    return true;
}

/* Git prints COMMIT:PATH, the line's number and its text, with a null byte between them and a line end after. */
static void read_lines(Definitions *definitions, const GPtrArray *records) {
    g_autoptr(GPtrArray) regexes = g_ptr_array_new_with_free_func((GDestroyNotify)g_regex_unref);
    for (size_t i = 0; i < G_N_ELEMENTS(patterns); i++)
        g_ptr_array_add(regexes, g_regex_new(patterns[i], G_REGEX_RAW, 0, NULL));
    g_autoptr(GRegex) marker = g_regex_new(attribute, G_REGEX_RAW, 0, NULL);
    bool marked = false;
    char *place = records->len ? records->pdata[0] : NULL;
    for (guint i = 1; i + 1 < records->len && place && strchr(place, ':'); i += 2) {
        Definition line = {strchr(place, ':') + 1, (guint)strtoul(records->pdata[i], NULL, 10), records->pdata[i + 1]};
        place = strchr(line.text, '\n');
        if (place) *place++ = '\0';
        marked |= g_regex_match(marker, line.text, 0, NULL);
        for (guint pattern = 0; pattern < METHOD_PATTERN + (guint)marked; pattern++) {
            if (!add_if_matches(definitions, &line, regexes->pdata[pattern], name_groups[pattern])) continue;
            marked = false;
            break;
        }
        if (place && g_str_has_prefix(place, "--\n")) marked = false;
    }
}

Definitions *definitions_find(const char *directory) {
    Definitions *definitions = g_new(Definitions, 1);
    *definitions =
        (Definitions){git_commit(directory, "HEAD"), g_ptr_array_new_with_free_func(definition_free),
                      g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref)};
    if (!definitions->commit) return definitions;
    g_autoptr(GString) any = g_string_new(attribute);
    for (size_t i = 0; i < METHOD_PATTERN; i++) g_string_append_printf(any, "|%s", patterns[i]);
    g_autofree char *context = g_strdup_printf("-A%d", LINES_AFTER_ATTRIBUTE);
    /* The first test is a plain word, which spares most lines the slow one. */
    g_autoptr(GPtrArray) records =
        git_records(directory, NULL, "grep", "-znIE", "--full-name", "--no-color", "--no-column", context, "-e",
                    "[Bb]ench|BENCH", "--and", "-e", any->str, definitions->commit, "--", ":/", ":/!*.md", ":/!*.rst",
                    ":/!*.txt", ":/!*.html", ":/!*.json", NULL);
    if (records) read_lines(definitions, records);
    return definitions;
}

void definitions_free(Definitions *definitions) {
    g_hash_table_unref(definitions->by_word);
    g_ptr_array_unref(definitions->all);
    g_free(definitions->commit);
    g_free(definitions);
}

const char *definitions_commit(const Definitions *definitions) { return definitions->commit; }

/* The letters of the name that the line and its path account for. */
static size_t fit(const Definition *definition, char **words) {
    size_t letters = 0;
    for (; *words; words++)
        if (!g_ascii_isdigit(**words) && (strstr(definition->text, *words) || strstr(definition->path, *words)))
            letters += strlen(*words);
    return letters;
}

const Definition *definition_of(const Definitions *definitions, const char *benchmark) {
    g_autofree char *stem = g_strndup(benchmark, strcspn(benchmark, "(=["));
    if (benchmark[strlen(stem)] == '=' && strrchr(stem, '/')) *strrchr(stem, '/') = '\0';
    g_auto(GStrv) words = words_of(stem);
    const Definition *best = NULL;
    size_t best_fit = 0;
    bool tied = false;
    for (char **word = words; *word; word++) {
        const GPtrArray *list = g_hash_table_lookup(definitions->by_word, *word);
        if (!list && g_str_has_prefix(*word, "Benchmark"))
            list = g_hash_table_lookup(definitions->by_word, *word + strlen("Benchmark"));
        for (guint i = 0; list && i < list->len; i++) {
            const Definition *candidate = list->pdata[i];
            size_t letters = fit(candidate, words);
            if (best && letters == best_fit) tied |= !g_str_equal(candidate->path, best->path);
            if (letters <= best_fit) continue;
            best = candidate;
            best_fit = letters;
            tied = false;
        }
    }
    return tied ? NULL : best;
}
