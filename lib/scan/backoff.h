/* Waiting for another thread: spin while it is probably running, then give it the core, then stop burning one. */
#ifndef LANE_SCAN_BACKOFF_H
#define LANE_SCAN_BACKOFF_H

#include "scan/system.h"

#include <sched.h>
#include <stdbool.h>

enum { BACKOFF_SPINS = 256, BACKOFF_YIELDS = 256 };

typedef struct {
    unsigned tries;
} backoff;

static inline bool backoff_is_spent(const backoff *wait) { return wait->tries >= BACKOFF_SPINS + BACKOFF_YIELDS; }

static inline void back_off(backoff *wait) {
    if (backoff_is_spent(wait)) {
        lane_nap();
    } else if (wait->tries++ >= BACKOFF_SPINS) {
        sched_yield();
    } else {
#if LANE_BUILDS_X86
        __builtin_ia32_pause();
#elif defined __aarch64__
        __asm__ volatile("isb"); /* "yield" takes no time on most cores */
#endif
    }
}

#endif
