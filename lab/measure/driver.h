/* What differs between kinds of program. The suite, the schedule and the estimates are the same for all. */
#ifndef LAB_DRIVER_H
#define LAB_DRIVER_H

#include "measure/subject.h"

typedef struct {
    GPtrArray *subjects; /* Subject; the suite applies the filters and drops repeats */
    GPtrArray *objects;  /* paths of all the code that the side loads; empty when that is not known */
    Context context;     /* the driver fills the gaps */
} Listing;

/* Subjects that share their launches. Most are alone. */
typedef struct {
    Subject *const *members;
    size_t count;
} Group;

typedef struct {
    const char *title; /* of such a program, for messages */
    double usual_seconds;
    const char *how_to_define, *how_to_keep; /* a benchmark, and work that the compiler would remove; or NULL */

    bool (*list)(const Plan *plan, size_t side, Listing *listing, GError **error);

    /* These two set a member's own trouble in its `error`, and fail for trouble that cannot be laid on one. */
    bool (*prepare)(const Plan *plan, Group group, GError **error); /* checks outputs and finds the pace; or NULL */
    bool (*sample)(const Plan *plan, Group group, GError **error);  /* adds a restart to each member */
    bool runs_parts; /* of a group, so that a failing launch can be narrowed down */
} Driver;

extern const Driver harness_driver, google_driver, results_driver, command_driver;

/* The driver of the plan's first side. */
const Driver *driver_of(const Plan *plan);

/* Refuses sides of different kinds, and options that their kind cannot follow. */
bool driver_check(const Plan *plan, GError **error);

/* Takes a step with `subject`, and with the open ones of `all` that share its launches: the first prepares them, and
 * each later one adds a restart. They share the time that it took. */
void driver_advance(const Plan *plan, Subject *subject, const GPtrArray *all);

#endif
