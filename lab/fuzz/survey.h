/* What a compiler can build and the machine, or the runner, can run. */
#ifndef LAB_FUZZ_SURVEY_H
#define LAB_FUZZ_SURVEY_H

#include "fuzz/build.h"

typedef struct {
    char **argv; /* as given, and -static if only such programs run */
    FuzzFeatures features;
    FuzzFeatures unasked; /* those that it uses without a flag from us */
} Ability;

/* A compiler whose flags name a processor keeps to that processor's features, and -mno-FEATURE is respected. */
bool survey_compiler(const FuzzWorkshop *workshop, const char *const *argv, Ability *ability, GError **error);

/* `argv` with the flags that turn on `features`. */
char **ability_enable(const Ability *ability, const char *const *argv, FuzzFeatures features);

/* Adds the operations that its headers lack to a set. */
bool survey_headers(const FuzzWorkshop *workshop, const Ability *ability, FuzzFeatures features, GHashTable *lacking,
                    GError **error);

#endif
