#include "measure/program.h"

#include "base/files.h"
#include "base/process.h"
#include "measure/snapshot.h"

#include <string.h>
#include <sys/stat.h>

/* Texts that survive stripping: a library's --help page if it is linked in, or else its name or an entry point.
 * Each is in two parts here, or lanelab would take itself for a benchmark. */
static const struct {
    const char *head, *tail;
    ProgramKind kind;
} marks[] = {{"Runs this program's benchmarks.", " To compare two builds", PROGRAM_HARNESS},
             {"--benchmark_list_tests", "={true|false}", PROGRAM_GOOGLE},
             {"libbenchmark", "_main.so", PROGRAM_GOOGLE},
             {"_ZN9benchmark22", "RunSpecifiedBenchmarks", PROGRAM_GOOGLE}};

static ProgramKind kind_marked_in(const char *data, size_t size) {
    for (size_t i = 0; i < G_N_ELEMENTS(marks); i++) {
        g_autofree char *mark = g_strconcat(marks[i].head, marks[i].tail, NULL);
        if (size && memmem(data, size, mark, strlen(mark))) return marks[i].kind;
    }
    return PROGRAM_RESULTS;
}

static ProgramKind kind_of_binary(const char *path) {
    g_autoptr(GMappedFile) file = files_is_elf(path) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    return file ? kind_marked_in(g_mapped_file_get_contents(file), g_mapped_file_get_length(file)) : PROGRAM_RESULTS;
}

static bool file_matches(const char *path, const char *pattern) {
    g_autofree char *text = NULL;
    return g_file_get_contents(path, &text, NULL, NULL) &&
           g_regex_match_simple(pattern, text, G_REGEX_RAW | G_REGEX_MULTILINE, 0);
}

static ProgramKind kind_of_file(const char *path, const char *root, char **environment) {
    enum { SECONDS_FOR_HELP = 10 };
    if (files_is_elf(path)) return kind_of_binary(path);
    if (!file_matches(path, "\\A#!.*sh\\b(?s:.*)\\$\\{?[@*]")) return PROGRAM_RESULTS;
    Command command = {.argv = (const char *[]){path, "--help", NULL}, .directory = root, .environment = environment};
    g_autoptr(Process) process = process_start(&command, NULL);
    if (!process) return PROGRAM_RESULTS;
    process_wait(process, -1, g_get_monotonic_time() + SECONDS_FOR_HELP * G_TIME_SPAN_SECOND);
    return kind_marked_in(process_log(process), strlen(process_log(process)));
}

static char **words_of(const char *first, const char *second, const char *third) {
    return g_strdupv((char *[]){(char *)first, (char *)second, (char *)third, NULL});
}

static void recognise(Program *program, const char *root, char **environment) {
    program->kind = kind_of_file(program->argv[0], root, environment);
    program->executables = words_of(program->argv[0], NULL, NULL);
}

void program_from_file(Program *program, const char *path, char **environment) {
    *program = (Program){.text = g_strdup(path), .argv = words_of(path, NULL, NULL)};
    recognise(program, NULL, environment);
}

static char *find_on_path(const char *name, const char *root, char **environment) {
    const char *search = g_environ_getenv(environment, "PATH");
    g_auto(GStrv) folders = g_strsplit(strchr(name, '/') || !search ? "." : search, ":", -1);
    for (char **folder = folders; *folder; folder++) {
        g_autofree char *base = g_canonicalize_filename(*folder, root);
        g_autofree char *path = g_path_is_absolute(name) ? g_strdup(name) : g_build_filename(base, name, NULL);
        if (files_is_executable(path)) return g_steal_pointer(&path);
    }
    return NULL;
}

