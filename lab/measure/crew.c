#include "measure/crew.h"

#include "measure/pin.h"

struct Crew {
    size_t count;
    Worker *workers[MOST_SIDES];
    Worker *active;
    bool suspends;
    Pin pin;
};

void habits_note(Habits *habits, const protocol_batch *batch) {
    habits->blocks |= batch->blocked != 0;
    habits->uses_threads |= batch->threaded != 0;
}

/* `worker` is NULL to let none run. */
static void activate(Crew *crew, Worker *worker) {
    if (!crew->suspends || worker == crew->active) return;
    if (crew->active) worker_suspend(crew->active, true);
    if (worker) worker_suspend(worker, false);
    crew->active = worker;
}

Crew *crew_start(const Plan *plan, const char *name, Habits habits, GError **error) {
    g_autoptr(Crew) crew = g_new0(Crew, 1);
    crew->count = plan->side_count;
    crew->suspends = habits.uses_threads && crew->count > 1;
    crew->pin = pin_if(!habits.blocks && !habits.uses_threads);
    size_t first = g_random_int() % crew->count; /* the first to start may get the better memory */
    for (size_t i = 0; i < crew->count; i++) {
        size_t side = (first + i) % crew->count;
        activate(crew, NULL);
        Worker *worker = crew->active = crew->workers[side] = worker_start(plan, side, error);
        if (!worker || !worker_set_up(worker, name, (protocol_start){0}, NULL, error)) return NULL;
    }
    return g_steal_pointer(&crew);
}

void crew_free(Crew *crew) {
    for (size_t side = 0; side < crew->count; side++) g_clear_pointer(&crew->workers[side], worker_free);
    pin_release(&crew->pin);
    g_free(crew);
}

bool crew_run(Crew *crew, size_t side, protocol_request request, protocol_batch *batch, GError **error) {
    activate(crew, crew->workers[side]);
    return worker_run(crew->workers[side], request, batch, error);
}

bool crew_probe(Crew *crew, size_t side, protocol_probe probe, GArray *trace, GError **error) {
    return worker_probe(crew->workers[side], probe, trace, error);
}

bool crew_finish(Crew *crew, GError **error) {
    for (size_t side = 0; side < crew->count; side++) {
        protocol_finished finished;
        activate(crew, crew->workers[side]);
        if (!worker_finish(crew->workers[side], &finished, error)) return false;
    }
    return true;
}
