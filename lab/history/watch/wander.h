/* A machine's speed wanders by a few percent, and takes every benchmark with it. */
#ifndef LAB_WANDER_H
#define LAB_WANDER_H

#include "history/watch/watched.h"

/* Takes from an array of Watched the small steps that their whole track shared, and that are no steps in its median. */
void wander_discount(GArray *list, const StepOptions *options);

#endif
