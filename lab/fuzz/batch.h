/* Many tests in one call of a compiler. */
#ifndef LAB_FUZZ_BATCH_H
#define LAB_FUZZ_BATCH_H

#include "fuzz/build.h"

/* The programs built so far, for one thread. A test gets its inputs when it runs, so one that differs from an earlier
   test in those alone needs no compiler. */
typedef struct FuzzShelf FuzzShelf;
FuzzShelf *fuzz_shelf_new(void);
void fuzz_shelf_free(FuzzShelf *shelf);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzShelf, fuzz_shelf_free)

/* When to stop narrowing a batch, or running its program again. The first call of each is always made. */
typedef struct {
    int faults;      /* crashes of the compiler and hangs of a test; one hang of the compiler uses them all */
    gint64 deadline; /* by g_get_monotonic_time(); 0 for none */
} FuzzAllowance;

/* Gives a FuzzResult for each test, from one call of the compiler if all goes well. A batch on which the compiler
   crashes, hangs or reports an error is narrowed to the tests at fault. Once the allowance is spent, the tests that are
   left are FUZZ_UNTRIED. A hang here is several times the usual time; fuzz_build_alone() confirms it. Fails only when
   interrupted or when our own files or processes fail. `shelf` may be NULL. */
GPtrArray *fuzz_batch_try(FuzzBuild *build, FuzzShelf *shelf, const FuzzTest *const *tests, int count, FuzzStyle style,
                          FuzzAllowance allowance, GError **error);

#endif
