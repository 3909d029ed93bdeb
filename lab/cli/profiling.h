/* What `profile` and `ab --profile` share: their options, and the way from those to profiles. */
#ifndef LAB_PROFILING_H
#define LAB_PROFILING_H

#include "cli/counting.h"
#include "cli/measuring.h"
#include "profile/profiler.h"

typedef struct {
    char *sampler, *time, *limit, *artifacts, *syntax;
    ProfileOptions options;
    AssemblyOptions assembly;
} ProfileRequest;

void profile_request_accept_options(ProfileRequest *request, Invocation *invocation);
void profile_request_clear(ProfileRequest *request);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProfileRequest, profile_request_clear)

/* Whether any of the options was given. */
bool profile_request_is_made(const ProfileRequest *request);

/* Finds a mistake before the wait. */
bool profile_request_check(ProfileRequest *request, GError **error);

/* `comparison` may be NULL. A failure to save the artifacts is only a warning, so that the profiles are not lost. */
Profiling *profile_request_run(const ProfileRequest *request, const Plan *plan, const Comparison *comparison,
                               Counting *counting, GError **error);

#endif
