#include "measure/slurm_client.h"

#include "base/process.h"
#include "base/warden.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void add_option(GPtrArray *words, const char *name, const char *value) {
    if (value) g_ptr_array_add(words, g_strdup_printf("--%s=%s", name, value));
}

static void add_words(GPtrArray *words, const char *const *more) {
    for (; *more; more++) g_ptr_array_add(words, g_strdup(*more));
}

/* A stray word would be taken for the script. */
static bool add_typed(GPtrArray *words, const char *text, GError **error) {
    g_auto(GStrv) typed = NULL;
    bool sound = g_shell_parse_argv(text, NULL, &typed, NULL), may_be_value = false;
    for (char **word = typed; sound && *word; word++) {
        sound = **word == '-' || may_be_value;
        may_be_value = **word == '-' && !strchr(*word, '=');
    }
    if (!sound) return lab_fail(error, "--sbatch \"%s\": write options of sbatch, such as --sbatch=--time=30", text);
    add_words(words, (const char *const *)typed);
    return true;
}

GPtrArray *slurm_options_to_words(const SlurmOptions *options, GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    add_option(words, "partition", options->partition);
    add_option(words, "constraint", options->constraint);
    for (char **text = options->more; text && *text; text++)
        if (!add_typed(words, *text, error)) return NULL;
    return g_steal_pointer(&words);
}

bool slurm_check_programs(GError **error) {
    static const char *const programs[] = {"sbatch", "squeue", "scancel"};
    for (size_t i = 0; i < G_N_ELEMENTS(programs); i++) {
        g_autofree char *path = g_find_program_in_path(programs[i]);
        if (!path)
            return lab_fail(error, "%s is not on PATH; use a cluster's login node, or install the package slurm-client",
                            programs[i]);
    }
    return true;
}

void slurm_client_clear(SlurmClient *client) {
    if (client->heir) {
        if (waitpid(client->heir, NULL, WNOHANG) == 0 && kill(client->heir, SIGKILL) == 0)
            waitpid(client->heir, NULL, 0);
        close(client->to_heir);
    }
    g_free(client->name);
    g_ptr_array_unref(client->words);
    g_free(client->cluster);
}

/* A user's habitual filters for squeue and scancel would hide our jobs. Those for sbatch, such as an account, stay. */
static char **client_environment(void) {
    char **environment = g_environ_unsetenv(process_environment(), WARDEN_VARIABLE);
    g_auto(GStrv) names = g_listenv();
    for (char **name = names; *name; name++)
        if (g_str_has_prefix(*name, "SQUEUE_") || g_str_has_prefix(*name, "SCANCEL_") ||
            g_str_equal(*name, "SBATCH_WAIT"))
            environment = g_environ_unsetenv(environment, *name);
    return environment;
}

static GString *run(GPtrArray *words, GError **error) {
    g_auto(GStrv) environment = client_environment();
    g_ptr_array_add(words, NULL);
    Command command = {
        .argv = (const char *const *)words->pdata, .environment = environment, .stdout_use = STDOUT_CAPTURED};
    GString *output = process_run(&command, error);
    if (!output) g_prefix_error(error, "%s ", command.argv[0]);
    return output;
}

/* A site's plug-ins may print lines of their own before "ID" or "ID;CLUSTER". */
static guint64 read_id(SlurmClient *client, const char *output, GError **error) {
    g_auto(GStrv) parts = g_regex_split_simple("(?:^|\\n)([1-9]\\d*)(?:;(\\S+))?\\s*$", output, G_REGEX_RAW, 0);
    if (!parts[0] || !parts[1]) return lab_fail(error, "sbatch gave no job's id, but \"%.200s\"", output);
    if (parts[2] && *parts[2] && !client->cluster) {
        client->cluster = g_strdup(parts[2]);
        if (client->heir) dprintf(client->to_heir, "--clusters=%s\n", client->cluster);
    }
    return g_ascii_strtoull(parts[1], NULL, 10);
}

/* The last of two like options holds, so the user's go between those that they may change and those that they may not.
 * Slurm is given no path to open: it expands % in those, and says nothing when a node cannot reach one. */
guint64 slurm_submit(SlurmClient *client, const char *indices, const char *avoided, const char *const *script,
                     GError **error) {
    g_autoptr(GPtrArray) words = g_ptr_array_new_with_free_func(g_free);
    add_words(words, (const char *[]){"sbatch", "--export=ALL", NULL});
    add_option(words, "exclude", avoided);
    for (guint i = 0; i < client->words->len; i++) g_ptr_array_add(words, g_strdup(client->words->pdata[i]));
    add_words(words, (const char *[]){"--nodes=1", "--exclusive", "--no-requeue", "--parsable", "--chdir=/",
                                      "--output=/dev/null", "--error=/dev/null", NULL});
    add_option(words, "clusters", client->cluster);
    add_option(words, "job-name", client->name);
    add_option(words, "array", indices);
    add_words(words, script);
    g_autoptr(GString) output = run(words, error);
    if (!output && error && strstr((*error)->message, "Invalid job array"))
        g_prefix_error(error, "jobs %s may be more than the cluster's MaxArraySize allows: ", indices);
    return output ? read_id(client, output->str, error) : 0;
}

