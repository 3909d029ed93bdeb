/* What several failing tests have in common: the builds that fail, and a compiler's crash or some operations. */
#ifndef LAB_FUZZ_CAUSE_H
#define LAB_FUZZ_CAUSE_H

#include "fuzz/language/tree.h"
#include "results/miscompile.h"

typedef struct {
    Miscompile *finding; /* its smallest case */
    GPtrArray *shapes;   /* the operations of each case that was reduced to it */
    bool is_live;        /* a build of the latest run still fails on it */
    bool is_new;         /* in this run */
} FuzzCause;

/* Takes over `finding`, whose operations are its first shape. */
FuzzCause *fuzz_cause_new(Miscompile *finding);
FuzzCause *fuzz_cause_copy(const FuzzCause *cause);
void fuzz_cause_free(FuzzCause *cause);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzCause, fuzz_cause_free)

void fuzz_cause_add_shape(FuzzCause *cause, char *const *operations);

/* Sets a finding's `id` and `cause`. `signature` is a crash's, and else NULL. */
void fuzz_cause_name(Miscompile *finding, const char *signature);

/* They are of one kind and fail in a build in common; crashes have one signature, and for the rest the families of
   operations of one are among the other's, or one pass is at fault in both and their operations are alike. */
bool fuzz_cause_is_same(const FuzzCause *a, const FuzzCause *b);

/* Adds the hits, shapes and failing builds of `other`. */
void fuzz_cause_absorb(FuzzCause *cause, const FuzzCause *other);

/* Whether a test has all the operations of one of its shapes, in any width, element type, rounding or loop, and with a
   mask where the shape has one. */
bool fuzz_cause_fits(const FuzzCause *cause, const FuzzTest *test);

/* Whether to pass over a test. At first only the very same operations count, since a fault may be of one width alone;
   once the cause has recurred, all that fit. */
bool fuzz_cause_repels(const FuzzCause *cause, const FuzzTest *test);

/* Names of builds in short, as "gcc -O2/-O3, clang -O2". */
char *fuzz_builds_text(char *const *names);

json_object *fuzz_cause_to_json(const FuzzCause *cause);
FuzzCause *fuzz_cause_from_json(json_object *record); /* NULL if it is none */

#endif
