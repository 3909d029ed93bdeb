/* The profiles in the JSON of `ab --profile`, turned back into a Profiling. */
#ifndef LAB_PROFILE_READ_H
#define LAB_PROFILE_READ_H

#include "profile/profiler.h"

#include <json.h>

/* The JSON is untrusted: sizes are limited, and all that indexes or counts is checked. Its texts may hold anything,
 * caveats and facts included. The contexts are left empty. */
Profiling *profiling_from_json(json_object *document, GError **error);

#endif
