#include "fuzz/build.h"

#include "base/files.h"
#include "base/text.h"
#include "fuzz/diagnosis.h"
#include "fuzz/excerpt.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef enum {
    EXCERPTS = 1,
    PRECOMPILED = 2, /* the whole header, where there can be no excerpts */
    OWN_DRIVER = 4,
    LEAN = 8,
    GOLD = 16,
    NO_REPRODUCER = 32,
    OWN_LINK = 64
} Shortcut;

struct FuzzBuild {
    const FuzzWorkshop *workshop;
    char **argv;
    FuzzFeatures features;
    char *prelude;
    unsigned shortcuts;
    FuzzHeader *header;
    FuzzDesk *desk;
    char *driver, *precompiled; /* paths on the desk: of its object, and of the header */
    char **link; /* clang's command to make a program of that object, with the desk in place of the output */
    _Atomic double seconds_a_call, seconds_a_test;
};

FuzzResult *fuzz_result_new(FuzzFate fate, const char *text) {
    return g_memdup2(&(FuzzResult){fate, g_strdup(text)}, sizeof(FuzzResult));
}

void fuzz_result_free(FuzzResult *result) {
    g_free(result->text);
    g_free(result);
}

bool fuzz_result_equal(const FuzzResult *a, const FuzzResult *b) {
    return a->fate == b->fate && g_str_equal(a->text, b->text);
}

char *fuzz_result_describe(const FuzzResult *result) {
    switch (result->fate) {
    case FUZZ_PRINTED: return g_strdup(result->text);
    case FUZZ_RUN_FAILED:
        if (!g_str_has_prefix(result->text, "crash ")) return g_strdup("the program hangs");
        return g_strconcat("the program crashes: ", g_strsignal((int)strtol(result->text + strlen("crash "), NULL, 10)),
                           NULL);
    case FUZZ_COMPILER_CRASHED: return g_strconcat(FUZZ_CRASH_PREFIX, result->text, NULL);
    case FUZZ_COMPILER_HUNG: return g_strdup("the compiler hangs");
    case FUZZ_REFUSED: return g_strconcat("the compiler refuses it: ", result->text, NULL);
    default: return g_strdup("not tried");
    }
}

FuzzBuild *fuzz_build_new(const FuzzWorkshop *workshop, const char *const *argv, FuzzFeatures features) {
    FuzzBuild *build = g_new0(FuzzBuild, 1);
    build->workshop = workshop;
    build->argv = g_strdupv((char **)argv);
    build->features = features;
    build->prelude = fuzz_print_prelude(features);
    build->seconds_a_call = 0.5;
    build->seconds_a_test = 0.004;
    return build;
}

void fuzz_build_free(FuzzBuild *build) {
    if (build->desk) fuzz_desk_free(build->desk);
    g_strfreev(build->argv);
    if (build->header) fuzz_header_free(build->header);
    g_free(build->driver);
    g_free(build->precompiled);
    g_strfreev(build->link);
    g_free(build->prelude);
    g_free(build);
}

const char *const *fuzz_build_argv(const FuzzBuild *build) { return (const char *const *)build->argv; }

const FuzzWorkshop *fuzz_build_workshop(const FuzzBuild *build) { return build->workshop; }

static bool write_anew(const char *path, const char *text, GError **error) {
    unlink(path); /* which GLib would write over without truncating it */
    return g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
}

/* gcc puts the file's name before each inline asm, without escaping any quote in its path. */
static bool write_source(const char *path, const char *source, GError **error) {
    g_autofree char *text = g_strconcat("#line 1 \"case.c\"\n", source, NULL);
    return write_anew(path, text, error);
}

static FuzzCall *translate(const FuzzWorkshop *workshop, const char *const *argv, const char *source,
                           const FuzzDesk *desk, const char *output, double seconds, GError **error) {
    g_autofree char *file = g_build_filename(desk, "case.c", NULL);
    unlink(output);
    return write_source(file, source, error) ? fuzz_call(workshop, seconds, error, argv, file, "-o", output, NULL)
                                             : NULL;
}

FuzzCall *fuzz_compile(const FuzzWorkshop *workshop, const char *const *argv, const char *source, const FuzzDesk *desk,
                       double seconds, GError **error) {
    g_autofree char *program = g_build_filename(desk, "case", NULL);
    FuzzCall *call = translate(workshop, argv, source, desk, program, seconds, error);
    if (call && !call->status && !files_is_executable(program)) {
        call->status = 1;
        g_free(call->log);
        call->log = g_strdup("it wrote no program");
    }
    return call;
}

