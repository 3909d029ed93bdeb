#ifndef LAB_MANUAL_H
#define LAB_MANUAL_H

#include "cli/command.h"

/* Prints lanelab(1), in roff. */
void manual_print(const Invocation *program);

#endif
