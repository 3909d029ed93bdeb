#include "measure/pin.h"

/* We stay on the core too, since waking another costs more than a batch's bookkeeping. */
Pin pin_if(bool wanted) {
    Pin pin = {0};
    if (!wanted) return pin;
    g_usleep(1); /* on waking, the scheduler moves us to an idle core if there is one */
    int core = sched_getcpu();
    if (core < 0 || core >= CPU_SETSIZE || sched_getaffinity(0, sizeof pin.allowed, &pin.allowed) != 0) return pin;
    cpu_set_t one;
    CPU_ZERO(&one);
    CPU_SET(core, &one);
    pin.held = sched_setaffinity(0, sizeof one, &one) == 0;
    return pin;
}

void pin_release(Pin *pin) {
    if (pin->held) sched_setaffinity(0, sizeof pin->allowed, &pin->allowed);
}
