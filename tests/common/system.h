/* What the tests ask of the operating system. See system_posix.c and system_windows.c. */
#ifndef TESTS_COMMON_SYSTEM_H
#define TESTS_COMMON_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>

/* Zeros between two pages that fault, or NULL. `size` is a multiple of LARGEST_PAGE. */
enum { LARGEST_PAGE = 1 << 16 };
void *map_guarded(size_t size);
void unmap_guarded(void *memory, size_t size);

size_t page_size(void);
bool allow_pages(void *start, size_t size, bool allowed);

/* For bad accesses and instructions, and arithmetic traps. It returns whether to try the instruction again. */
typedef bool fault_handler(const char *description, void *address);
void handle_faults_with(fault_handler *handler);

/* Makes these FE_ exceptions trap, and no others, where the processor can. */
void trap_float_exceptions(int exceptions);

void sleep_ms(long milliseconds);
double process_cpu_ms(void);

/* Narrows the affinity mask to at most so many CPUs, and returns how many are left: 0 on failure. */
int keep_to_cpus(int most);

#endif
