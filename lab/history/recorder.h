/* Gives measurements their commit, machine and branch, and adds them to a history as runs. */
#ifndef LAB_RECORDER_H
#define LAB_RECORDER_H

#include "history/receipt.h"

/* What the user says of the results. Any may be NULL. */
typedef struct {
    char *commit, *baseline, *date, *machine, *configuration, *branch;
    char *options;  /* as LABEL_OPTIONS */
    bool is_usual;  /* those options ask for no more than a run that came from a file will have */
    char **filters; /* only the benchmarks that match */
} Labelling;

/* One run, as its file has it. */
typedef struct {
    const Context *context;
    const Context *baseline; /* side A of a comparison, or NULL */
    const Commit *past;      /* the commit that another tool's history gives it, or NULL */
    const char *repository;  /* and that history's web address, or NULL */
    GArray *measurements;    /* Measurement; the recorder keeps a reference */
} Delivery;

typedef struct Recorder Recorder;

/* `settings` and `labelling` must outlast it. */
Recorder *recorder_new(const Settings *settings, const Labelling *labelling, GError **error);
void recorder_free(Recorder *recorder);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Recorder, recorder_free)

/* Holds the run until recorder_write. */
bool recorder_take(Recorder *recorder, const Delivery *delivery, GError **error);

bool recorder_holds_runs(const Recorder *recorder);

/* Adds all the runs that it holds, or none. */
bool recorder_write(Recorder *recorder, History *history, GError **error);

/* Whether measuring this commit here, as the labelling says, would only repeat one of the inventory's runs.
 * `baseline` is NULL for a run that is not paired. */
bool recorder_would_repeat(Recorder *recorder, const Inventory *inventory, const char *hash, const char *baseline);

Receipt *recorder_receipt(Recorder *recorder);

#endif
