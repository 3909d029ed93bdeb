#include "profile/portion.h"

#include <math.h>

void portion_add(Portion *portion, size_t side, const Profile *profile, guint samples) {
    portion->samples[side] += samples;
    portion->ns[side] += profile_ns(profile, samples);
}

double portion_change(const Portion *portion) { return portion->ns[1] - portion->ns[0]; }

/* A share of the samples is binomial, and the time that they divide has an error of its own. The one sample added
 * keeps a side with none from looking certain. */
double portion_margin(const Portion *portion, Profile *const profiles[MOST_SIDES]) {
    double variance = portion->variance;
    for (size_t side = 0; side < MOST_SIDES; side++) {
        const Profile *profile = profiles[side];
        double all = fmax(profile->samples, 1), each_ns = profile->ns_per_call / all, own = portion->samples[side];
        variance += (own * (1 - own / all) + 1) * each_ns * each_ns + pow(profile->time_error * portion->ns[side], 2);
    }
    return 3 * sqrt(variance);
}

bool portion_has_changed(const Portion *portion, Profile *const profiles[MOST_SIDES]) {
    return fabs(portion_change(portion)) > portion_margin(portion, profiles);
}
