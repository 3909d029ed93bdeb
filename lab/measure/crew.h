/* A fresh process for each side, all alive at once and running one at a time. */
#ifndef LAB_CREW_H
#define LAB_CREW_H

#include "measure/worker.h"

/* What a benchmark has been seen to do besides computing. */
typedef struct {
    bool blocks, uses_threads;
} Habits;

void habits_note(Habits *habits, const protocol_batch *batch);

typedef struct Crew Crew;

/* Sides that only compute share one core, and so its noise. Sides with threads are suspended between their turns,
 * so that one's spinning threads do not slow the other. */
Crew *crew_start(const Plan *plan, const char *name, Habits habits, GError **error);
void crew_free(Crew *crew);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Crew, crew_free)

bool crew_run(Crew *crew, size_t side, protocol_request request, protocol_batch *batch, GError **error);
bool crew_probe(Crew *crew, size_t side, protocol_probe probe, GArray *trace, GError **error);
bool crew_finish(Crew *crew, GError **error);

#endif
