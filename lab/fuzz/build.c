#include "fuzz/build.h"

#include "base/files.h"
#include "base/text.h"
#include "fuzz/diagnosis.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Each level of narrowing waits out one hang, which takes as long as many calls that succeed, so it splits wide. */
enum { NARROWING_PARTS = 8, NARROWING_PARTS_OF_A_HANG = 28, PATIENCE = 6 };

struct FuzzBuild {
    const FuzzWorkshop *workshop;
    char **argv;
    char **quick; /* with the shortcuts that it allows */
    char *prelude;
    FuzzDesk *desk; /* holds the precompiled header */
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
    build->quick = g_strdupv((char **)argv);
    build->prelude = fuzz_print_prelude(features);
    build->seconds_a_call = 0.5;
    build->seconds_a_test = 0.004;
    return build;
}

void fuzz_build_free(FuzzBuild *build) {
    if (build->desk) fuzz_desk_free(build->desk);
    g_strfreev(build->argv);
    g_strfreev(build->quick);
    g_free(build->prelude);
    g_free(build);
}

const char *const *fuzz_build_argv(const FuzzBuild *build) { return (const char *const *)build->argv; }

const char *const *fuzz_build_quick_argv(const FuzzBuild *build) { return (const char *const *)build->quick; }

const FuzzWorkshop *fuzz_build_workshop(const FuzzBuild *build) { return build->workshop; }

