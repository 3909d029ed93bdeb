/* A run of the fuzzer on a cluster: each task is lanelab itself, with seeds and a folder of its own. */
#ifndef LAB_FUZZ_SPREAD_H
#define LAB_FUZZ_SPREAD_H

#include "fuzz/campaign.h"
#include "measure/slurm_client.h"

/* What a task is told by --slurm-order, in place of the options of the same names. */
enum { ORDER_SEED, ORDER_TESTS, ORDER_OUT, ORDER_LENGTH };

typedef struct {
    char *const *typed; /* `fuzz` and its arguments */
    guint count;
    const SlurmOptions *options;
    const char *folder; /* as for slurm_array_new */
} SpreadRequest;

/* Merges what the tasks found into the casebook, after an interruption too. `*lost` is how many did not finish; if none
   did, that is an error. */
bool campaign_spread(const CampaignPlan *plan, const SpreadRequest *request, Casebook *book, guint *lost,
                     GError **error);

#endif