FuzzCall *fuzz_execute(const FuzzWorkshop *workshop, const FuzzDesk *desk, const char *const *arguments, double seconds,
                       GError **error) {
    g_autofree char *program = g_build_filename(desk, "case", NULL);
    g_auto(GStrv) start = fuzz_words_join((const char *const *)workshop->runner, (const char *[]){program, NULL});
    g_auto(GStrv) argv = fuzz_words_join((const char *const *)start, arguments);
    return fuzz_call(workshop, seconds, error, (const char *const *)argv, NULL);
}

FuzzResult *fuzz_result_of_death(const FuzzCall *run) {
    g_autofree char *text = run->timed_out ? g_strdup("hang") : g_strdup_printf("crash %d", run->status % 128);
    return fuzz_result_new(FUZZ_RUN_FAILED, text);
}

FuzzResult *fuzz_result_of_line(const char *line) {
    g_autofree char *text = text_printable(line, false);
    return fuzz_result_new(
        g_str_has_prefix(text, "crash ") || g_str_equal(text, "hang") ? FUZZ_RUN_FAILED : FUZZ_PRINTED, text);
}

FuzzResult *fuzz_outcome(const FuzzWorkshop *workshop, const FuzzCall *compiled, const FuzzDesk *desk, GError **error) {
    if (!compiled) return NULL;
    if (compiled->status) return fuzz_diagnose(compiled);
    g_autoptr(FuzzCall) run = fuzz_execute(workshop, desk, NULL, workshop->timeout, error);
    if (!run) return NULL;
    return run->status ? fuzz_result_of_death(run) : fuzz_result_of_line(g_strchomp(run->output));
}

FuzzResult *fuzz_build_alone(const FuzzWorkshop *workshop, const char *const *argv, const char *source,
                             GError **error) {
    g_autoptr(FuzzDesk) desk = fuzz_desk_new(workshop, error);
    g_autoptr(FuzzCall) compiled = desk ? fuzz_compile(workshop, argv, source, desk, workshop->timeout, error) : NULL;
    return fuzz_outcome(workshop, compiled, desk, error);
}

/* clang takes 30 ms to start, and starts twice if it is also to link. */
static FuzzCall *compile_then_link(const FuzzBuild *build, bool has_driver, const char *const *argv, const char *source,
                                   const FuzzDesk *desk, double seconds, GError **error) {
    g_autofree char *object = g_build_filename(desk, "case.o", NULL), *program = g_build_filename(desk, "case", NULL);
    g_autoptr(FuzzCall) compiled = translate(build->workshop, argv, source, desk, object, seconds, error);
    if (!compiled || compiled->status) return g_steal_pointer(&compiled);
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    for (char **word = build->link; *word; word++) {
        bool is_driver = g_str_equal(*word, build->driver);
        if (is_driver) g_strv_builder_add(words, object);
        if (!is_driver || has_driver) g_strv_builder_add(words, g_str_equal(*word, build->desk) ? program : *word);
    }
    g_auto(GStrv) link = g_strv_builder_end(words);
    g_autoptr(FuzzCall) linked = fuzz_call(build->workshop, seconds, error, (const char *const *)link, NULL);
    return linked && !linked->status ? g_steal_pointer(&compiled) : g_steal_pointer(&linked);
}

/* The excerpt takes the header's name on the desk, so the source stays as it is. */
static FuzzCall *compile_with(const FuzzBuild *build, unsigned shortcuts, const char *const *argv, const char *source,
                              const FuzzDesk *desk, double seconds, GError **error) {
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_addv(words, (const char **)argv);
    if (shortcuts & EXCERPTS) {
        g_autofree char *path = g_build_filename(desk, fuzz_intrinsics_header(build->features), NULL);
        g_autofree char *excerpt = fuzz_header_excerpt(build->header, source);
        if (!write_anew(path, excerpt, error)) return NULL;
        g_strv_builder_add_many(words, "-isystem", desk, NULL);
    }
    if (shortcuts & PRECOMPILED) g_strv_builder_add_many(words, "-include", build->precompiled, NULL);
    if (shortcuts & LEAN) g_strv_builder_add_many(words, "-w", "-fno-asynchronous-unwind-tables", NULL);
    if (shortcuts & NO_REPRODUCER) g_strv_builder_add(words, "-fno-crash-diagnostics");
    if (shortcuts & OWN_LINK) {
        g_strv_builder_add(words, "-c");
    } else {
        if (shortcuts & OWN_DRIVER) g_strv_builder_add(words, build->driver);
        if (shortcuts & GOLD) g_strv_builder_add(words, "-fuse-ld=gold");
    }
    g_auto(GStrv) all = g_strv_builder_end(words);
    const char *const *quick = (const char *const *)all;
    return shortcuts & OWN_LINK ? compile_then_link(build, shortcuts & OWN_DRIVER, quick, source, desk, seconds, error)
                                : fuzz_compile(build->workshop, quick, source, desk, seconds, error);
}