FuzzCall *fuzz_compile(const FuzzWorkshop *workshop, const char *const *argv, const char *source, const FuzzDesk *desk,
                       double seconds, GError **error) {
    g_autofree char *file = g_build_filename(desk, "case.c", NULL), *program = g_build_filename(desk, "case", NULL);
    unlink(file); /* which GLib would write over without truncating it */
    unlink(program);
    if (!g_file_set_contents_full(file, source, -1, G_FILE_SET_CONTENTS_NONE, 0600, error)) return NULL;
    FuzzCall *call = fuzz_call(workshop, seconds, error, argv, file, "-o", program, NULL);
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

static FuzzResult *result_of_death(const FuzzCall *run) {
    g_autofree char *text = run->timed_out ? g_strdup("hang") : g_strdup_printf("crash %d", run->status % 128);
    return fuzz_result_new(FUZZ_RUN_FAILED, text);
}

static FuzzResult *result_of_line(const char *line) {
    g_autofree char *text = text_printable(line, false);
    return fuzz_result_new(
        g_str_has_prefix(text, "crash ") || g_str_equal(text, "hang") ? FUZZ_RUN_FAILED : FUZZ_PRINTED, text);
}

FuzzResult *fuzz_build_alone(const FuzzWorkshop *workshop, const char *const *argv, const char *source,
                             GError **error) {
    g_autoptr(FuzzDesk) desk = fuzz_desk_new(workshop, error);
    g_autoptr(FuzzCall) compiled = desk ? fuzz_compile(workshop, argv, source, desk, workshop->timeout, error) : NULL;
    if (!compiled) return NULL;
    if (compiled->status) return fuzz_diagnose(compiled);
    g_autoptr(FuzzCall) run = fuzz_execute(workshop, desk, NULL, workshop->timeout, error);
    if (!run) return NULL;
    return run->status ? result_of_death(run) : result_of_line(g_strchomp(run->output));
}

/* One call of fuzz_build_batch. A group is some of its tests, as an array of their indices. */
typedef struct {
    FuzzBuild *build;
    const FuzzTest *const *tests;
    FuzzStyle style;
    FuzzDesk *desk;
    GPtrArray *results;
    FuzzAllowance left;
    int parts;
    bool has_begun;
} Batch;

static bool is_spent(const Batch *batch) {
    return batch->left.faults <= 0 || (batch->left.deadline && g_get_monotonic_time() > batch->left.deadline);
}

static void set_result(Batch *batch, int index, FuzzResult *result) {
    fuzz_result_free(batch->results->pdata[index]);
    batch->results->pdata[index] = result;
}

/* Gives the number of the first test that has no whole line. */
static int read_lines(Batch *batch, const int *group, int next, int count, char *output) {
    for (char *end, *text; next < count && (end = strchr(output, '\n')); output = end + 1) {
        *end = '\0';
        if (strtol(output, &text, 10) != next || text == output || *text != ' ') continue;
        set_result(batch, group[next++], result_of_line(text + 1));
        batch->left.faults -= g_str_equal(text + 1, "hang");
    }
    return next;
}

static bool run_group(Batch *batch, const int *group, int count, GError **error) {
    const FuzzWorkshop *workshop = batch->build->workshop;
    for (int next = 0; next < count && !(next && is_spent(batch));) {
        g_autoptr(GPtrArray) numbers = g_ptr_array_new_with_free_func(g_free);
        for (int i = next; next && i < count; i++) g_ptr_array_add(numbers, g_strdup_printf("%d", i));
        g_ptr_array_add(numbers, NULL);
        g_autoptr(FuzzCall) run =
            fuzz_execute(workshop, batch->desk, (const char *const *)numbers->pdata, workshop->timeout, error);
        if (!run) return false;
        int reached = read_lines(batch, group, next, count, run->output);
        bool was_only_slow = run->timed_out && reached > next;
        next = reached;
        if (next == count || was_only_slow) continue;
        set_result(batch, group[next++], result_of_death(run));
        batch->left.faults -= run->timed_out;
    }
    return true;
}

static char *print_group(const Batch *batch, const int *group, int count) {
    g_autofree const FuzzTest **tests = g_new(const FuzzTest *, count);
    for (int i = 0; i < count; i++) tests[i] = batch->tests[group[i]];
    g_autofree char *body = fuzz_print_batch(tests, count, batch->style);
    return g_strconcat(batch->build->prelude, body, NULL);
}

static FuzzCall *compile_group(const Batch *batch, const char *source, int count, GError **error) {
    enum { TELLING_COUNT = 32 };
    FuzzBuild *build = batch->build;
    double usual = build->seconds_a_call + count * build->seconds_a_test;
    double limit = MIN(0.5 + PATIENCE * usual, build->workshop->timeout + PATIENCE * count * build->seconds_a_test);
    FuzzCall *call =
        fuzz_compile(build->workshop, (const char *const *)build->quick, source, batch->desk, limit, error);
    if (call && !call->status && count >= TELLING_COUNT && batch->style != FUZZ_ISOLATED)
        build->seconds_a_test = call->seconds / count;
    if (call && !call->status && call->seconds < build->seconds_a_call) build->seconds_a_call = call->seconds;
    return call;
}

static bool try_group(Batch *batch, const int *group, int count, bool heeds_blame, GError **error);

static bool split(Batch *batch, const int *group, int count, GError **error) {
    int size = (count + batch->parts - 1) / batch->parts;
    for (int first = 0; first < count; first += size)
        if (!try_group(batch, group + first, MIN(size, count - first), false, error)) return false;
    return true;
}

/* The first test that the messages blame is tried alone. If it is refused, they are believed about the others. */
static bool follow_blame(Batch *batch, const int *group, int count, const bool *blamed, GError **error) {
    int first = 0, left = 0;
    while (first < count && !blamed[first]) first++;
    if (first == count) return split(batch, group, count, error);
    if (!try_group(batch, group + first, 1, false, error)) return false;
    const FuzzResult *result = batch->results->pdata[group[first]];
    g_autofree int *others = g_new(int, count);
    for (int i = 0; i < count; i++) {
        if (i != first && blamed[i] && result->fate == FUZZ_REFUSED)
            set_result(batch, group[i], fuzz_result_new(FUZZ_REFUSED, result->text));
        else if (i != first)
            others[left++] = group[i];
    }
    return try_group(batch, others, left, !fuzz_result_ran(result), error);
}

static bool try_group(Batch *batch, const int *group, int count, bool heeds_blame, GError **error) {
    if (count <= 0 || (batch->has_begun && is_spent(batch))) return true;
    batch->has_begun = true;
    g_autofree char *source = print_group(batch, group, count);
    g_autoptr(FuzzCall) compiled = compile_group(batch, source, count, error);
    if (!compiled) return false;
    if (!compiled->status) return run_group(batch, group, count, error);
    if (compiled->timed_out) batch->parts = NARROWING_PARTS_OF_A_HANG;
    if (batch->style == FUZZ_PACKED) {
        batch->style = FUZZ_PLAIN; /* so that the messages can name a test */
        if (!compiled->timed_out) return try_group(batch, group, count, heeds_blame, error);
    }
    if (count > 1) {
        g_autofree bool *blamed = g_new0(bool, count);
        if (heeds_blame) fuzz_blame_tests(compiled->log, source, blamed, count);
        return follow_blame(batch, group, count, blamed, error);
    }
    FuzzResult *result = fuzz_diagnose(compiled);
    set_result(batch, group[0], result);
    if (result->fate == FUZZ_COMPILER_CRASHED) batch->left.faults--;
    if (result->fate == FUZZ_COMPILER_HUNG) batch->left.faults = 0;
    return true;
}

GPtrArray *fuzz_build_batch(FuzzBuild *build, const FuzzTest *const *tests, int count, FuzzStyle style,
                            FuzzAllowance allowance, GError **error) {
    g_autoptr(FuzzDesk) desk = fuzz_desk_new(build->workshop, error);
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_result_free);
    g_autofree int *all = g_new(int, count);
    for (int i = 0; i < count; i++) {
        all[i] = i;
        g_ptr_array_add(results, fuzz_result_new(FUZZ_UNTRIED, ""));
    }
    Batch batch = {build, tests, style, desk, results, allowance, NARROWING_PARTS, false};
    return desk && try_group(&batch, all, count, true, error) ? g_steal_pointer(&results) : NULL;
}

