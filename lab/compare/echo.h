/* Figures that say again what their benchmark's time says. */
#ifndef LAB_ECHO_H
#define LAB_ECHO_H

#include "compare/comparison.h"

/* Gives ROLE_ECHO to every rate that mirrors its benchmark's time, and to every other time that tells the same story.
 * The noise rule judges a benchmark by one time, so under it they are dropped. */
void comparison_mark_echoes(Comparison *comparison);

#endif
