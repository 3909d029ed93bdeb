#include "fuzz/batch.h"

#include "fuzz/diagnosis.h"

#include <stdlib.h>
#include <string.h>

/* Each level of narrowing waits out one hang, which takes as long as many calls that succeed, so it splits wide. */
enum { NARROWING_PARTS = 8, NARROWING_PARTS_OF_A_HANG = 28 };

/* A runner may join the arguments into one, of which Linux allows 128 KiB. */
enum { MOST_ARGUMENT_BYTES = 100000 };

/* What one build made of one function. It has a program or a failure once it has been tried. */
typedef struct {
    const FuzzTest *test; /* one that has the function, while a batch builds it */
    const FuzzDesk *program;
    int number; /* in the program */
    FuzzResult *failure;
} Function;

struct FuzzShelf {
    GHashTable *functions; /* by build, style and text */
    GPtrArray *programs;   /* FuzzDesk */
};

static void function_free(gpointer function) {
    g_clear_pointer(&((Function *)function)->failure, fuzz_result_free);
    g_free(function);
}

FuzzShelf *fuzz_shelf_new(void) {
    FuzzShelf shelf = {g_hash_table_new_full(g_str_hash, g_str_equal, g_free, function_free),
                       g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_desk_free)};
    return g_memdup2(&shelf, sizeof shelf);
}

void fuzz_shelf_free(FuzzShelf *shelf) {
    g_hash_table_unref(shelf->functions);
    g_ptr_array_unref(shelf->programs);
    g_free(shelf);
}

typedef struct {
    FuzzBuild *build;
    FuzzShelf *shelf;
    FuzzStyle style;
    FuzzAllowance left;
    int parts;
    bool has_begun;
    const FuzzTest *const *tests;
    Function **functions; /* of each test */
    FuzzResult **results; /* the same; NULL until it is known */
} Batch;

static bool is_spent(const Batch *batch) {
    return batch->left.faults <= 0 || (batch->left.deadline && g_get_monotonic_time() > batch->left.deadline);
}

static bool compile(Batch *batch, Function *const *group, int count, bool heeds_blame, GError **error);

static bool split(Batch *batch, Function *const *group, int count, GError **error) {
    int size = (count + batch->parts - 1) / batch->parts;
    for (int first = 0; first < count; first += size)
        if (!compile(batch, group + first, MIN(size, count - first), false, error)) return false;
    return true;
}

/* Each pack that the messages blame is built by itself, and then the others together. */
static bool follow_blame_of_packs(Batch *batch, Function *const *group, int count, const bool *blamed, GError **error) {
    g_autofree Function **others = g_new(Function *, count);
    int left = 0;
    bool were_right = false;
    for (int first = 0; first < count; first += FUZZ_TESTS_IN_A_PACK) {
        int size = MIN(FUZZ_TESTS_IN_A_PACK, count - first);
        bool is_blamed = memchr(blamed + first, true, (size_t)size);
        if (is_blamed && !compile(batch, group + first, size, true, error)) return false;
        for (int i = first; i < first + size; i++) {
            were_right |= group[i]->failure != NULL;
            if (!is_blamed) others[left++] = group[i];
        }
    }
    return compile(batch, others, left, were_right, error);
}

/* The first test that the messages blame is tried alone. If it is refused, they are believed about the others. */
static bool follow_blame(Batch *batch, Function *const *group, int count, const bool *blamed, GError **error) {
    int first = 0, left = 0;
    while (first < count - 1 && !blamed[first]) first++;
    if (!compile(batch, group + first, 1, false, error)) return false;
    const FuzzResult *failure = group[first]->failure;
    g_autofree Function **others = g_new(Function *, count);
    for (int i = 0; i < count; i++) {
        if (i != first && blamed[i] && failure && failure->fate == FUZZ_REFUSED)
            group[i]->failure = fuzz_result_new(FUZZ_REFUSED, failure->text);
        else if (i != first)
            others[left++] = group[i];
    }
    return compile(batch, others, left, failure, error);
}

static void shelve(Batch *batch, Function *const *group, int count, FuzzDesk *program) {
    g_ptr_array_add(batch->shelf->programs, program);
    for (int i = 0; i < count; i++) {
        group[i]->program = program;
        group[i]->number = i;
    }
}

static void charge(Batch *batch, const FuzzResult *failure) {
    if (failure->fate == FUZZ_COMPILER_CRASHED) batch->left.faults--;
    if (failure->fate == FUZZ_COMPILER_HUNG) batch->left.faults = 0;
}

static bool compile(Batch *batch, Function *const *group, int count, bool heeds_blame, GError **error) {
    if (count <= 0 || (batch->has_begun && is_spent(batch))) return true;
    batch->has_begun = true;
    FuzzStyle style = batch->style == FUZZ_PACKED && count <= FUZZ_TESTS_IN_A_PACK ? FUZZ_PLAIN : batch->style;
    g_autofree const FuzzTest **tests = g_new(const FuzzTest *, count);
    for (int i = 0; i < count; i++) tests[i] = group[i]->test;
    g_autofree char *source = fuzz_build_print(batch->build, tests, count, style);
    g_autoptr(FuzzDesk) desk = fuzz_desk_new(fuzz_build_workshop(batch->build), error);
    g_autoptr(FuzzCall) compiled = desk ? fuzz_build_batch(batch->build, source, count, style, desk, error) : NULL;
    if (!compiled) return false;
    if (!compiled->status) {
        shelve(batch, group, count, g_steal_pointer(&desk));
        return true;
    }
    if (count == 1) {
        charge(batch, group[0]->failure = fuzz_diagnose(compiled));
        return true;
    }
    if (compiled->timed_out) batch->parts = NARROWING_PARTS_OF_A_HANG;
    g_autofree bool *blamed = g_new0(bool, count);
    if (heeds_blame) fuzz_blame_tests(compiled->log, source, blamed, count);
    if (!memchr(blamed, true, (size_t)count)) return split(batch, group, count, error);
    return (style == FUZZ_PACKED ? follow_blame_of_packs : follow_blame)(batch, group, count, blamed, error);
}