/* NULL if the text asks for more of a shell than quoting. */
static char **plain_words(const char *text) {
    g_autoptr(GRegex) quoted = g_regex_new("'[^']*'|\"[^\"$`\\\\]*\"", G_REGEX_RAW, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(quoted, text, -1, 0, "x", 0, NULL);
    char **words = NULL;
    if (!g_regex_match_simple("[|&;<>()$`\\\\*?[~#!{\\n]|^\\s*\\w+=", bare, G_REGEX_RAW, 0))
        g_shell_parse_argv(text, NULL, &words, NULL);
    return words;
}

/* Puts the first word's path in its place. */
static bool locate(char **words, const char *root, char **environment) {
    char *path = find_on_path(words[0], root, environment);
    if (!path) return false;
    g_free(words[0]);
    words[0] = path;
    return true;
}

void program_from_command(Program *program, const char *text, const char *root, char **environment) {
    g_auto(GStrv) words = plain_words(text);
    bool direct = words && locate(words, root, environment);
    *program = (Program){.kind = PROGRAM_COMMAND, .text = g_strdup(text)};
    program->argv = direct ? g_steal_pointer(&words) : words_of("sh", "-c", text);
}

/* The copy of a working tree dates the programs of earlier builds back to 1970. */
static bool is_new_executable(const char *path) {
    struct stat status;
    return files_is_executable(path) && stat(path, &status) == 0 && status.st_mtime > SNAPSHOT_OLD_SECONDS;
}

static char **benchmarks_among(const GPtrArray *found, const char *folder, ProgramKind kind) {
    g_autoptr(GStrvBuilder) benchmarks = g_strv_builder_new();
    for (guint i = 0; i < found->len; i++) {
        const char *path = found->pdata[i], *inside = path + strlen(folder);
        bool left_out =
            files_is_shared_library(path) || g_regex_match_simple("(^|/)(CMakeFiles|_deps)/", inside, G_REGEX_RAW, 0);
        if (!left_out && kind_of_binary(path) == kind) g_strv_builder_add(benchmarks, path);
    }
    return g_strv_builder_end(benchmarks);
}

static bool take_folder(Program *program, bool was_built, GError **error) {
    const char *folder = program->argv[0];
    g_autoptr(GPtrArray) found = files_find(folder, was_built ? is_new_executable : files_is_executable);
    g_auto(GStrv) google = benchmarks_among(found, folder, PROGRAM_GOOGLE);
    g_auto(GStrv) ours = benchmarks_among(found, folder, PROGRAM_HARNESS);
    program->kind = *google ? PROGRAM_GOOGLE : PROGRAM_HARNESS;
    program->left_out = *google ? g_strv_length(ours) : 0;
    program->executables = g_strdupv(*google ? google : ours);
    return *program->executables ||
           lab_fail(error,
                    "the build left no benchmark program in \"%s\"; if an option turns them on, add it to `build`, and "
                    "if they need Google Benchmark, install it",
                    program->text);
}

bool program_from_setting(Program *program, const Settings *settings, const char *root, char **environment,
                          GError **error) {
    const char *text = settings->program;
    g_autofree char *whole = g_build_filename(root, text, NULL);
    g_auto(GStrv) words = g_file_test(whole, G_FILE_TEST_EXISTS) ? words_of(text, NULL, NULL) : plain_words(text);
    *program = (Program){.kind = PROGRAM_RESULTS, .text = g_strdup(text)};
    program->argv = words ? g_strdupv(words) : words_of("sh", "-c", text);
    if (!words) return true;

    g_autofree char *own = g_build_filename(root, words[0], NULL);
    bool is_folder = g_file_test(own, G_FILE_TEST_IS_DIR);
    /* `go test` runs go, even beside a folder of that name. But a lone `bench` is never taken from elsewhere. */
    bool is_tool = (words[1] || g_path_is_absolute(words[0])) && !files_is_executable(own) &&
                   locate(program->argv, root, environment);
    if (!is_tool && !is_folder && !files_is_executable(own))
        return lab_fail(error, "the build left no program at %s; check `build` and `program`", words[0]);
    if (!is_tool) {
        g_free(program->argv[0]);
        program->argv[0] = g_steal_pointer(&own);
    }
    if (!is_tool && is_folder) return take_folder(program, settings->build && *settings->build, error);
    recognise(program, root, environment);
    return true;
}

void program_clear(Program *program) {
    g_free(program->text);
    g_strfreev(program->argv);
    g_strfreev(program->executables);
}

bool program_looks_like_command(const char *text) {
    g_auto(GStrv) environment = process_environment();
    g_auto(GStrv) words = NULL;
    if (!g_shell_parse_argv(text, NULL, &words, NULL) || !words[1]) return false;
    return g_regex_match_simple("^(cd$|\\w+=)", words[0], G_REGEX_RAW, 0) || locate(words, NULL, environment);
}

bool program_source_is_google(const char *path) {
    return file_matches(path, "^\\s*(#\\s*include\\s*[<\"]benchmark/benchmark\\.h|BENCHMARK(_MAIN)?\\s*\\()");
}
