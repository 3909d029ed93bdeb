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

/* Of a line that a test printed, and of a run that ended without one. */
FuzzResult *fuzz_result_of_line(const char *line);
FuzzResult *fuzz_result_of_death(const FuzzCall *run);

/* For people: the OUTPUT, or what happened instead. */
char *fuzz_result_describe(const FuzzResult *result);

typedef struct FuzzBuild FuzzBuild;

/* `argv` is complete, with the flags of the features. `features` are those of the tests to come, or more. This starts
   nothing. The workshop must outlive it. */
FuzzBuild *fuzz_build_new(const FuzzWorkshop *workshop, const char *const *argv, FuzzFeatures features);
void fuzz_build_free(FuzzBuild *build);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzBuild, fuzz_build_free)

const char *const *fuzz_build_argv(const FuzzBuild *build);
const FuzzWorkshop *fuzz_build_workshop(const FuzzBuild *build);

/* Takes the shortcuts that the compiler proves to allow: its header of intrinsics in excerpts or precompiled, a driver
   that is compiled once, and a quick linker. Call it before threads share the build. Fails if the build makes no
   program that runs. */
bool fuzz_build_prepare(FuzzBuild *build, GError **error);

/* The seconds after which the compiler is taken to hang on so many tests: several times the usual. */
double fuzz_build_patience(const FuzzBuild *build, int count);

/* The source of a batch, and the call that makes it the program of a desk. */
char *fuzz_build_print(const FuzzBuild *build, const FuzzTest *const *tests, int count, FuzzStyle style);
FuzzCall *fuzz_build_batch(FuzzBuild *build, const char *source, int count, FuzzStyle style, const FuzzDesk *desk,
                           GError **error);

/* Compiles a stand-alone program by another ARGV for the same compiler, with the build's shortcuts. */
FuzzCall *fuzz_build_quickly(const FuzzBuild *build, const char *const *argv, const char *source, const FuzzDesk *desk,
                             GError **error);

/* Runs the program that a call made on a desk, or says why it made none. `compiled` may be NULL after an error. */
FuzzResult *fuzz_outcome(const FuzzWorkshop *workshop, const FuzzCall *compiled, const FuzzDesk *desk, GError **error);

/* Builds a stand-alone program by exactly `ARGV FILE -o PROGRAM`, with the workshop's whole timeout, and runs it. */
FuzzResult *fuzz_build_alone(const FuzzWorkshop *workshop, const char *const *argv, const char *source, GError **error);

/* The source becomes the program of a desk, which then runs. `arguments` may be NULL. */
FuzzCall *fuzz_compile(const FuzzWorkshop *workshop, const char *const *argv, const char *source, const FuzzDesk *desk,
                       double seconds, GError **error);
FuzzCall *fuzz_execute(const FuzzWorkshop *workshop, const FuzzDesk *desk, const char *const *arguments, double seconds,
                       GError **error);

#endif
