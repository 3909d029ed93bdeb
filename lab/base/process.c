#include "base/process.h"

#include "base/signals.h"
#include "base/text.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOG_BYTES_KEPT = 1 << 20, READ_SIZE = 1 << 16 };

struct Process {
    GPid pid;
    int log_fd, captured_fd;
    GString *log;
    Progress *progress;
    siginfo_t ending; /* si_pid is 0 while it runs */
};

char **process_environment(void) {
    static const char *const git_variables[] = {"GIT_DIR",        "GIT_WORK_TREE",        "GIT_INDEX_FILE",
                                                "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"};
    char **environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(git_variables); i++)
        environment = g_environ_unsetenv(environment, git_variables[i]);
    return environment;
}

static void prepare_child(gpointer command) {
    int number = ((const Command *)command)->signal_at_our_death;
    setsid();
    prctl(PR_SET_PDEATHSIG, number ? number : SIGKILL);
}

static bool spawn(Process *process, const Command *command, int log_writer, GError **error) {
    g_auto(GStrv) usual = command->environment ? NULL : process_environment();
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH_FROM_ENVP | G_SPAWN_SEARCH_PATH;
    if (command->stdout_use == STDOUT_DISCARDED) flags |= G_SPAWN_STDOUT_TO_DEV_NULL;
    int stdout_fd = command->stdout_use == STDOUT_LOGGED ? log_writer : process->captured_fd;
    g_autoptr(GError) cause = NULL;
    if (g_spawn_async_with_pipes_and_fds(
            command->directory, command->argv, (const char *const *)(usual ? usual : command->environment), flags,
            prepare_child, (gpointer)command, -1, stdout_fd, log_writer, &command->passed_fd, &command->passed_as,
            command->passed_as != 0, &process->pid, NULL, NULL, NULL, &cause))
        return true;
    if (g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT) && !strchr(command->argv[0], '/'))
        return lab_fail(error, "%s is not installed, or not on PATH", command->argv[0]);
    return lab_fail(error, "%s", cause->message);
}

Process *process_start(const Command *command, GError **error) {
    int log_pipe[2];
    if (!signals_carry_on(error)) return NULL;
    if (pipe2(log_pipe, O_CLOEXEC) != 0) {
        lab_fail_errno(error, command->argv[0]);
        return NULL;
    }
    g_autoptr(Process) process = g_new0(Process, 1);
    process->log_fd = log_pipe[0];
    process->captured_fd = command->stdout_use == STDOUT_CAPTURED ? memfd_create("stdout", MFD_CLOEXEC) : -1;
    process->log = g_string_new(NULL);
    process->progress = command->progress;
    bool started = spawn(process, command, log_pipe[1], error);
    close(log_pipe[1]);
    return started ? g_steal_pointer(&process) : NULL;
}

void process_signal(Process *process, int number) { kill(-process->pid, number); }

/* The child is reaped only here, so its id cannot pass to a stranger while we may still signal it. */
void process_free(Process *process) {
    if (process->pid > 0) {
        process_signal(process, SIGKILL);
        while (waitpid(-process->pid, NULL, 0) > 0) continue;
    }
    if (process->log_fd >= 0) close(process->log_fd);
    if (process->captured_fd >= 0) close(process->captured_fd);
    g_string_free(process->log, TRUE);
    g_free(process);
}

static void read_log(Process *process) {
    char chunk[READ_SIZE];
    ssize_t size = read(process->log_fd, chunk, sizeof chunk);
    if (size <= 0) {
        close(process->log_fd);
        process->log_fd = -1;
        return;
    }
    GString *log = g_string_append_len(process->log, chunk, size);
    if (log->len > 2 * LOG_BYTES_KEPT) g_string_erase(log, 0, (gssize)log->len - LOG_BYTES_KEPT);
    if (!process->progress) return;
    const char *newline = memrchr(log->str, '\n', log->len - 1);
    progress_detail(process->progress, newline ? newline + 1 : log->str);
}