/* `group` has the indices of tests. Gives how many of them have a whole line. */
static int read_lines(Batch *batch, const int *group, int count, char *output) {
    int done = 0;
    for (char *end, *text; done < count && (end = strchr(output, '\n')); output = end + 1) {
        *end = '\0';
        if (strtol(output, &text, 10) != batch->functions[group[done]]->number || text == output || *text != ' ')
            continue;
        batch->results[group[done++]] = fuzz_result_of_line(text + 1);
        batch->left.faults -= g_str_equal(text + 1, "hang");
    }
    return done;
}

/* For as many tests as one run can take, to which it lowers `*count`. */
static char **arguments_for(const Batch *batch, const int *group, int *count) {
    g_autoptr(GString) words = g_string_new(NULL);
    int taken = 0;
    for (; taken < *count && words->len < MOST_ARGUMENT_BYTES; taken++)
        fuzz_print_arguments(words, batch->tests[group[taken]], batch->functions[group[taken]]->number);
    *count = taken;
    return g_strsplit(words->str + strlen(" "), " ", -1);
}

static bool run_group(Batch *batch, const int *group, int count, GError **error) {
    const FuzzWorkshop *workshop = fuzz_build_workshop(batch->build);
    for (int next = 0; next < count;) {
        int asked = count - next;
        g_auto(GStrv) arguments = arguments_for(batch, group + next, &asked);
        g_autoptr(FuzzCall) run = fuzz_execute(workshop, batch->functions[*group]->program,
                                               (const char *const *)arguments, workshop->timeout, error);
        if (!run) return false;
        int done = read_lines(batch, group + next, asked, run->output);
        next += done;
        if (done == asked) continue;
        if (!run->timed_out || !done) { /* and not merely slow */
            batch->results[group[next++]] = fuzz_result_of_death(run);
            batch->left.faults -= run->timed_out;
        }
        if (is_spent(batch)) break;
    }
    return true;
}

static bool run_programs(Batch *batch, int count, GError **error) {
    g_autofree int *group = g_new(int, count);
    for (guint p = 0; p < batch->shelf->programs->len; p++) {
        int size = 0;
        for (int i = 0; i < count; i++)
            if (batch->functions[i]->program == batch->shelf->programs->pdata[p]) group[size++] = i;
        if (!run_group(batch, group, size, error)) return false;
    }
    return true;
}

static Function *function_of(const Batch *batch, const FuzzTest *test) {
    g_autofree char *code = fuzz_print_code(test, batch->style);
    g_autofree char *key = g_strdup_printf("%p %d %s", (void *)batch->build, batch->style, code);
    Function *function = g_hash_table_lookup(batch->shelf->functions, key);
    if (!function) g_hash_table_insert(batch->shelf->functions, g_steal_pointer(&key), function = g_new0(Function, 1));
    return function;
}

static bool compile_new(Batch *batch, int count, GError **error) {
    g_autofree Function **unbuilt = g_new(Function *, count);
    int size = 0;
    for (int i = 0; i < count; i++) {
        Function *function = batch->functions[i] = function_of(batch, batch->tests[i]);
        if (function->test || function->program || function->failure) continue;
        function->test = batch->tests[i];
        unbuilt[size++] = function;
    }
    bool fine = compile(batch, unbuilt, size, true, error);
    while (size-- > 0) unbuilt[size]->test = NULL;
    return fine;
}

GPtrArray *fuzz_batch_try(FuzzBuild *build, FuzzShelf *shelf, const FuzzTest *const *tests, int count, FuzzStyle style,
                          FuzzAllowance allowance, GError **error) {
    g_autoptr(FuzzShelf) own = shelf ? NULL : fuzz_shelf_new();
    g_autofree Function **functions = g_new0(Function *, count);
    g_autofree FuzzResult **known = g_new0(FuzzResult *, count);
    Batch batch = {build, shelf ?: own, style, allowance, NARROWING_PARTS, false, tests, functions, known};
    bool fine = compile_new(&batch, count, error) && run_programs(&batch, count, error);
    g_autoptr(GPtrArray) results = g_ptr_array_new_with_free_func((GDestroyNotify)fuzz_result_free);
    for (int i = 0; i < count; i++) {
        const FuzzResult *failure = functions[i]->failure;
        g_ptr_array_add(results, known[i]  ? known[i]
                                 : failure ? fuzz_result_new(failure->fate, failure->text)
                                           : fuzz_result_new(FUZZ_UNTRIED, ""));
    }
    return fine ? g_steal_pointer(&results) : NULL;
}
