/* How a BenchmarkDotNet job enters a name, the same in each of its exports. */
#ifndef LAB_DOTNET_H
#define LAB_DOTNET_H

#include "results/reading.h"

bool dotnet_is_job_setting(const char *name);

/* Call this after the parameters, and then the next for each of the job's settings. `job` may be NULL. */
void dotnet_job(Reading *reading, const char *job);
void dotnet_job_setting(Reading *reading, const char *job, const char *name, const char *value);

#endif