double fuzz_build_patience(const FuzzBuild *build, int count) {
    enum { TIMES = 6 };
    return MIN(0.5 + TIMES * build->seconds_a_call, build->workshop->timeout) + TIMES * count * build->seconds_a_test;
}

FuzzCall *fuzz_build_quickly(const FuzzBuild *build, const char *const *argv, const char *source, const FuzzDesk *desk,
                             GError **error) {
    return compile_with(build, build->shortcuts & ~(OWN_DRIVER | PRECOMPILED), argv, source, desk,
                        fuzz_build_patience(build, 1), error);
}

char *fuzz_build_print(const FuzzBuild *build, const FuzzTest *const *tests, int count, FuzzStyle style) {
    g_autofree char *functions = fuzz_print_batch(tests, count, style);
    return g_strconcat(build->prelude, functions, build->shortcuts & OWN_DRIVER ? "" : fuzz_driver, NULL);
}

FuzzCall *fuzz_build_batch(FuzzBuild *build, const char *source, int count, FuzzStyle style, const FuzzDesk *desk,
                           GError **error) {
    enum { TELLING_COUNT = 32 };
    FuzzCall *call = compile_with(build, build->shortcuts, fuzz_build_argv(build), source, desk,
                                  fuzz_build_patience(build, count), error);
    if (call && !call->status && count >= TELLING_COUNT && style != FUZZ_ISOLATED)
        build->seconds_a_test = call->seconds / count;
    if (call && !call->status && call->seconds < build->seconds_a_call) build->seconds_a_call = call->seconds;
    return call;
}

static double seconds_to_prepare(const FuzzBuild *build) { return MAX(build->workshop->timeout, FUZZ_USUAL_TIMEOUT); }

/* Whether a batch whose one test does nothing prints its line. The comment brings intrinsics into the excerpt. */
static bool prove(FuzzBuild *build, GError **error) {
    g_autoptr(FuzzTest) test = fuzz_test_new(0, 0);
    fuzz_test_insert(
        test, 0,
        &(FuzzNode){.kind = FUZZ_NODE_INPUT, .is_result = true, .type = fuzz_type(FUZZ_SHAPE_SCALAR, 'u', 4, 0)});
    g_autofree char *batch = fuzz_build_print(build, (const FuzzTest *[]){test}, 1, FUZZ_PLAIN);
    g_autofree char *source = g_strconcat(batch, "/* _mm_add_ps vaddq_s8 */\n", NULL);
    double limit = seconds_to_prepare(build);
    g_autoptr(FuzzCall) compiled =
        compile_with(build, build->shortcuts, fuzz_build_argv(build), source, build->desk, limit, error);
    if (!compiled || !fuzz_call_succeeded(compiled, "it builds no program", error)) return false;
    g_autoptr(FuzzCall) run =
        fuzz_execute(build->workshop, build->desk, (const char *[]){"0", "07000000", NULL}, limit, error);
    if (!run || !fuzz_call_succeeded(run, "its program does not run", error)) return false;
    if (!strstr(run->output, "0 00000007")) return lab_fail(error, "its program does not print its result");
    build->seconds_a_call = compiled->seconds;
    return true;
}

/* NULL unless it succeeds. */
static FuzzCall *call_on(const FuzzBuild *build, const char *source, const char *const *flags) {
    g_autofree char *file = g_build_filename(build->desk, "shortcut.c", NULL);
    g_auto(GStrv) argv = fuzz_words_join(fuzz_build_argv(build), flags);
    g_autoptr(FuzzCall) call = write_source(file, source, NULL) ? fuzz_call(build->workshop, seconds_to_prepare(build),
                                                                            NULL, (const char *const *)argv, file, NULL)
                                                                : NULL;
    return call && !call->status ? g_steal_pointer(&call) : NULL;
}

