#ifndef LAB_BUILD_H
#define LAB_BUILD_H

#include "measure/side.h"

typedef struct {
    const Settings *settings;
    const char *bench;             /* one benchmark file to build against every side, or NULL */
    bool rebuild;                  /* use no cached build */
    const Side *sides[MOST_SIDES]; /* all that are being built, since the benchmark file may lie in any */
} Recipe;

/* The absolute path of the benchmark file to compile against a side, or NULL. */
char *side_bench(const Side *side, const Recipe *recipe);

/* Whether the recipe says enough to build the side. Cheap, so that no mistake waits behind another side's build. */
bool side_check_recipe(const Side *side, const Recipe *recipe, GError **error);

/* Gives the side its program. Nothing is written outside the cache. */
bool side_build(Side *side, const Recipe *recipe, Progress *progress, GError **error);

#endif
