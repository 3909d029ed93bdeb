/* Whether a test shows the same fault as the one that we began with. */
#ifndef LAB_FUZZ_FAULT_H
#define LAB_FUZZ_FAULT_H

#include "fuzz/reduce/reduce.h"

/* A test, and what became of it. A result is NULL until it is known. */
typedef struct {
    FuzzTest *test;
    FuzzResult *good, *bad;
} Exhibit;

/* Takes the test. */
Exhibit *exhibit_new(FuzzTest *test);
Exhibit *exhibit_copy(const Exhibit *exhibit);
void exhibit_free(Exhibit *exhibit);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exhibit, exhibit_free)

char **exhibit_operations(const Exhibit *exhibit);

typedef struct {
    const ReduceRequest *request;
    const FuzzResult *symptom; /* the bad build's, for the first test; NULL lets any fault count */
} Fault;

bool fault_shows(const Fault *fault, const Exhibit *exhibit);

/* Sets the results of an array of Exhibit, by a batch for each build. Some may stay FUZZ_UNTRIED, but not the first. */
bool fault_try_batch(const Fault *fault, const GPtrArray *exhibits, GError **error);

/* The same by its stand-alone file. */
bool fault_try_alone(const Fault *fault, Exhibit *exhibit, GError **error);

/* Asks for the isolated build's view. `*agrees` says whether it sides with the good build. `known` may be NULL; if
   not, it is a copy of the test, and gets the value that each node has. */
bool fault_consult(const Fault *fault, const Exhibit *exhibit, bool *agrees, FuzzTest *known, GError **error);

#endif
