#include "forge/bot/sandbox.h"

#include "base/files.h"
#include "base/installation.h"
#include "base/process.h"
#include "base/signals.h"
#include "forge/bot/census.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

enum { CENSUS_MICROSECONDS = 200000, SHARED_MEMORY_BYTES = 64 << 20 };

static const char system_path[] = "/usr/local/bin:/usr/bin:/bin";

static void add_number(GStrvBuilder *words, const char *prefix, guint64 number) {
    g_autofree char *word = g_strdup_printf("%s%" G_GUINT64_FORMAT, prefix, number);
    g_strv_builder_add(words, word);
}

/* A limit cannot be raised past the one that we were given. */
static guint64 within_our_limit(int resource, guint64 wanted) {
    struct rlimit ours;
    return getrlimit(resource, &ours) == 0 ? MIN(wanted, ours.rlim_max) : wanted;
}

static void add_scratch(GStrvBuilder *words, const char *path, guint64 bytes) {
    g_strv_builder_add(words, "--size");
    add_number(words, "", bytes);
    g_strv_builder_add_many(words, "--tmpfs", path, NULL);
}

static void show(GStrvBuilder *words, const char *path) {
    if (g_file_test(path, G_FILE_TEST_EXISTS)) g_strv_builder_add_many(words, "--ro-bind", path, path, NULL);
}

static void show_system(GStrvBuilder *words) {
    static const char *const tops[] = {"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64"};
    static const char *const parts[] = {"/etc/alternatives", "/etc/ld.so.cache", "/etc/ld.so.conf",
                                        "/etc/ld.so.conf.d", "/etc/os-release",  "/sys/devices/system/cpu"};
    for (size_t i = 0; i < G_N_ELEMENTS(tops); i++) {
        g_autofree char *target = g_file_read_link(tops[i], NULL);
        if (target)
            g_strv_builder_add_many(words, "--symlink", target, tops[i], NULL);
        else
            show(words, tops[i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) show(words, parts[i]);
}

static bool is_within_any(const char *path, char *const *folders) {
    for (; folders && *folders; folders++)
        if (files_is_within(path, *folders)) return true;
    return false;
}

static bool is_mounted(const char *path, char *const *shared) {
    return files_is_within(path, "/usr") || is_within_any(path, shared);
}

/* Some machines keep these under /usr, or in a folder that the settings share. Gives those that it hid. */
static char **hide_private_folders(GStrvBuilder *words, char *const *shared) {
    static const char *const variables[] = {"GITHUB_WORKSPACE", "RUNNER_WORKSPACE", "RUNNER_TEMP", "HOME"};
    g_autoptr(GStrvBuilder) hidden = g_strv_builder_new();
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_autofree char *folder = g_getenv(variables[i]) ? realpath(g_getenv(variables[i]), NULL) : NULL;
        if (!folder || !is_mounted(folder, shared)) continue;
        add_scratch(words, folder, 1);
        g_strv_builder_add(hidden, folder);
    }
    return g_strv_builder_end(hidden);
}

/* Piece by piece, since the prefix may be a home or hold a checkout. A build tree's files name each other's paths. */
static void show_lanelab(GStrvBuilder *words, const Installation *installation, const char *program) {
    static const char *const headers[] = {"lane", "lanelab"};
    static const char *const packages[] = {"pkgconfig/lane.pc", "pkgconfig/lanelab-bench.pc", "cmake/lane"};
    show(words, program);
    for (size_t i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autofree char *path = g_build_filename(installation->include_directory, headers[i], NULL);
        g_autofree char *real = realpath(path, NULL);
        show(words, path);
        if (real && !g_str_equal(real, path)) show(words, real);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(packages); i++) {
        g_autofree char *path = g_build_filename(installation->library_directory, packages[i], NULL);
        show(words, path);
    }
}

static void show_libraries(GStrvBuilder *words, const char *folder) {
    g_autoptr(GPtrArray) names = files_list(folder, NULL);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(folder, names->pdata[i], NULL);
        if (g_regex_match_simple("^liblane(lab-bench)?\\.", names->pdata[i], G_REGEX_RAW, 0)) show(words, path);
    }
}

static void set_environment(GStrvBuilder *words, const Sandbox *sandbox) {
    g_autoptr(GString) path = g_string_new(NULL);
    for (char *const *folder = sandbox->shared; folder && *folder; folder++)
        g_string_append_printf(path, "%s/bin:", *folder);
    g_string_append(path, system_path);
    g_strv_builder_add_many(words, "--clearenv", "--setenv", "PATH", path->str, "--setenv", "HOME", "/tmp/home",
                            "--setenv", "LANG", "C.UTF-8", NULL);
    for (char *const *variable = sandbox->variables; variable && *variable; variable++) {
        g_auto(GStrv) parts = g_strsplit(*variable, "=", 2);
        g_strv_builder_add_many(words, "--setenv", parts[0], parts[1], NULL);
    }
}

/* The kernel's limit on processes backs up the census, which comes first so that it can say what happened. If memory
 * runs out between two of them, choom makes the sandbox the kernel's victim. */
