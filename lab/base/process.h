/* Child processes. Each leads a session of its own, and all that it started ends with it. */
#ifndef LAB_PROCESS_H
#define LAB_PROCESS_H

#include "base/error.h"
#include "base/progress.h"

typedef enum { STDOUT_LOGGED, STDOUT_CAPTURED, STDOUT_DISCARDED } StdoutUse;

typedef struct {
    const char *const *argv;
    const char *directory;    /* NULL: ours */
    char **environment;       /* NULL: process_environment() */
    StdoutUse stdout_use;     /* stderr is always logged */
    int passed_fd, passed_as; /* one more descriptor for the child, when passed_as is not 0 */
    int captured_as;          /* or, if not 0, one that is captured in place of stdout */
    Progress *progress;       /* shows the log's last line, or NULL */
} Command;

typedef enum { WAIT_READABLE, WAIT_EXITED, WAIT_TIMED_OUT, WAIT_INTERRUPTED } WaitResult;

typedef struct Process Process;

/* Ours, less the variables by which a git hook would point a child's git at the user's index. */
char **process_environment(void);

/* Takes and gives an environment. A tool's messages are then in the language of ours, in which we can read them. */
char **process_in_english(char **environment);

Process *process_start(const Command *command, GError **error);
void process_free(Process *process);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Process, process_free)

/* Waits for `fd` (or -1) to be readable, for the child's end, or for a time on g_get_monotonic_time's clock. */
WaitResult process_wait(Process *process, int fd, gint64 deadline);

/* Of the child and all that it started, for now. */
typedef struct {
    double cpu_seconds;
    bool is_busy; /* one of them is running, or waits for a core or a disk */
} Activity;

Activity process_activity(const Process *process);

void process_signal(Process *process, int number);

/* The end of what it has logged. */
const char *process_log(const Process *process);

/* Takes what has been captured so far. A child that prints 1 GiB is killed, and gives nothing. */
GString *process_output(Process *process);

/* What a child used, with the children that it waited for. */
typedef struct {
    double cpu_ns;
    double helpers_ns; /* the part outside its first thread; NaN if the kernel does not tell */
    long waits;        /* times that it gave up its core */
} Usage;

/* After WAIT_EXITED. */
bool process_succeeded(const Process *process);
int process_status(const Process *process); /* as a shell gives it: 128 and the signal, for one that was killed */
Usage process_usage(const Process *process);

/* Fails with `what` (or else with how the child ended) and the telling part of its log. */
bool process_fail(const Process *process, const char *what, GError **error);

/* Runs a command to its end. With STDOUT_CAPTURED the result is its output, which may hold null bytes. */
GString *process_run(const Command *command, GError **error);

#endif
