/* What the commands that time sides share: their options, and the way from those to built sides and a plan. */
#ifndef LAB_MEASURING_H
#define LAB_MEASURING_H

#include "cli/destination.h"
#include "measure/build.h"
#include "measure/plan.h"

typedef struct {
    SideOptions shared, own[MOST_SIDES];
    char *build, *program, *command, *bench, *shard, *time, *timeout;
    gboolean rebuild, cold, commands, check_stdout;
    Destination destination;
    bool only_revisions; /* set by a command whose sides are all revisions, built alike */

    Settings *settings;
    Plan plan;
} Measuring;

void measuring_accept_options(Measuring *measuring, Invocation *invocation);
void measuring_clear(Measuring *measuring);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Measuring, measuring_clear)

/* Only those that say how to build and time, for a command that picks its own sides and benchmarks. */
void measuring_accept_method(Measuring *measuring, Invocation *invocation);

/* Checks the options and loads the settings. */
bool measuring_plan(Measuring *measuring, Progress *progress, GError **error);

/* `names` ends with NULL. */
bool measuring_build(Measuring *measuring, char *const *names, GError **error);

/* Its two halves. The first finds the sides, and checks that there is a way to build them. */
bool measuring_resolve(Measuring *measuring, char *const *names, GError **error);
bool measuring_build_resolved(Measuring *measuring, GError **error);

/* For the sides that have been resolved. */
Recipe measuring_recipe(const Measuring *measuring);

#endif
