/* Step 1: decides whether to act on a comment, pins its commits, and answers it. */
#ifndef LAB_BOT_ACCEPT_H
#define LAB_BOT_ACCEPT_H

#include "forge/bot/policy.h"
#include "forge/bot/reply.h"

/* An error says what the bot would answer. */
Request *accept_by_hand(const char *comment, const Settings *settings, const Policy *policy, GError **error);

/* Whether the forge's event is a new comment with a command. */
bool event_has_order(Json *event);

/* For such an event. Leaves `request` NULL if the author may not ask, or has been told what is wrong. */
bool accept_event(Json *event, Forge *forge, const Settings *settings, const Policy *policy, const Places *places,
                  Progress *progress, Request **request, GError **error);

/* What the later jobs need, as the lines of a step's outputs. */
char *request_as_outputs(const Request *request, const Policy *policy);

#endif
