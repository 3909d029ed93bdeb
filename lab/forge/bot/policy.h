/* What a project allows the bot: [bot] and [targets] of its settings. */
#ifndef LAB_BOT_POLICY_H
#define LAB_BOT_POLICY_H

#include "base/settings.h"
#include "forge/bot/order.h"
#include "forge/bot/sandbox.h"

typedef struct {
    char *name;    /* in lower case */
    char **labels; /* of its runner */
} Target;

typedef struct {
    GPtrArray *targets; /* Target; the first is the usual one */
    char **allowed;     /* globs of the variables that a comment may set */
    char **variables;   /* "KEY=VALUE", always set */
    char **shared;
    char *setup; /* or NULL */
    Limits limits;
} Policy;

#define USUAL_RUNNER "ubuntu-24.04"

Policy *policy_of(const Settings *settings, GError **error);
void policy_free(Policy *policy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Policy, policy_free)

const Target *policy_target(const Policy *policy, const char *name);

/* Checks an order's targets and variables, and gives it the usual target if it names none. */
bool policy_admit(const Policy *policy, Order *order, GError **error);

/* The command's usage, with this project's targets and variables. */
char *policy_usage(const Policy *policy);

#endif