static GPtrArray *command_on_our_jobs(const SlurmClient *client, const char *const *start) {
    GPtrArray *words = g_ptr_array_new_with_free_func(g_free);
    add_words(words, start);
    add_option(words, "name", client->name);
    g_ptr_array_add(words, g_strdup_printf("--user=%u", getuid()));
    add_option(words, "clusters", client->cluster);
    return words;
}

/* A state that we do not know is taken to pass, since a job that has ended leaves the list in time. */
static JobPhase phase_of(const char *state) {
    static const char *const ends[] = {"BOOT_FAIL",     "CANCELLED", "DEADLINE", "NODE_FAIL",
                                       "OUT_OF_MEMORY", "PREEMPTED", "TIMEOUT",  NULL};
    if (g_str_equal(state, "COMPLETED")) return JOB_COMPLETED;
    if (g_str_equal(state, "FAILED")) return JOB_FAILED;
    if (g_strv_contains(ends, state)) return JOB_ENDED_BY_SLURM;
    return g_str_equal(state, "RUNNING") || g_str_equal(state, "COMPLETING") ? JOB_RUNNING : JOB_WAITING;
}

/* It is written either as wait() gives it, or as STATUS:SIGNAL. */
static int status_of(const char *code) {
    char *rest;
    int number = (int)strtol(code, &rest, 10);
    if (*rest == ':') number = W_EXITCODE(number & 0xff, (int)strtol(rest + 1, NULL, 10));
    return WIFSIGNALED(number) ? 128 + WTERMSIG(number) : WEXITSTATUS(number);
}

GArray *slurm_list(const SlurmClient *client, GError **error) {
    enum { ARRAY, INDEX, STATE, CODE, NODE, REASON, FIELDS };
    static const char format[] = "--Format=ArrayJobID:|,ArrayTaskID:|,State:|,exit_code:|,NodeList:|,Reason:|";
    g_autoptr(GPtrArray) words = command_on_our_jobs(
        client, (const char *[]){"squeue", "--noheader", "--all", "--array", "--states=all", format, NULL});
    g_autoptr(GString) output = run(words, error);
    if (!output) return NULL;

    GArray *jobs = g_array_new(FALSE, FALSE, sizeof(Job));
    g_auto(GStrv) lines = g_strsplit(output->str, "\n", -1);
    for (char **line = lines; *line; line++) {
        g_auto(GStrv) fields = g_strsplit(*line, "|", -1);
        if (g_strv_length(fields) < FIELDS) continue;
        for (int field = 0; field < FIELDS; field++) g_strstrip(fields[field]);
        Job job = {.array = g_ascii_strtoull(fields[ARRAY], NULL, 10),
                   .index = g_ascii_strtoull(fields[INDEX], NULL, 10),
                   .phase = phase_of(fields[STATE]),
                   .status = status_of(fields[CODE]),
                   .state = g_intern_string(fields[STATE]),
                   .node = g_intern_string(fields[NODE]),
                   .reason = g_intern_string(fields[REASON])};
        g_array_append_val(jobs, job);
    }
    return jobs;
}

static void leave_terminal(gpointer unused G_GNUC_UNUSED) { setsid(); }

/* Its input gives it the cluster once we know it, and ends when we do. */
bool slurm_appoint_heir(SlurmClient *client, const char *folder, GError **error) {
    static const char script[] = "read -r cluster && read -r _; \"$@\" $cluster; rm -rf -- \"$0\"";
    g_autoptr(GPtrArray) words =
        command_on_our_jobs(client, (const char *[]){"sh", "-c", script, folder, "scancel", NULL});
    g_ptr_array_add(words, NULL);
    g_auto(GStrv) environment = client_environment();
    GSpawnFlags flags =
        G_SPAWN_SEARCH_PATH | G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_STDOUT_TO_DEV_NULL | G_SPAWN_STDERR_TO_DEV_NULL;
    return g_spawn_async_with_pipes(NULL, (char **)words->pdata, environment, flags, leave_terminal, NULL,
                                    &client->heir, &client->to_heir, NULL, NULL, error);
}

/* process_run starts nothing after Ctrl-C. In a session of its own, scancel also outlives a second one. */
bool slurm_cancel(const SlurmClient *client, GError **error) {
    g_autoptr(GPtrArray) words = command_on_our_jobs(client, (const char *[]){"scancel", NULL});
    g_ptr_array_add(words, NULL);
    g_auto(GStrv) environment = client_environment();
    g_autofree char *log = NULL, *command = g_strjoinv(" ", (char **)words->pdata);
    int status;
    bool ran = g_spawn_sync(NULL, (char **)words->pdata, environment, G_SPAWN_SEARCH_PATH | G_SPAWN_STDOUT_TO_DEV_NULL,
                            leave_terminal, NULL, NULL, &log, &status, NULL);
    return (ran && status == 0) ||
           lab_fail(error, "jobs may be left in the queue; try `%s` again\n%s", command, log ? g_strchomp(log) : "");
}