WaitResult process_wait(Process *process, int fd, gint64 deadline) {
    while (signals_carry_on(NULL)) {
        if (!process->ending.si_pid) waitid(P_PID, (id_t)process->pid, &process->ending, WEXITED | WNOHANG | WNOWAIT);
        bool exited = process->ending.si_pid != 0;
        gint64 left = deadline - g_get_monotonic_time();
        struct pollfd watched[] = {{fd, POLLIN, 0}, {process->log_fd, POLLIN, 0}, {signals_wakeup_fd(), POLLIN, 0}};
        if (poll(watched, G_N_ELEMENTS(watched), exited ? 0 : (int)CLAMP(left / 1000 + 1, 0, G_MAXINT)) < 0) continue;
        if (watched[1].revents) read_log(process);
        if (watched[2].revents) signals_clear_wakeup();
        if (watched[0].revents) return WAIT_READABLE;
        if (exited) return WAIT_EXITED;
        if (left <= 0) return WAIT_TIMED_OUT;
    }
    return WAIT_INTERRUPTED;
}

Activity process_activity(const Process *process) {
    enum { STATE, SESSION = 3, FIRST_TIME = 11, LAST_TIME = 14 }; /* the fields of /proc/PID/stat, after the name */
    Activity activity = {0};
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *pid; processes && (pid = g_dir_read_name(processes));) {
        g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL), *status = NULL;
        if (!g_ascii_isdigit(*pid) || !g_file_get_contents(path, &status, NULL, NULL) || !strstr(status, ") "))
            continue;
        g_auto(GStrv) fields = g_strsplit(g_strrstr(status, ") ") + strlen(") "), " ", LAST_TIME + 2);
        if (g_strv_length(fields) <= LAST_TIME || g_ascii_strtoll(fields[SESSION], NULL, 10) != process->pid) continue;
        activity.is_busy |= *fields[STATE] == 'R' || *fields[STATE] == 'D';
        for (int i = FIRST_TIME; i <= LAST_TIME; i++)
            activity.cpu_seconds += g_ascii_strtod(fields[i], NULL) / (double)sysconf(_SC_CLK_TCK);
    }
    return activity;
}

bool process_succeeded(const Process *process) {
    return process->ending.si_code == CLD_EXITED && process->ending.si_status == 0;
}

const char *process_log(const Process *process) { return process->log->str; }

int process_status(const Process *process) {
    return process->ending.si_status + (process->ending.si_code == CLD_EXITED ? 0 : 128);
}

GString *process_output(const Process *process) {
    GString *output = g_string_new(NULL);
    char chunk[READ_SIZE];
    for (ssize_t size; (size = pread(process->captured_fd, chunk, sizeof chunk, (off_t)output->len)) > 0;)
        g_string_append_len(output, chunk, size);
    return output;
}

static double nanoseconds(struct timeval time) { return 1e9 * (double)time.tv_sec + 1e3 * (double)time.tv_usec; }

Usage process_usage(const Process *process) {
    /* Only the kernel's own waitid gives the usage of a child without reaping it. */
    struct rusage used = {0};
    siginfo_t unused;
    syscall(SYS_waitid, P_PID, process->pid, &unused, WEXITED | WNOWAIT, &used);
    double cpu_ns = nanoseconds(used.ru_utime) + nanoseconds(used.ru_stime);
    g_autofree char *path = g_strdup_printf("/proc/%d/schedstat", process->pid);
    g_autofree char *figures = NULL;
    double first_thread_ns = g_file_get_contents(path, &figures, NULL, NULL) ? g_ascii_strtod(figures, NULL) : 0;
    return (Usage){cpu_ns, first_thread_ns > 0 ? fmax(cpu_ns - first_thread_ns, 0) : NAN, used.ru_nvcsw};
}

bool process_fail(const Process *process, const char *what, GError **error) {
    int status = process->ending.si_status;
    g_autofree char *ending = process->ending.si_code == CLD_EXITED
                                  ? g_strdup_printf("exited with status %d", status)
                                  : g_strdup_printf("crashed: %s (signal %d)", g_strsignal(status), status);
    g_autofree char *excerpt = text_log_excerpt(process->log->str, process->log->len);
    return lab_fail(error, "%s%s%s", what ? what : ending, *excerpt ? "\n" : "", excerpt);
}

GString *process_run(const Command *command, GError **error) {
    g_autoptr(Process) process = process_start(command, error);
    if (!process) return NULL;
    process_wait(process, -1, G_MAXINT64);
    if (!signals_carry_on(error)) return NULL;
    if (!process_succeeded(process)) {
        process_fail(process, NULL, error);
        return NULL;
    }
    return process_output(process);
}
