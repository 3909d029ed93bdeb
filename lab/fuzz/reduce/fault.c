#include "fuzz/reduce/fault.h"

#include "fuzz/language/parse.h"

/* Finding each in a batch takes several calls of the compiler. */
enum { MOST_CRASHES_SOUGHT = 1, MOST_CRASHES_MET = 3 };

Exhibit *exhibit_new(FuzzTest *test) { return g_memdup2(&(Exhibit){.test = test}, sizeof(Exhibit)); }

static void set_result(FuzzResult **place, const FuzzResult *result) {
    g_clear_pointer(place, fuzz_result_free);
    if (result) *place = fuzz_result_new(result->fate, result->text);
}

Exhibit *exhibit_copy(const Exhibit *exhibit) {
    Exhibit *copy = exhibit_new(fuzz_test_copy(exhibit->test));
    set_result(&copy->good, exhibit->good);
    set_result(&copy->bad, exhibit->bad);
    return copy;
}

void exhibit_free(Exhibit *exhibit) {
    set_result(&exhibit->good, NULL);
    set_result(&exhibit->bad, NULL);
    fuzz_test_free(exhibit->test);
    g_free(exhibit);
}

char **exhibit_operations(const Exhibit *exhibit) {
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (int i = 0; i < fuzz_test_size(exhibit->test); i++) {
        const FuzzOperation *operation = fuzz_node(exhibit->test, i)->operation;
        if (operation) g_strv_builder_add(names, operation->name);
    }
    return g_strv_builder_end(names);
}

static bool has_symptom(const Fault *fault, const FuzzResult *bad) {
    if (!fault->symptom) return bad->fate != FUZZ_UNTRIED && bad->fate != FUZZ_REFUSED;
    return fault->symptom->fate == FUZZ_PRINTED ? bad->fate == FUZZ_PRINTED : fuzz_result_equal(bad, fault->symptom);
}

bool fault_shows(const Fault *fault, const Exhibit *exhibit) {
    const FuzzResult *good = exhibit->good, *bad = exhibit->bad;
    if (!bad || !has_symptom(fault, bad)) return false;
    if (!good) return !fuzz_result_ran(bad);
    return fuzz_result_ran(bad) ? good->fate == FUZZ_PRINTED && !fuzz_result_equal(good, bad)
                                : !fault->symptom || fuzz_result_ran(good);
}

static GPtrArray *run_batch(const Fault *fault, FuzzBuild *build, const GPtrArray *exhibits, int most_faults,
                            GError **error) {
    g_autofree const FuzzTest **tests = g_new(const FuzzTest *, exhibits->len);
    for (guint i = 0; i < exhibits->len; i++) tests[i] = ((const Exhibit *)exhibits->pdata[i])->test;
    return fuzz_batch_try(build, fault->request->shelf, tests, (int)exhibits->len, FUZZ_PLAIN,
                          (FuzzAllowance){.faults = most_faults}, error);
}

bool fault_try_batch(const Fault *fault, const GPtrArray *exhibits, GError **error) {
    bool is_compilers = fault->symptom && !fuzz_result_ran(fault->symptom);
    g_autoptr(GPtrArray) bad =
        run_batch(fault, fault->request->bad, exhibits, is_compilers ? MOST_CRASHES_SOUGHT : MOST_CRASHES_MET, error);
    if (!bad) return false;
    g_autoptr(GPtrArray) hopeful = g_ptr_array_new();
    for (guint i = 0; i < exhibits->len; i++) {
        set_result(&((Exhibit *)exhibits->pdata[i])->bad, bad->pdata[i]);
        if (has_symptom(fault, bad->pdata[i])) g_ptr_array_add(hopeful, exhibits->pdata[i]);
    }
    if (!fault->request->good || hopeful->len == 0) return true;
    g_autoptr(GPtrArray) good = run_batch(fault, fault->request->good, hopeful, MOST_CRASHES_MET, error);
    for (guint i = 0; good && i < hopeful->len; i++) set_result(&((Exhibit *)hopeful->pdata[i])->good, good->pdata[i]);
    return good != NULL;
}

static bool run_alone(const FuzzBuild *build, const char *source, FuzzResult **place, GError **error) {
    g_autoptr(FuzzResult) result = fuzz_build_alone(fuzz_build_workshop(build), fuzz_build_argv(build), source, error);
    if (result) set_result(place, result);
    return result != NULL;
}

bool fault_try_alone(const Fault *fault, Exhibit *exhibit, GError **error) {
    const ReduceRequest *request = fault->request;
    g_autofree char *source = fuzz_print_case(exhibit->test, FUZZ_PLAIN);
    return run_alone(request->bad, source, &exhibit->bad, error) &&
           (!request->good || !has_symptom(fault, exhibit->bad) ||
            run_alone(request->good, source, &exhibit->good, error));
}

bool fault_consult(const Fault *fault, const Exhibit *exhibit, bool *agrees, FuzzTest *known, GError **error) {
    const ReduceRequest *request = fault->request;
    FuzzBuild *build = request->referee ?: request->good;
    bool judges = request->referee && fuzz_result_ran(exhibit->bad);
    *agrees = true;
    if (!build || (!judges && !known)) return true;
    for (int i = 0; known && i < fuzz_test_size(known); i++)
        fuzz_node(known, i)->is_result = fuzz_node(known, i)->operation != NULL;
    const FuzzTest *tests[] = {exhibit->test, known};
    g_autoptr(GPtrArray) results =
        fuzz_batch_try(build, fault->request->shelf, tests, known ? 2 : 1,
                       request->referee ? FUZZ_ISOLATED : FUZZ_PLAIN, (FuzzAllowance){.faults = 1}, error);
    if (!results) return false;
    *agrees = !judges || fuzz_result_equal(results->pdata[0], exhibit->good);
    /* Without them, a cut gives zeros, and is only less likely to keep the fault. */
    if (known) fuzz_parse_output(known, ((const FuzzResult *)results->pdata[1])->text);
    return true;
}
