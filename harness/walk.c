#include "walk.h"

#include <setjmp.h>
#include <signal.h>
#include <stddef.h>

#if __has_include(<execinfo.h>)
#include <execinfo.h>
#else
static int backtrace(void **frames, int most) { return (void)frames, (void)most, 0; }
#endif

static _Thread_local sigjmp_buf *volatile escape;
static struct sigaction earlier_segv, earlier_bus;

/* Some assembly, glibc's included, describes its frames wrongly, and the unwinder then follows a wild pointer.
 * Any other fault goes to whoever had it before: it happens again on our return. */
static void on_fault(int number, siginfo_t *information, void *context) {
    (void)context;
    if (escape) siglongjmp(*escape, 1);
    sigaction(number, number == SIGSEGV ? &earlier_segv : &earlier_bus, NULL);
    if (information->si_code <= 0) raise(number);
}

void harness_walk_set_up(void) {
    void *frame;
    backtrace(&frame, 1); /* the first call loads the unwinder */
    struct sigaction action = {.sa_sigaction = on_fault, .sa_flags = SA_SIGINFO | SA_NODEFER | SA_ONSTACK};
    sigaction(SIGSEGV, &action, &earlier_segv);
    sigaction(SIGBUS, &action, &earlier_bus);
}

int harness_walk(void **frames, int most) {
    sigjmp_buf here;
    volatile int count = 0;
    if (sigsetjmp(here, 0) == 0) {
        escape = &here;
        count = backtrace(frames, most);
    }
    escape = NULL;
    return count;
}
