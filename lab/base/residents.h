/* The processes of this machine, as /proc shows them. */
#ifndef LAB_RESIDENTS_H
#define LAB_RESIDENTS_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    GPid pid, parent, session;
    char state;         /* as ps gives it: R, D, T, Z, ... */
    double cpu_seconds; /* with the children that it waited for */
} Resident;

GArray *residents_list(void);

/* Whether it started with this NAME=VALUE. */
bool resident_has_variable(const Resident *resident, const char *assignment);

#endif
