#ifndef LAB_AMOUNTS_H
#define LAB_AMOUNTS_H

/* A figure in a Result's unit, as people read it: "1.25 µs", "3.00 MiB". For g_free. */
char *amount_text(double value, const char *unit);

#endif
