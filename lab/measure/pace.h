/* How a benchmark is best interleaved. The sides take turns in visits: a visit warms the caches, untimed, and then
 * times some batches. */
#ifndef LAB_PACE_H
#define LAB_PACE_H

#include "measure/trial.h"

/* A benchmark is uneven when its mean turn takes this many times its typical one. Interrupts alone give 1.05. */
#define UNEVEN 1.15

/* Warm-ups are stretched at random, by this on average, so that a slow turn with a fixed period cannot always fall in
 * one. */
#define MEAN_WARM_FACTOR 1.25

typedef struct {
    uint64_t opening; /* untimed, once in a process */
    uint64_t warm;    /* untimed, in every visit */
    uint64_t batch;
} Turns;

typedef struct {
    Habits habits;
    Turns turns[MOST_SIDES];
    guint batches; /* in a visit */
    guint visits;  /* to each side in one restart */
} Pace;

Pace pace_choose(const Trial *trial);

#endif
