#include "system.h"

#include <fenv.h>
#include <windows.h>

void *map_guarded(size_t size) {
    char *all = VirtualAlloc(NULL, size + 2 * LARGEST_PAGE, MEM_RESERVE, PAGE_NOACCESS);
    return all ? VirtualAlloc(all + LARGEST_PAGE, size, MEM_COMMIT, PAGE_READWRITE) : NULL;
}

void unmap_guarded(void *memory, size_t size) {
    (void)size;
    VirtualFree((char *)memory - LARGEST_PAGE, 0, MEM_RELEASE);
}

size_t page_size(void) { return 4096; }

bool allow_pages(void *start, size_t size, bool allowed) {
    DWORD before;
    return VirtualProtect(start, size, allowed ? PAGE_READWRITE : PAGE_NOACCESS, &before);
}

static fault_handler *on_fault;

/* Lesser exceptions are messages to debuggers. */
static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    const EXCEPTION_RECORD *record = exception->ExceptionRecord;
    if ((record->ExceptionCode & ERROR_SEVERITY_ERROR) != ERROR_SEVERITY_ERROR) return EXCEPTION_CONTINUE_SEARCH;
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): Windows gives the address as an integer */
    void *address = (void *)record->ExceptionInformation[1];
    const bool again = record->ExceptionCode == EXCEPTION_ACCESS_VIOLATION
                           ? on_fault("a bad access", address)
                           : on_fault("a trap or a bad instruction", NULL);
    return again ? EXCEPTION_CONTINUE_EXECUTION : EXCEPTION_CONTINUE_SEARCH;
}

void handle_faults_with(fault_handler *handler) {
    const bool is_first = !on_fault;
    on_fault = handler;
    if (is_first) AddVectoredExceptionHandler(TRUE, on_exception);
}

/* The vector unit has a bit that masks each, above its flags. FE_DENORMAL is no exception of C's. */
void trap_float_exceptions(int exceptions) {
    enum { MASKS_AT = 7 };
    const unsigned all_masked = __builtin_ia32_stmxcsr() | FE_ALL_EXCEPT << MASKS_AT;
    __builtin_ia32_ldmxcsr(all_masked & ~((unsigned)(exceptions & ~FE_DENORMAL) << MASKS_AT));
}

void sleep_ms(long milliseconds) { Sleep((DWORD)milliseconds); }

static double in_ms(FILETIME time) { return (time.dwHighDateTime * 0x1p32 + time.dwLowDateTime) / 1e4; }

double process_cpu_ms(void) {
    FILETIME started, ended, in_kernel, in_user;
    GetProcessTimes(GetCurrentProcess(), &started, &ended, &in_kernel, &in_user);
    return in_ms(in_kernel) + in_ms(in_user);
}

int keep_to_cpus(int most) {
    DWORD_PTR cpus, present;
    if (!GetProcessAffinityMask(GetCurrentProcess(), &cpus, &present)) return 0;
    while (__builtin_popcountll(cpus) > most) cpus &= cpus - 1;
    return SetProcessAffinityMask(GetCurrentProcess(), cpus) ? __builtin_popcountll(cpus) : 0;
}
