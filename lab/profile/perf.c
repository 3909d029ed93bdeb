#include "profile/perf.h"

#include "base/process.h"
#include "base/signals.h"

#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CONTROL_FD = 3, PATIENCE_S = 30 };

struct Perf {
    Process *process;
    int socket;
    char *data_path;
};

static gint64 deadline(void) { return g_get_monotonic_time() + PATIENCE_S * G_USEC_PER_SEC; }

/* Whatever the user has set must not change what perf prints, or send it to the network for symbols. */
static char **perf_environment(void) {
    char **environment = g_environ_setenv(process_environment(), "PERF_CONFIG", "/dev/null", TRUE);
    return g_environ_unsetenv(g_environ_setenv(environment, "LC_ALL", "C", TRUE), "DEBUGINFOD_URLS");
}

/* Its own explanation of a refusal fills a screen. */
static bool fail_with_log(const Perf *perf, WaitResult wait, GError **error) {
    if (!signals_carry_on(error)) return false;
    if (g_regex_match_simple("perf_event_paranoid|No permission", process_log(perf->process), G_REGEX_RAW, 0))
        return lab_fail(error, "perf may not sample here; it needs kernel.perf_event_paranoid at 2 or less, and in a "
                               "container CAP_PERFMON");
    process_fail(perf->process, wait == WAIT_TIMED_OUT ? "does not answer" : NULL, error);
    g_prefix_error(error, "perf ");
    return false;
}

static bool tell(Perf *perf, const char *order, GError **error) {
    char answer[16];
    send(perf->socket, order, strlen(order), MSG_NOSIGNAL);
    WaitResult wait = process_wait(perf->process, perf->socket, deadline());
    if (wait == WAIT_READABLE && recv(perf->socket, answer, sizeof answer, 0) > 0) return true;
    return fail_with_log(perf, wait == WAIT_READABLE ? process_wait(perf->process, -1, deadline()) : wait, error);
}

/* By name, since the dummy event must go on noting what code is loaded; --delay misses some of that. An event that
 * may not see the kernel gets a suffix, and perf passes over the names that it does not have. */
static bool switch_events(Perf *perf, const char *verb, GError **error) {
    static const char *const names[] = {"flat", "flat:u", "deep", "deep:u"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *order = g_strdup_printf("%s %s\n", verb, names[i]);
        if (!tell(perf, order, error)) return false;
    }
    return true;
}

/* Tried in turn. perf lets a child keep its parent's mappings past exec, and then often unwinds libc by ours; --synth,
 * which came in 5.16, prevents that. Recent kernels refuse an ordinary user any stack that could include their own. */
typedef const char *const ExtraOptions[2];
static ExtraOptions attempts[] = {{"--synth=no"}, {"--synth=no", "--user-callchains"}, {"--user-callchains"}};

/* Stacks come from DWARF, since frame pointers lose a leaf's caller and most code has none. */
static Process *start_recording(const char *data_path, int control, ExtraOptions extra, GError **error) {
    g_autofree char *us = g_strdup_printf("--pid=%d", getpid());
    g_autofree char *descriptors = g_strdup_printf("--control=fd:%d,%d", CONTROL_FD, CONTROL_FD);
    g_autofree char *events = g_strdup_printf(
        "--event=dummy/call-graph=no/,cpu-clock/period=%d,call-graph=no,name=flat/,cpu-clock/period=%d,name=deep/",
        SAMPLE_PERIOD_NS, STACK_PERIOD_NS);
    g_auto(GStrv) environment = perf_environment();
    const char *argv[] = {"perf",
                          "record",
                          "--output",
                          data_path,
                          us,
                          descriptors,
                          "--clockid=monotonic",
                          "--no-bpf-event",
                          "--no-buildid",
                          "--no-buildid-cache",
                          "--call-graph=dwarf,16384",
                          events,
                          extra[0],
                          extra[1],
                          NULL};
    Command command = {.argv = argv, .environment = environment, .passed_fd = control, .passed_as = CONTROL_FD};
    return process_start(&command, error);
}

static Perf *try_to_start(const char *data_path, ExtraOptions extra, GError **error) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) {
        lab_fail_errno(error, "socketpair");
        return NULL;
    }
    unlink(data_path); /* or perf would keep a copy */
    g_autoptr(Perf) perf = g_new(Perf, 1);
    *perf = (Perf){start_recording(data_path, ends[1], extra, error), ends[0], g_strdup(data_path)};
    close(ends[1]);
    return perf->process && switch_events(perf, "disable", error) ? g_steal_pointer(&perf) : NULL;
}

Perf *perf_start(const char *data_path, GError **error) {
    g_autofree char *program = g_find_program_in_path("perf");
    if (!program) {
        lab_fail(error, "perf is not installed (Debian's package is linux-perf)");
        return NULL;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(attempts); i++) {
        Perf *perf = try_to_start(data_path, attempts[i], i + 1 == G_N_ELEMENTS(attempts) ? error : NULL);
        if (perf) return perf;
    }
    unlink(data_path);
    return NULL;
}

void perf_free(Perf *perf) {
    g_clear_pointer(&perf->process, process_free);
    close(perf->socket);
    g_free(perf->data_path);
    g_free(perf);
}

bool perf_switch_on(Perf *perf, GError **error) { return switch_events(perf, "enable", error); }

bool perf_finish(Perf *perf, PerfResult *result, GError **error) {
    if (!tell(perf, "stop\n", error)) return false;
    WaitResult wait = process_wait(perf->process, -1, deadline());
    if (wait != WAIT_EXITED || !process_succeeded(perf->process)) return fail_with_log(perf, wait, error);

    /* We find the names ourselves: perf would ask for each inlined frame of each sample in turn. */
    g_auto(GStrv) environment = perf_environment();
    const char *argv[] = {"perf",
                          "script",
                          "--input",
                          perf->data_path,
                          "--fields=pid,time,event,ip,dso",
                          "--ns",
                          "--no-inline",
                          "--show-mmap-events",
                          "--show-lost-events",
                          NULL};
    g_autoptr(GString) text =
        process_run(&(Command){.argv = argv, .environment = environment, .stdout_use = STDOUT_CAPTURED}, error);
    if (!text) {
        g_prefix_error(error, "perf script ");
        return false;
    }
    *result = perf_parse(text->str, getpid());
    return true;
}