/* The last line of clang's answer to -###. `flag` may be NULL. */
static char **ask_link(const FuzzBuild *build, const char *flag) {
    g_autoptr(FuzzCall) call = fuzz_call(build->workshop, seconds_to_prepare(build), NULL, fuzz_build_argv(build),
                                         "-###", build->driver, "-o", build->desk, flag, NULL);
    const char *line =
        call && !call->status && !strstr(call->log, "error:") ? strrchr(g_strchomp(call->log), '\n') : NULL;
    char **words = NULL;
    return line && g_shell_parse_argv(line, NULL, &words, NULL) ? words : NULL;
}

/* A wrapper or a forced header may add intrinsics that an excerpt lacks, and a wrapper may do its work at the link. */
static bool is_bare_compiler(char *const *argv) {
    for (char *const *word = argv; *word; word++)
        if (g_regex_match_simple("^--?(include|imacros)", *word, G_REGEX_RAW, 0)) return false;
    g_autofree char *path = g_find_program_in_path(argv[0]);
    return g_regex_match_simple("(^|[/-])(gcc|clang|cc|icx)(-[\\d.]+)?$", argv[0], G_REGEX_RAW, 0) && path &&
           files_is_elf(path);
}

/* gcc and clang both look for HEADER.gch when given -include HEADER. */
static bool precompile(FuzzBuild *build, const char *include) {
    build->precompiled = g_build_filename(build->desk, "intrinsics.h", NULL);
    g_autofree char *output = g_strconcat(build->precompiled, ".gch", NULL);
    g_autofree char *prelude = g_strconcat(FUZZ_LIBRARY_LEVEL, include, NULL);
    g_autoptr(FuzzCall) call = write_anew(build->precompiled, prelude, NULL)
                                   ? fuzz_call(build->workshop, seconds_to_prepare(build), NULL, fuzz_build_argv(build),
                                               "-x", "c-header", "-c", build->precompiled, "-o", output, NULL)
                                   : NULL;
    return call && !call->status;
}

/* Makes what they need, and gives those that are worth a try. */
static unsigned make_shortcuts(FuzzBuild *build) {
    const char *header = fuzz_intrinsics_header(build->features);
    g_autofree char *include = header ? g_strdup_printf("#include <%s>\n", header) : g_strdup("");
    bool is_bare = is_bare_compiler(build->argv);
    /* The flags turn on every feature that is used, and clang would check each intrinsic's again at each call. */
    g_autoptr(FuzzCall) read =
        call_on(build, is_bare ? include : "", (const char *[]){"-E", "-dD", "-P", "-D__target__(x)=", NULL});
    bool is_clang = read && strstr(read->output, "#define __clang__ ");
    if (read && header && is_bare) build->header = fuzz_header_new(g_steal_pointer(&read->output));
    unsigned shortcuts = build->header ? EXCERPTS : header && precompile(build, include) ? PRECOMPILED : 0;

    g_autofree char *prelude = fuzz_print_prelude(0), *driver = g_strconcat(prelude, fuzz_driver, NULL);
    build->driver = g_build_filename(build->desk, "driver.o", NULL);
    g_autoptr(FuzzCall) compiled = call_on(build, driver, (const char *[]){"-c", "-o", build->driver, NULL});
    if (is_clang && is_bare && compiled) build->link = ask_link(build, "-fuse-ld=gold") ?: ask_link(build, NULL);
    return shortcuts | LEAN | GOLD | (compiled ? OWN_DRIVER : 0) | (is_clang ? NO_REPRODUCER : 0) |
           (build->link ? OWN_LINK : 0);
}

bool fuzz_build_prepare(FuzzBuild *build, GError **error) {
    if (!(build->desk = fuzz_desk_new(build->workshop, error))) return false;
    unsigned hopes = build->shortcuts = make_shortcuts(build);
    if (prove(build, NULL)) return true;
    build->shortcuts = 0;
    for (unsigned one = 1; one <= hopes; one <<= 1) {
        build->shortcuts |= one & hopes;
        if (one & hopes && !prove(build, NULL)) build->shortcuts &= ~one;
    }
    return build->shortcuts || prove(build, error);
}