static char **command_line(const Sandbox *sandbox, const char *bwrap, const Installation *installation,
                           const char *program, const char *const *arguments) {
    const Limits *limits = &sandbox->limits;
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();
    g_strv_builder_add_many(words, "choom", "-n", "1000", "--", bwrap, "--unshare-all", "--unshare-user",
                            "--disable-userns", "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL", "--hostname",
                            "sandbox", "--new-session", "--die-with-parent", "--proc", "/proc", "--dev", "/dev", NULL);
    add_scratch(words, "/dev/shm", SHARED_MEMORY_BYTES);
    add_scratch(words, "/tmp", limits->disk);
    g_strv_builder_add_many(words, "--dir", "/tmp/home", NULL);
    show_system(words);
    for (char *const *folder = sandbox->shared; folder && *folder; folder++)
        g_strv_builder_add_many(words, "--ro-bind", *folder, *folder, NULL);
    g_auto(GStrv) hidden = hide_private_folders(words, sandbox->shared);
    show_lanelab(words, installation, program);
    /* Where they show already, some are links, which nothing can be mounted on. */
    const char *libraries = installation->library_directory;
    if (!is_mounted(libraries, sandbox->shared) || is_within_any(libraries, hidden)) show_libraries(words, libraries);
    g_strv_builder_add_many(words, "--ro-bind", sandbox->project, SANDBOX_PROJECT, "--chdir", sandbox->directory,
                            "--remount-ro", "/proc", "--remount-ro", "/dev", "--remount-ro", "/", NULL);
    set_environment(words, sandbox);
    g_strv_builder_add_many(words, "--", "/usr/bin/prlimit", "--core=0", NULL);
    add_number(words, "--nproc=", within_our_limit(RLIMIT_NPROC, 2 * limits->processes));
    add_number(words, "--fsize=", within_our_limit(RLIMIT_FSIZE, limits->disk));
    g_strv_builder_add_many(words, "--", program, NULL);
    g_strv_builder_addv(words, (const char **)arguments);
    return g_strv_builder_end(words);
}

static char *past_size(const char *what, guint64 bytes) {
    g_autofree char *size = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);
    return g_strdup_printf("its %s grew past %s", what, size);
}

static char *find_overrun(const Limits *limits, gint64 started) {
    Census census = census_of_descendants(limits->processes);
    if (census.threads > limits->processes)
        return g_strdup_printf("it ran more than %" G_GUINT64_FORMAT " processes and threads", limits->processes);
    if (census.resident_bytes > limits->memory) return past_size("memory", limits->memory);
    if ((double)(g_get_monotonic_time() - started) > 1e6 * limits->seconds)
        return g_strdup_printf("it ran for more than %g minutes", limits->seconds / 60);
    return NULL;
}

static void watch(Process *process, int output_fd, const Limits *limits, SandboxRun *run) {
    gint64 started = g_get_monotonic_time(), due = started + CENSUS_MICROSECONDS;
    for (WaitResult result = WAIT_TIMED_OUT; !run->overrun && result != WAIT_EXITED && result != WAIT_INTERRUPTED;) {
        result = process_wait(process, output_fd, due);
        char chunk[1 << 16];
        ssize_t size = result == WAIT_READABLE ? read(output_fd, chunk, sizeof chunk) : -1;
        if (size == 0) output_fd = -1;
        if (size > 0) g_string_append_len(run->output, chunk, size);
        if (run->output->len > SANDBOX_MOST_OUTPUT) {
            run->overrun = past_size("results", SANDBOX_MOST_OUTPUT);
        } else if (g_get_monotonic_time() >= due) {
            run->overrun = find_overrun(limits, started);
            due = g_get_monotonic_time() + CENSUS_MICROSECONDS;
        }
    }
}

static SandboxRun *run_watched(Command command, const Limits *limits, GError **error) {
    int output[2];
    if (pipe2(output, O_CLOEXEC) != 0) {
        lab_fail_errno(error, "the sandbox");
        return NULL;
    }
    command.passed_fd = output[1];
    command.passed_as = STDOUT_FILENO;
    g_autoptr(Process) process = process_start(&command, error);
    close(output[1]);
    g_autoptr(SandboxRun) run = g_new0(SandboxRun, 1);
    run->output = g_string_new(NULL);
    if (process) watch(process, output[0], limits, run);
    close(output[0]);
    if (!process || !signals_carry_on(error)) return NULL;
    run->log = g_strdup(process_log(process));
    return g_steal_pointer(&run);
}

static bool check_possible(const Command *probe, GError **error) {
    if (!census_is_possible())
        return lab_fail(error, "cannot make a sandbox, so nothing was run: this kernel lacks CONFIG_PROC_CHILDREN");
    g_autoptr(GString) output = process_run(probe, error);
    if (!output)
        g_prefix_error(error, "cannot make a sandbox, so nothing was run. It needs bubblewrap 0.8 or later, and user "
                              "namespaces, which containers and Ubuntu's AppArmor may forbid. bwrap ");
    return output != NULL;
}

SandboxRun *sandbox_run_lanelab(const Sandbox *sandbox, const char *const *arguments, GError **error) {
    g_autoptr(Installation) installation = installation_find(error);
    g_autofree char *program = installation ? g_file_read_link("/proc/self/exe", error) : NULL;
    if (!program) return NULL;
    g_autofree char *bwrap = g_find_program_in_path("bwrap");
    if (!bwrap) {
        lab_fail(error, "cannot make a sandbox, so nothing was run: install the package bubblewrap");
        return NULL;
    }
    /* bwrap is the sandbox's first process, and /proc there shows the environment that it started with. */
    g_auto(GStrv) environment = g_environ_setenv(NULL, "PATH", system_path, TRUE);
    g_auto(GStrv) probe = command_line(sandbox, bwrap, installation, program, (const char *[]){"--version", NULL});
    g_auto(GStrv) argv = command_line(sandbox, bwrap, installation, program, arguments);
    Command command = {.argv = (const char *const *)probe, .directory = "/", .environment = environment};
    if (!check_possible(&command, error)) return NULL;
    command.argv = (const char *const *)argv;
    return run_watched(command, &sandbox->limits, error);
}

void sandbox_run_free(SandboxRun *run) {
    g_string_free(run->output, TRUE);
    g_free(run->log);
    g_free(run->overrun);
    g_free(run);
}
