/* Step 2: builds and measures a request's two commits in the sandbox. */
#ifndef LAB_BOT_MEASURE_H
#define LAB_BOT_MEASURE_H

#include "forge/bot/policy.h"
#include "forge/bot/request.h"
#include "forge/bot/result.h"

/* Leaves the result, the log and any flame graphs in `folder`. A failure to measure is a result, and no error. */
TargetResult *request_measure(const Request *request, const Settings *settings, const Policy *policy,
                              const char *folder, Progress *progress, GError **error);

/* Runs the setting `setup`, outside the sandbox. */
bool policy_set_up(const Policy *policy, const Settings *settings, Progress *progress, GError **error);

#endif
