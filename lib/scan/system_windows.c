#include "scan/system.h"

#include <windows.h>

/* The masks are zero for a process with threads in several groups of 64 processors. */
int lane_usable_cpus(void) {
    DWORD_PTR allowed, present;
    if (GetProcessAffinityMask(GetCurrentProcess(), &allowed, &present) && allowed)
        return __builtin_popcountll(allowed);
    const DWORD all = GetActiveProcessorCount(ALL_PROCESSOR_GROUPS);
    return all ? (int)all : 1;
}

/* Windows sends no signal to a running thread. */
bool lane_start_thread(pthread_t *thread, void *(*run)(void *argument), void *argument) {
    return pthread_create(thread, NULL, run, argument) == 0;
}

/* The shortest sleep can last 16 ms, which is longer than most whole calls. */
void lane_nap(void) { SwitchToThread(); }
