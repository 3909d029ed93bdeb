/* Random tests. A seed and its features give the same test on any machine. */
#ifndef LAB_FUZZ_GENERATE_H
#define LAB_FUZZ_GENERATE_H

#include "fuzz/language/tree.h"

/* The operations of some features, sorted for choosing. Threads may share one. */
typedef struct FuzzGenerator FuzzGenerator;

/* Fails if the features allow no operation. */
FuzzGenerator *fuzz_generator_new(FuzzFeatures features, GError **error);
void fuzz_generator_free(FuzzGenerator *generator);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(FuzzGenerator, fuzz_generator_free)

/* Neighbouring seeds give unrelated tests. It takes microseconds, so steer away from operations by skipping the seeds
   for which fuzz_test_uses() them: that changes no seed's test. */
FuzzTest *fuzz_generate(const FuzzGenerator *generator, guint64 seed);

#endif
