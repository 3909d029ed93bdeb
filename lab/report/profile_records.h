/* A profile's JSON and CSV. */
#ifndef LAB_PROFILE_RECORDS_H
#define LAB_PROFILE_RECORDS_H

#include "profile/profile.h"

#include <json.h>

/* `ranking` holds HotFunction. Each function is also added to `rows`, unless that is NULL. */
void record_profiles(json_object *record, Profile *const *profiles, size_t side_count, const GArray *ranking,
                     json_object *rows);

const char *const *profile_row_keys(size_t side_count);

#endif
