/* What the harness asks of the operating system. See system_posix.c and system_windows.c. */
#ifndef LANELAB_SYSTEM_H
#define LANELAB_SYSTEM_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* From here on, arguments, paths and output are UTF-8, and a line ends in one byte. Returns the arguments. */
char **harness_enter_system(int *argc, char **argv);

const char *harness_program_name(void);
FILE *harness_open(const char *path, const char *mode);

int64_t harness_now_ns(void);

/* Windows counts CPU time in ticks that are longer than a batch. There the next four give 0. */
bool harness_has_cpu_clock(void);
int64_t harness_thread_cpu_ns(void);
int64_t harness_process_cpu_ns(void);
long harness_count_waits(void); /* of this thread, so far */
bool harness_has_other_threads(void);

/* These give NULL or 0 for what is unknown. The strings are allocated. */
char *harness_cpu_name(void);
char *harness_commit_of_program(void);
size_t harness_largest_cache(void);

#endif
