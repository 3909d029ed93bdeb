/* The samples of one thing on each side, and what they say of its time. */
#ifndef LAB_PORTION_H
#define LAB_PORTION_H

#include "measure/side.h"
#include "profile/profile.h"

typedef struct {
    double samples[MOST_SIDES];
    double ns[MOST_SIDES]; /* a call of the benchmark */
    double variance;       /* of the change, beyond that of sampling */
} Portion;

void portion_add(Portion *portion, size_t side, const Profile *profile, guint samples);

/* B less A. */
double portion_change(const Portion *portion);

/* How far chance alone can move that: three standard deviations, since a table has many rows. */
double portion_margin(const Portion *portion, Profile *const profiles[MOST_SIDES]);

bool portion_has_changed(const Portion *portion, Profile *const profiles[MOST_SIDES]);

#endif
