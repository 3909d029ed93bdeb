/* A run of the fuzzer on this machine's cores. */
#ifndef LAB_FUZZ_CAMPAIGN_H
#define LAB_FUZZ_CAMPAIGN_H

#include "base/progress.h"
#include "fuzz/casebook.h"
#include "fuzz/panel.h"

enum { MOST_FUZZ_JOBS = 512 };

typedef struct {
    PanelRequest panel;
    const char *const *runner; /* or NULL */
    double timeout, seconds;
    guint64 seed;
    gint64 most_tests;
    Progress *progress;
} CampaignPlan;

/* Adds to the casebook, and saves it as it goes. An interruption once the tests have begun is no error. */
bool campaign_run(const CampaignPlan *plan, Casebook *book, GError **error);

#endif
