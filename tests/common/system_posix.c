#include "system.h"

#include <fenv.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

void *map_guarded(size_t size) {
    char *all = mmap(NULL, size + 2 * LARGEST_PAGE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return all != MAP_FAILED && allow_pages(all + LARGEST_PAGE, size, true) ? all + LARGEST_PAGE : NULL;
}

void unmap_guarded(void *memory, size_t size) { munmap((char *)memory - LARGEST_PAGE, size + 2 * LARGEST_PAGE); }

size_t page_size(void) { return (size_t)getpagesize(); }

bool allow_pages(void *start, size_t size, bool allowed) {
    return mprotect(start, size, allowed ? PROT_READ | PROT_WRITE : PROT_NONE) == 0;
}

static fault_handler *on_fault;

static void on_signal(int number, siginfo_t *fault, void *unused) {
    (void)unused;
    const char *description = number == SIGFPE   ? "an arithmetic trap"
                              : number == SIGILL ? "a bad instruction"
                                                 : "a bad access";
    if (!on_fault(description, fault->si_addr)) signal(number, SIG_DFL);
}

void handle_faults_with(fault_handler *handler) {
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL};
    on_fault = handler;
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++)
        sigaction(faults[i], &(struct sigaction){.sa_sigaction = on_signal, .sa_flags = SA_SIGINFO}, NULL);
}

void trap_float_exceptions(int exceptions) {
    fedisableexcept(FE_ALL_EXCEPT & ~exceptions);
    feenableexcept(exceptions);
}

void sleep_ms(long milliseconds) {
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}

double process_cpu_ms(void) {
    struct timespec used;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &used);
    return (double)used.tv_sec * 1e3 + (double)used.tv_nsec / 1e6;
}

int keep_to_cpus(int most) {
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) != 0) return 0;
    for (int cpu = CPU_SETSIZE - 1; CPU_COUNT(&cpus) > most; cpu--) CPU_CLR(cpu, &cpus);
    return sched_setaffinity(0, sizeof cpus, &cpus) == 0 ? CPU_COUNT(&cpus) : 0;
}
