/* The flags of instruction sets, among a compiler's words. */
#ifndef LAB_FUZZ_FLAGS_H
#define LAB_FUZZ_FLAGS_H

#include "fuzz/reduce/fault.h"

/* The features that the words turn on by name. */
FuzzFeatures flags_features(const char *const *argv);

/* The words with the flags of these features, and of no others. */
char **flags_replaced(const char *const *argv, FuzzFeatures features);

/* Builds an exhibit alone with as few features as keep its fault, and sets its results, and the reduction's ARGV and
   programs, to match. Where none do, `*shows` is false. */
bool flags_cut(const Fault *fault, Exhibit *exhibit, Reduction *reduction, bool *shows, GError **error);

#endif
