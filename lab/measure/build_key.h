#ifndef LAB_BUILD_KEY_H
#define LAB_BUILD_KEY_H

#include "base/installation.h"
#include "measure/side.h"

/* A name for all that we can see of what a build depends on: its sources (a commit, or a snapshot's digest), the
 * command, the compiler, the environment, this machine, our libraries, and files named by absolute path. */
char *build_key(const Side *side, const char *sources, const char *command, const Installation *installation);

#endif