/* Tries the build with more flags on a batch whose one test does nothing, and keeps them if that prints its line. */
static bool adopt_flags(FuzzBuild *build, const char *const *flags, GError **error) {
    g_autoptr(FuzzTest) test = fuzz_test_new(0, 0);
    fuzz_test_insert(
        test, 0,
        &(FuzzNode){.kind = FUZZ_NODE_INPUT, .is_result = true, .type = fuzz_type(FUZZ_SHAPE_SCALAR, 'u', 4, 0)});
    g_autofree char *body = fuzz_print_batch((const FuzzTest *[]){test}, 1, FUZZ_PLAIN);
    g_autofree char *source = g_strconcat(build->prelude, body, NULL);
    g_auto(GStrv) argv = fuzz_words_join((const char *const *)build->quick, flags);
    const FuzzWorkshop *workshop = build->workshop;
    double limit = MAX(workshop->timeout, FUZZ_USUAL_TIMEOUT);
    g_autoptr(FuzzCall) compiled = fuzz_compile(workshop, (const char *const *)argv, source, build->desk, limit, error);
    if (!compiled || !fuzz_call_succeeded(compiled, "it builds no program", error)) return false;
    g_autoptr(FuzzCall) run = fuzz_execute(workshop, build->desk, NULL, limit, error);
    if (!run || !fuzz_call_succeeded(run, "its program does not run", error)) return false;
    if (!strstr(run->output, "0 0")) return lab_fail(error, "its program does not print its result");
    g_strfreev(build->quick);
    build->quick = g_steal_pointer(&argv);
    build->seconds_a_call = compiled->seconds;
    return true;
}

/* Only the system's headers are precompiled, so a batch stays whole for a wrapper that rewrites it. gcc and clang both
   look for HEADER.gch when given -include HEADER. */
static char *precompile(const FuzzBuild *build) {
    g_autofree char *header = g_build_filename(build->desk, "intrinsics.h", NULL);
    g_autofree char *compiled = g_strconcat(header, ".gch", NULL);
    const char *end = strchr(g_strrstr(build->prelude, "#include <"), '\n');
    g_autofree char *text = g_strndup(build->prelude, (gsize)(end + 1 - build->prelude));
    if (!files_save(header, text, NULL)) return NULL;
    g_autoptr(FuzzCall) call = fuzz_call(build->workshop, FUZZ_USUAL_TIMEOUT, NULL, fuzz_build_argv(build), "-x",
                                         "c-header", "-c", header, "-o", compiled, NULL);
    return call && !call->status ? g_steal_pointer(&header) : NULL;
}

bool fuzz_build_prepare(FuzzBuild *build, GError **error) {
    if (!(build->desk = fuzz_desk_new(build->workshop, error))) return false;
    g_autofree char *header = precompile(build);
    const char *const *lean = (const char *[]){"-pipe", "-w", "-fno-asynchronous-unwind-tables", NULL};
    const char *const *linker = (const char *[]){"-fuse-ld=gold", NULL};
    const char *const *include = (const char *[]){"-include", header, NULL};
    g_auto(GStrv) both = fuzz_words_join(lean, linker), all = fuzz_words_join((const char *const *)both, include);
    if (!(header && adopt_flags(build, (const char *const *)all, NULL))) {
        if (!(header && adopt_flags(build, include, NULL)) && !adopt_flags(build, NULL, error)) return false;
        adopt_flags(build, lean, NULL);
        adopt_flags(build, linker, NULL);
    }
    adopt_flags(build, (const char *[]){"-fno-crash-diagnostics", NULL}, NULL);
    return true;
}
