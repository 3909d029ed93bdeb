/* One run of a program that knows nothing of us, from its start to its end. */
#ifndef LAB_LAUNCH_H
#define LAB_LAUNCH_H

#include "base/process.h"
#include "measure/driver.h"
#include "measure/readout.h"

/* Launches are far apart beside the harness's batches, so a verdict takes longer. */
#define LAUNCHES_USUAL_SECONDS 2.7

typedef struct {
    char **argv;
    int kept_fd;      /* the descriptor whose output is kept; 0 for none */
    bool moves_stack; /* by a variable of random length */
} LaunchRequest;

typedef struct {
    GString *output, *log;
    double wall_ns;
    Usage usage;
} Launch;

/* Fails unless the program exits with 0 in time. `launch` is filled in either way. */
bool launch_run(const Plan *plan, size_t side, LaunchRequest request, Launch *launch, GError **error);
void launch_clear(Launch *launch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Launch, launch_clear)

/* Whether other threads or processes did part of the work, beyond what `baseline` shows, which may be NULL. */
bool launch_had_helpers(const Launch *launch, const Usage *baseline);

/* Runs `step` once for each side, back to back and in random order, and stops at a failure. */
typedef bool LaunchStep(const Plan *plan, size_t side, gpointer data, GError **error);
bool launch_each_side(const Plan *plan, bool on_one_core, LaunchStep *step, gpointer data, GError **error);

/* Gives a restart one side's figures by one clock. */
void restart_note(Restart *restart, size_t side, Clock clock, double typical, double mean);

#endif
