/* Dates, as seconds since 1970. */
#ifndef LAB_DATES_H
#define LAB_DATES_H

#include <glib.h>
#include <stdbool.h>

#define NO_DATE G_MININT64

/* ISO 8601, with or without a time, or as git and `date` print it with the year first. UTC unless it says otherwise. */
gint64 date_parse(const char *text);

/* Whether it lies in the years 1 to 9999. */
bool date_is_sound(double date);

/* ISO 8601 in UTC. NULL for a date that is not sound. */
char *date_text(gint64 date);

#endif
