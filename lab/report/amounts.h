#ifndef LAB_AMOUNTS_H
#define LAB_AMOUNTS_H

#include "report/report.h"

/* A figure in a Result's unit, as people read it: "1.25 µs", "3.00 MiB". For g_free. */
char *amount_text(double value, const char *unit);
/* The same as one span. */
void say_amount(Block *block, double value, const char *unit);

/* Whether the unit is one that readers convert to, and so not a file's own text. */
bool unit_is_ours(const char *unit);

#endif
