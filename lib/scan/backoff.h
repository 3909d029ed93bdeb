/* Waiting for another thread: spin while it is probably running, then give it the core, then stop burning one. */
#ifndef LANE_SCAN_BACKOFF_H
#define LANE_SCAN_BACKOFF_H

#include <sched.h>
#include <stdbool.h>
#include <time.h>

enum { BACKOFF_SPINS = 256, BACKOFF_YIELDS = 256, BACKOFF_NAP_NS = 50000 };

typedef struct {
    unsigned tries;
} backoff;

static inline bool backoff_is_spent(const backoff *wait) { return wait->tries >= BACKOFF_SPINS + BACKOFF_YIELDS; }

static inline void back_off(backoff *wait) {
    if (backoff_is_spent(wait)) {
        nanosleep(&(struct timespec){.tv_nsec = BACKOFF_NAP_NS}, NULL);
    } else if (wait->tries++ >= BACKOFF_SPINS) {
        sched_yield();
    } else {
#if defined __x86_64__
        __builtin_ia32_pause();
#elif defined __aarch64__
        __asm__ volatile("isb"); /* "yield" takes no time on most cores */
#endif
    }
}

#endif
