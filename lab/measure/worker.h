/* One running benchmark program: the lab's end of the harness's protocol. */
#ifndef LAB_WORKER_H
#define LAB_WORKER_H

#include "compare/output.h"
#include "measure/plan.h"

#include <harness/protocol.h>

typedef struct Worker Worker;

/* Starts the program of the plan's home, so the plan comes from plan_at.
 * With two sides, every error names the worker's. A benchmark's skip comes as LAB_ERROR_SKIPPED. */
Worker *worker_start(const Plan *plan, size_t side, GError **error);
void worker_free(Worker *worker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Worker, worker_free)

/* A worker does one of two things. It lists its benchmarks and loaded files, and fills the gaps in `context`... */
bool worker_list(Worker *worker, GPtrArray *names, GPtrArray *objects, Context *context, GError **error);

/* ...or it sets one benchmark up, runs batches of it and finishes. `output` is NULL unless `start` asked for it. */
bool worker_set_up(Worker *worker, const char *name, protocol_start start, Output *output, GError **error);
bool worker_run(Worker *worker, protocol_request request, protocol_batch *batch, GError **error);
bool worker_finish(Worker *worker, protocol_finished *finished, GError **error);

/* After set-up. Each batch from then on leaves its records in `trace`, an array of uint64_t. */
bool worker_probe(Worker *worker, protocol_probe probe, GArray *trace, GError **error);

/* Whether the benchmark `name` has the axis that `setting`, an --axis, replaces. */
bool name_has_axis(const char *name, const char *setting);

/* Stops or continues all its threads. */
void worker_suspend(Worker *worker, bool suspended);

#endif
