/* Building tests with one compiler and its flags, and running them. Threads may share all of this. */
#ifndef LAB_FUZZ_BUILD_H
#define LAB_FUZZ_BUILD_H

#include "fuzz/language/print.h"
#include "fuzz/workshop.h"

typedef enum {
    FUZZ_UNTRIED,
    FUZZ_PRINTED,
    FUZZ_RUN_FAILED, /* the program crashed or hung */
    FUZZ_COMPILER_CRASHED,
    FUZZ_COMPILER_HUNG,
    FUZZ_REFUSED /* an ordinary error from the compiler */
} FuzzFate;

typedef struct {
    FuzzFate fate;
    char *text; /* by fate: "", the OUTPUT, "crash SIGNAL" or "hang", the crash's signature, "", the first error */
} FuzzResult;

FuzzResult *fuzz_result_new(FuzzFate fate, const char *text);
void fuzz_result_free(FuzzResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzResult, fuzz_result_free)

bool fuzz_result_equal(const FuzzResult *a, const FuzzResult *b);

static inline bool fuzz_result_ran(const FuzzResult *result) {
    return result->fate == FUZZ_PRINTED || result->fate == FUZZ_RUN_FAILED;
}

#define FUZZ_CRASH_PREFIX "the compiler crashes: "

/* For people: the OUTPUT, or what happened instead. */
char *fuzz_result_describe(const FuzzResult *result);

typedef struct FuzzBuild FuzzBuild;

/* `argv` is complete, with the flags of the features. `features` are those of the tests to come, or more. This starts
   nothing. The workshop must outlive it. */
FuzzBuild *fuzz_build_new(const FuzzWorkshop *workshop, const char *const *argv, FuzzFeatures features);
void fuzz_build_free(FuzzBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzBuild, fuzz_build_free)

const char *const *fuzz_build_argv(const FuzzBuild *build);
const char *const *fuzz_build_quick_argv(const FuzzBuild *build); /* with what preparing it has added */
const FuzzWorkshop *fuzz_build_workshop(const FuzzBuild *build);

/* Precompiles the prelude and picks a quick linker, where the compiler proves to allow them. It takes about a second
   and saves 0.2 s on each later batch. Call it before threads share the build. Fails if the build makes no program
   that runs. */
bool fuzz_build_prepare(FuzzBuild *build, GError **error);

/* When to stop narrowing a batch, or running its program again. The first call of each is always made. */
typedef struct {
    int faults;      /* crashes of the compiler and hangs of a test; one hang of the compiler uses them all */
    gint64 deadline; /* by g_get_monotonic_time(); 0 for none */
} FuzzAllowance;

/* Gives a FuzzResult for each test, from one call of the compiler if all goes well. A batch on which the compiler
   crashes, hangs or reports an error is narrowed to the tests at fault. Once the allowance is spent, the tests that are
   left are FUZZ_UNTRIED. A hang here is several times the usual time; fuzz_build_alone() confirms it. Fails only when
   interrupted or when our own files or processes fail. */
GPtrArray *fuzz_build_batch(FuzzBuild *build, const FuzzTest *const *tests, int count, FuzzStyle style,
                            FuzzAllowance allowance, GError **error);

/* Builds a stand-alone program by exactly `ARGV FILE -o PROGRAM`, with the workshop's whole timeout, and runs it. */
FuzzResult *fuzz_build_alone(const FuzzWorkshop *workshop, const char *const *argv, const char *source, GError **error);

/* Its two halves: the source becomes the program of a desk, which then runs. `arguments` may be NULL. */
FuzzCall *fuzz_compile(const FuzzWorkshop *workshop, const char *const *argv, const char *source, const FuzzDesk *desk,
                       double seconds, GError **error);
FuzzCall *fuzz_execute(const FuzzWorkshop *workshop, const FuzzDesk *desk, const char *const *arguments, double seconds,
                       GError **error);

#endif
