/* Times rivals in short batches that take turns, so that a busy host slows them all alike. */
#ifndef BENCH_COMMON_TURNS_H
#define BENCH_COMMON_TURNS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_RIVALS = 16, MOST_ROUNDS = 15 };

/* Does the work of rival number `rival`, `times` over. */
typedef void rival_batch(void *context, size_t rival, size_t times);

double ns_a_call(rival_batch *batch, void *context, size_t rival, size_t times);

/* Sets each rival's median time for one call. Rival 0 is ours, and `rounds` is at least 1. */
void time_in_turns(double *ns, size_t rivals, size_t rounds, rival_batch *batch, void *context);

#ifdef __cplusplus
}
#endif

#endif
