#include "base/process.h"

#include "base/orphans.h"
#include "base/residents.h"
#include "base/signals.h"
#include "base/text.h"
#include "base/warden.h"

#include <fcntl.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

enum { LOG_BYTES_KEPT = 1 << 20, MOST_OUTPUT_GIB = 1, READ_SIZE = 1 << 16 };

/* What the child writes to one pipe. */
typedef struct {
    int fd; /* -1 after its end */
    GString *text;
} Stream;

struct Process {
    GPid pid;
    WardenSlot *slot;
    Stream log, output;
    bool flooded;
    Progress *progress;
    gint64 deadline, stopped_before; /* the latest deadline, and signals_time_stopped when we were first given it */
    siginfo_t ending;                /* si_pid is 0 while it runs */
};

char **process_environment(void) {
    static const char *const git_variables[] = {"GIT_DIR",        "GIT_WORK_TREE",        "GIT_INDEX_FILE",
                                                "GIT_COMMON_DIR", "GIT_OBJECT_DIRECTORY", "GIT_PREFIX"};
    char **environment = g_get_environ();
    for (size_t i = 0; i < G_N_ELEMENTS(git_variables); i++)
        environment = g_environ_unsetenv(environment, git_variables[i]);
    return environment;
}

char **process_in_english(char **environment) { return g_environ_setenv(environment, "LANGUAGE", "C", TRUE); }

