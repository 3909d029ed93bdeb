#include "fuzz/workshop.h"

#include "base/files.h"
#include "base/process.h"
#include "base/signals.h"
#include "base/text.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

FuzzWorkshop *fuzz_workshop_new(const char *const *runner, double timeout, GError **error) {
    CacheEntry *scratch = cache_open_scratch(error);
    if (!scratch) return NULL;
    char **environment = process_environment();
    const char *const variables[][2] = {{"LC_ALL", "C"},
                                        {"TMPDIR", cache_for_temporaries(scratch)},
                                        {"CCACHE_DISABLE", "1"},
                                        {"LLVM_DISABLE_SYMBOLIZATION", "1"}}; /* which takes seconds at a crash */
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++)
        environment = g_environ_setenv(environment, variables[i][0], variables[i][1], TRUE);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}); /* crashes are routine here */
    FuzzWorkshop workshop = {fuzz_words_join((const char *[]){NULL}, runner), timeout, scratch, environment};
    return g_memdup2(&workshop, sizeof workshop);
}

void fuzz_workshop_free(FuzzWorkshop *workshop) {
    cache_entry_free(workshop->scratch);
    g_strfreev(workshop->runner);
    g_strfreev(workshop->environment);
    g_free(workshop);
}

FuzzDesk *fuzz_desk_new(const FuzzWorkshop *workshop, GError **error) {
    g_autofree char *path = g_build_filename(workshop->scratch->path, "XXXXXX", NULL);
    return g_mkdtemp(path) || lab_fail_errno(error, path) ? g_steal_pointer(&path) : NULL;
}

void fuzz_desk_free(FuzzDesk *desk) {
    files_empty_directory(desk);
    rmdir(desk);
    g_free(desk);
}

/* Time spent waiting for a core does not count, so a busy machine makes no hangs. One idle look is not enough: the
   child may be ending, or passing from one of its programs to the next. */
static bool outlasts(Process *process, double seconds) {
    enum { IDLE_LOOKS = 3, MOST_SLOWDOWN = 30 };
    const double pause = 0.02;
    double waited = 0, wait = seconds;
    for (int idle = 0;
         process_wait(process, -1, g_get_monotonic_time() + (gint64)(wait * G_USEC_PER_SEC)) == WAIT_TIMED_OUT;) {
        Activity activity = process_activity(process);
        waited += wait;
        idle = activity.is_busy ? 0 : idle + 1;
        if (idle == IDLE_LOOKS || activity.cpu_seconds >= seconds || waited > MOST_SLOWDOWN * seconds) return true;
        wait = idle ? pause : MAX(seconds - activity.cpu_seconds, pause);
    }
    return false;
}

FuzzCall *fuzz_call(const FuzzWorkshop *workshop, double seconds, GError **error, const char *const *argv, ...) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)argv);
    va_list more;
    va_start(more, argv);
    for (const char *word; (word = va_arg(more, const char *));) g_strv_builder_add(builder, word);
    va_end(more);
    g_auto(GStrv) words = g_strv_builder_end(builder);

    gint64 start = g_get_monotonic_time();
    Command command = {
        .argv = (const char *const *)words, .environment = workshop->environment, .stdout_use = STDOUT_CAPTURED};
    g_autoptr(Process) process = process_start(&command, error);
    if (!process) return NULL;
    bool timed_out = outlasts(process, seconds);
    if (!signals_carry_on(error)) return NULL;
    if (!process_succeeded(process) && !cache_check_room(process_log(process), error)) return NULL;
    FuzzCall call = {timed_out, timed_out ? 128 + SIGKILL : process_status(process),
                     g_string_free(process_output(process), FALSE), g_strdup(process_log(process)),
                     (double)(g_get_monotonic_time() - start) / G_USEC_PER_SEC};
    return g_memdup2(&call, sizeof call);
}

void fuzz_call_free(FuzzCall *call) {
    g_free(call->output);
    g_free(call->log);
    g_free(call);
}

bool fuzz_call_succeeded(const FuzzCall *call, const char *what, GError **error) {
    if (!call->status) return true;
    if (call->timed_out) return lab_fail(error, "%s: no end after %.0f s", what, call->seconds);
    g_autofree char *excerpt = text_log_excerpt(call->log, strlen(call->log));
    if (*excerpt) return lab_fail(error, "%s:\n%s", what, excerpt);
    if (call->status > 128) return lab_fail(error, "%s: %s", what, g_strsignal(call->status - 128));
    return lab_fail(error, "%s: exit status %d", what, call->status);
}

char **fuzz_words_join(const char *const *first, const char *const *second) {
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)first);
    if (second) g_strv_builder_addv(builder, (const char **)second);
    return g_strv_builder_end(builder);
}

char *fuzz_words_text(const char *const *words) {
    GString *text = g_string_new(NULL);
    for (; *words; words++) {
        g_autofree char *word = text_shell_word(*words);
        g_string_append_printf(text, "%s%s", text->len ? " " : "", word);
    }
    return g_string_free(text, FALSE);
}

char *fuzz_compiler_version(const FuzzWorkshop *workshop, const char *const *argv, GError **error) {
    g_autoptr(FuzzCall) call = fuzz_call(workshop, workshop->timeout, error, argv, "--version", NULL);
    if (!call) return NULL;
    call->output[call->status ? 0 : strcspn(call->output, "\n")] = '\0';
    return text_printable(call->output, false);
}
