#include "support.h"
#include "system.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/utsname.h>
#include <time.h>

char **harness_enter_system(int *argc, char **argv) { return (void)argc, argv; }
const char *harness_program_name(void) { return program_invocation_short_name; }
FILE *harness_open(const char *path, const char *mode) { return fopen(path, mode); }

static int64_t read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int64_t harness_now_ns(void) { return read_clock(CLOCK_MONOTONIC); }

bool harness_has_cpu_clock(void) { return true; }
int64_t harness_thread_cpu_ns(void) { return read_clock(CLOCK_THREAD_CPUTIME_ID); }
int64_t harness_process_cpu_ns(void) { return read_clock(CLOCK_PROCESS_CPUTIME_ID); }

/* Waiting for the program's own pages to come from disk is not the benchmark's doing. */
long harness_count_waits(void) {
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    return usage.ru_nvcsw - usage.ru_majflt;
}

/* The folder has a link for each thread, and two of its own. */
bool harness_has_other_threads(void) {
    struct stat tasks;
    return stat("/proc/self/task", &tasks) == 0 && tasks.st_nlink > 3;
}

/* Arm kernels give no model name, so the architecture stands in. */
char *harness_cpu_name(void) {
    char line[256], name[sizeof line] = "";
    FILE *file = fopen("/proc/cpuinfo", "r");
    while (file && !*name && fgets(line, sizeof line, file)) sscanf(line, "model name : %255[^\n]", name);
    if (file) fclose(file);
    struct utsname system;
    return harness_format("%s", *name || uname(&system) != 0 ? name : system.machine);
}

/* The commit checked out where this program lies, unless HEAD has moved since it was linked. */
char *harness_commit_of_program(void) {
    struct stat program;
    if (stat("/proc/self/exe", &program) != 0) return NULL;
    FILE *git = popen("exec 2>/dev/null; program=$(readlink /proc/$PPID/exe) && "
                      "git -C \"${program%/*}/\" log -g -1 --date=unix --format='%H %gd'",
                      "r");
    if (!git) return NULL;
    char hash[65], moved[21];
    bool known = fscanf(git, "%64s HEAD@{%20[0-9]", hash, moved) == 2 && strtoll(moved, NULL, 10) <= program.st_mtime;
    pclose(git);
    return known ? harness_format("%s", hash) : NULL;
}

/* From sysfs: on AMD, sysconf gives the whole socket's cache and not the part that one core sees. */
size_t harness_largest_cache(void) {
    size_t largest = 0;
    for (int level = 0;; level++) {
        char path[80], size[32];
        snprintf(path, sizeof path, "/sys/devices/system/cpu/cpu0/cache/index%d/size", level);
        FILE *file = fopen(path, "r");
        if (!file) return largest;
        size_t bytes = fgets(size, sizeof size, file) ? strtoul(size, NULL, 10) * 1024 : 0;
        if (bytes > largest) largest = bytes;
        fclose(file);
    }
}
