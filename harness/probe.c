#include "probe.h"

#include "system.h"
#include "ticker.h"

static bool ticks;
static int64_t entered;

void harness_probe_choose(protocol_probe probe) {
    harness_trace_init();
    ticks = probe.kind != PROBE_SPANS;
    if (ticks) harness_ticker_set_up(probe);
}

void harness_probe_arm(void) {
    if (ticks) harness_ticker_start();
}

void harness_probe_enter(void) {
    if (ticks)
        harness_ticker_listen(true);
    else
        entered = harness_now_ns();
}

void harness_probe_leave(void) {
    if (ticks) {
        harness_ticker_listen(false);
        return;
    }
    int64_t left = harness_now_ns();
    uint64_t *span = harness_trace_add(RECORD_SPAN, 2);
    if (!span) return;
    span[0] = (uint64_t)entered;
    span[1] = (uint64_t)left;
}

harness_trace harness_probe_collect(void) {
    if (ticks) harness_ticker_stop();
    return harness_trace_take();
}
