/* The calling thread's stack, from a signal handler. */
#ifndef LANELAB_WALK_H
#define LANELAB_WALK_H

/* Once, and outside any handler. */
void harness_walk_set_up(void);

/* Return addresses from the inside out. Gives their number: 0 if the stack cannot be walked. */
int harness_walk(void **frames, int most);

#endif
