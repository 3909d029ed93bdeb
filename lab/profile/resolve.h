#ifndef LAB_RESOLVE_H
#define LAB_RESOLVE_H

#include "profile/profile.h"
#include "profile/recording.h"

/* The root of the samples in a function whose stack was never walked. */
#define CALLERS_UNKNOWN "[callers not sampled]"

/* Fills in a profile's objects, functions and stacks. The files that the recording names must still exist. */
void profile_resolve(Profile *profile, const Recording *recording);

#endif
