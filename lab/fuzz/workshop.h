/* Where generated programs are built and run. Threads may share one. */
#ifndef LAB_FUZZ_WORKSHOP_H
#define LAB_FUZZ_WORKSHOP_H

#include "base/error.h"
#include "measure/cache.h"

enum { FUZZ_USUAL_TIMEOUT = 10 };

typedef struct {
    char **runner;  /* what goes before a program to run it; may be empty, and is never NULL */
    double timeout; /* seconds after which a compiler hangs on one test */
    CacheEntry *scratch;
    char **environment; /* for compilers: plain English, no ccache, and temporary files in the scratch folder */
} FuzzWorkshop;

/* `runner` may be NULL. Freeing it removes every file in it. */
FuzzWorkshop *fuzz_workshop_new(const char *const *runner, double timeout, GError **error);
void fuzz_workshop_free(FuzzWorkshop *workshop);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzWorkshop, fuzz_workshop_free)

/* An empty folder in the workshop, for one job's files. Declare it as g_autoptr(FuzzDesk), which removes it. */
typedef char FuzzDesk;
FuzzDesk *fuzz_desk_new(const FuzzWorkshop *workshop, GError **error);
void fuzz_desk_free(FuzzDesk *desk);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzDesk, fuzz_desk_free)

typedef struct {
    bool timed_out;
    int status;         /* as a shell gives it; not 0 when it timed out */
    char *output, *log; /* stdout and stderr */
    double seconds;
} FuzzCall;

/* Runs `argv` followed by the words up to NULL, for at most `seconds` of its own. Fails if it cannot be started, or
   when interrupted. */
FuzzCall *fuzz_call(const FuzzWorkshop *workshop, double seconds, GError **error, const char *const *argv,
                    ...) G_GNUC_NULL_TERMINATED;
void fuzz_call_free(FuzzCall *call);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzCall, fuzz_call_free)

/* Otherwise fails with `what`, and the telling part of its log. */
bool fuzz_call_succeeded(const FuzzCall *call, const char *what, GError **error);

/* `first`, then `second`, which may be NULL. */
char **fuzz_words_join(const char *const *first, const char *const *second);

/* As typed to a shell. */
char *fuzz_words_text(const char *const *words);

/* The first line of its answer to --version, or "". */
char *fuzz_compiler_version(const FuzzWorkshop *workshop, const char *const *argv, GError **error);

#endif