static void prepare_child(gpointer slot) {
    *(WardenSlot *)slot = setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

static bool spawn(Process *process, const Command *command, int log_writer, int output_writer, GError **error) {
    g_auto(GStrv) usual = command->environment ? NULL : process_environment();
    GSpawnFlags flags = G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH_FROM_ENVP | G_SPAWN_SEARCH_PATH;
    if (command->stdout_use == STDOUT_DISCARDED) flags |= G_SPAWN_STDOUT_TO_DEV_NULL;
    int stdout_fd = command->stdout_use == STDOUT_LOGGED     ? log_writer
                    : command->stdout_use == STDOUT_CAPTURED ? output_writer
                                                             : -1;
    int passed_fd = command->captured_as ? output_writer : command->passed_fd;
    int passed_as = command->captured_as ? command->captured_as : command->passed_as;
    g_autoptr(GError) cause = NULL;
    if (g_spawn_async_with_pipes_and_fds(command->directory, command->argv,
                                         (const char *const *)(usual ? usual : command->environment), flags,
                                         prepare_child, (gpointer)process->slot, -1, stdout_fd, log_writer, &passed_fd,
                                         &passed_as, passed_as != 0, &process->pid, NULL, NULL, NULL, &cause))
        return true;
    if (g_error_matches(cause, G_SPAWN_ERROR, G_SPAWN_ERROR_NOENT) && !strchr(command->argv[0], '/'))
        return lab_fail(error, "%s is not installed, or not on PATH", command->argv[0]);
    struct statvfs disk;
    if (statvfs(command->argv[0], &disk) == 0 && (disk.f_flag & ST_NOEXEC))
        return lab_fail(error, "%s cannot run, since its disk is mounted noexec", command->argv[0]);
    return lab_fail(error, "%s", cause->message);
}

Process *process_start(const Command *command, GError **error) {
    if (!signals_carry_on(error)) return NULL;
    int log[2] = {-1, -1}, output[2] = {-1, -1};
    bool captures = command->stdout_use == STDOUT_CAPTURED || command->captured_as;
    bool piped = (pipe2(log, O_CLOEXEC) == 0 && (!captures || pipe2(output, O_CLOEXEC) == 0)) ||
                 lab_fail_errno(error, command->argv[0]);
    g_autoptr(Process) process = g_new(Process, 1);
    *process = (Process){.slot = warden_reserve(),
                         .log = {log[0], g_string_new(NULL)},
                         .output = {output[0], g_string_new(NULL)},
                         .progress = command->progress};
    signals_hold();
    bool started = piped && spawn(process, command, log[1], output[1], error);
    if (log[1] >= 0) close(log[1]);
    if (output[1] >= 0) close(output[1]);
    return started ? g_steal_pointer(&process) : NULL;
}

void process_signal(Process *process, int number) { kill(-process->pid, number); }

static bool has_exited(Process *process) {
    if (!process->ending.si_pid) waitid(P_PID, (id_t)process->pid, &process->ending, WEXITED | WNOHANG | WNOWAIT);
    return process->ending.si_pid != 0;
}

/* So that git removes its locks, and a benchmark its files, as they would after the terminal's own Ctrl-C. */
static void ask_to_end(Process *process) {
    enum { LOOKS = 100, PAUSE_MICROSECONDS = 5000 };
    process_signal(process, SIGTERM);
    process_signal(process, SIGCONT);
    for (int look = 0; look < LOOKS && !has_exited(process); look++) g_usleep(PAUSE_MICROSECONDS);
}

static void stream_close(Stream *stream) {
    if (stream->fd >= 0) close(stream->fd);
    stream->fd = -1;
}

/* The child is reaped only here, so its id cannot pass to a stranger while we may still signal it. */
void process_free(Process *process) {
    if (process->pid > 0) {
        if (!signals_carry_on(NULL)) ask_to_end(process);
        process_signal(process, SIGKILL);
        while (waitpid(-process->pid, NULL, 0) > 0) continue;
        orphans_end_session(process->pid);
    }
    *process->slot = 0;
    signals_release();
    stream_close(&process->log);
    stream_close(&process->output);
    g_string_free(process->log.text, TRUE);
    g_string_free(process->output.text, TRUE);
    g_free(process);
}

static void stream_read(Stream *stream) {
    char chunk[READ_SIZE];
    ssize_t size = read(stream->fd, chunk, sizeof chunk);
    if (size > 0)
        g_string_append_len(stream->text, chunk, size);
    else
        stream_close(stream);
}

static void read_log(Process *process) {
    GString *log = process->log.text;
    stream_read(&process->log);
    if (log->len > 2 * LOG_BYTES_KEPT) g_string_erase(log, 0, (gssize)log->len - LOG_BYTES_KEPT);
    if (!process->progress || !log->len) return;
    const char *newline = memrchr(log->str, '\n', log->len - 1);
    progress_detail(process->progress, newline ? newline + 1 : log->str);
}

/* It stops a read short of the limit, where the text's room would double. */
static void read_output(Process *process) {
    stream_read(&process->output);
    if (process->output.text->len + READ_SIZE < (size_t)MOST_OUTPUT_GIB << 30) return;
    process->flooded = true;
    process_signal(process, SIGKILL);
    stream_close(&process->output);
    g_string_free(process_output(process), TRUE);
}

/* A deadline moves on by the time that Ctrl-Z has held the child. */
static gint64 time_left(Process *process, gint64 deadline) {
    if (deadline != process->deadline) process->stopped_before = signals_time_stopped();
    process->deadline = deadline;
    return deadline - (signals_time_running() + process->stopped_before);
}

WaitResult process_wait(Process *process, int fd, gint64 deadline) {
    enum { CALLER, LOG, OUTPUT, WAKEUP };
    while (signals_carry_on(NULL)) {
        bool exited = has_exited(process);
        gint64 left = time_left(process, deadline);
        struct pollfd watched[] = {[CALLER] = {fd, POLLIN, 0},
                                   [LOG] = {process->log.fd, POLLIN, 0},
                                   [OUTPUT] = {process->output.fd, POLLIN, 0},
                                   [WAKEUP] = {signals_wakeup_fd(), POLLIN, 0}};
        if (poll(watched, G_N_ELEMENTS(watched), exited ? 0 : (int)CLAMP(left / 1000 + 1, 0, G_MAXINT)) < 0) continue;
        if (watched[LOG].revents) read_log(process);
        if (watched[OUTPUT].revents) read_output(process);
        if (watched[WAKEUP].revents) signals_clear_wakeup();
        if (watched[CALLER].revents) return WAIT_READABLE;
        if (exited && !watched[OUTPUT].revents) return WAIT_EXITED;
        if (left <= 0) return exited ? WAIT_EXITED : WAIT_TIMED_OUT;
    }
    return WAIT_INTERRUPTED;
}

Activity process_activity(const Process *process) {
    Activity activity = {0};
    g_autoptr(GArray) residents = residents_list();
    for (guint i = 0; i < residents->len; i++) {
        const Resident *resident = &g_array_index(residents, Resident, i);
        if (resident->session != process->pid) continue;
        activity.is_busy |= resident->state == 'R' || resident->state == 'D';
        activity.cpu_seconds += resident->cpu_seconds;
    }
    return activity;
}

bool process_succeeded(const Process *process) {
    return process->ending.si_code == CLD_EXITED && process->ending.si_status == 0 && !process->flooded;
}

const char *process_log(const Process *process) { return process->log.text->str; }

int process_status(const Process *process) {
    return process->ending.si_status + (process->ending.si_code == CLD_EXITED ? 0 : 128);
}

GString *process_output(Process *process) {
    GString *output = process->output.text;
    process->output.text = g_string_new(NULL);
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

static char *describe_ending(const Process *process) {
    int status = process->ending.si_status;
    if (process->flooded) return g_strdup_printf("printed more than the limit of %d GiB", MOST_OUTPUT_GIB);
    if (process->ending.si_code == CLD_EXITED) return g_strdup_printf("exited with status %d", status);
    return g_strdup_printf("crashed: %s (signal %d)%s", g_strsignal(status), status,
                           status == SIGKILL ? ", as when the machine runs out of memory" : "");
}

bool process_fail(const Process *process, const char *what, GError **error) {
    g_autofree char *ending = describe_ending(process);
    g_autofree char *excerpt = text_log_excerpt(process->log.text->str, process->log.text->len);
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
