#include "measure/slurm.h"

#include "base/files.h"
#include "base/signals.h"
#include "measure/cache.h"
#include "measure/slurm_files.h"

#include <unistd.h>

enum {
    MOST_TRIES = 2,
    LONGEST_PAUSE_SECONDS = 30,
    FILE_DELAY_SECONDS = 90, /* NFS may go by an old listing of a folder for a minute */
    OUTAGE_SECONDS = 1800
};

typedef enum { TASK_DUE, TASK_QUEUED, TASK_ENDED } TaskPhase;

typedef struct {
    guint number, tries;
    char **argv;
    TaskPhase phase;
    Job job;           /* of the latest try; its state is NULL while Slurm does not list it */
    double awaited_at; /* when its job was first seen to be over, or 0 */
    char *losses;
} Task;

struct SlurmArray {
    SlurmClient client;
    char *folder, *directory, *script;
    const char *noun;
    Progress *progress;
    char *said;
    GArray *tasks;      /* Task */
    GQueue ends;        /* TaskEnd, not yet given out */
    GPtrArray *avoided; /* interned names of the nodes that a try failed on */
    guint64 first_id;
    bool may_have_jobs, is_out_of_touch;
    GTimer *age;
    double heard_at;
};

static Task *task_at(const SlurmArray *array, guint index) { return &g_array_index(array->tasks, Task, index); }

static void task_clear(gpointer task) {
    g_strfreev(((Task *)task)->argv);
    g_free(((Task *)task)->losses);
}

static char *make_folder(const char *parent, GError **error) {
    g_autofree char *top = parent ? files_absolute(parent) : cache_make_folder("slurm", error);
    if (!top) return NULL;
    g_autofree char *folder = g_build_filename(top, "lanelab-XXXXXX", NULL);
    bool made = files_make_directory(top, error) && (g_mkdtemp(folder) || lab_fail_errno(error, top));
    return made ? g_steal_pointer(&folder) : NULL;
}

SlurmArray *slurm_array_new(const SlurmOptions *options, const char *parent, const char *noun, Progress *progress,
                            GError **error) {
    g_autoptr(GPtrArray) words = slurm_options_to_words(options, error);
    char *folder = words && slurm_check_programs(error) ? make_folder(parent, error) : NULL;
    if (!folder) return NULL;
    g_autoptr(SlurmArray) array = g_new(SlurmArray, 1);
    *array = (SlurmArray){.client = {.name = g_path_get_basename(folder), .words = g_steal_pointer(&words)},
                          .folder = folder,
                          .directory = g_get_current_dir(),
                          .script = slurm_write_script(folder, error),
                          .noun = noun,
                          .progress = progress,
                          .tasks = g_array_new(FALSE, FALSE, sizeof(Task)),
                          .avoided = g_ptr_array_new(),
                          .age = g_timer_new()};
    signals_hold();
    g_array_set_clear_func(array->tasks, task_clear);
    return array->script && slurm_appoint_heir(&array->client, folder, error) ? g_steal_pointer(&array) : NULL;
}

/* Quietly, if it is only a precaution. */
static void cancel(SlurmArray *array, bool is_needed) {
    g_autoptr(GError) trouble = NULL;
    if (is_needed) progress_step(array->progress, "cancelling the Slurm jobs");
    if (!slurm_cancel(&array->client, &trouble) && is_needed) progress_warn(array->progress, trouble->message);
}

void slurm_array_free(SlurmArray *array) {
    bool any_left = array->is_out_of_touch;
    for (guint i = 0; i < array->tasks->len; i++) any_left |= task_at(array, i)->phase == TASK_QUEUED;
    if (any_left || array->may_have_jobs) cancel(array, any_left);
    files_empty_directory(array->folder);
    rmdir(array->folder);
    signals_release();

    slurm_client_clear(&array->client);
    char *texts[] = {array->folder, array->directory, array->script, array->said};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) g_free(texts[i]);
    g_array_unref(array->tasks);
    g_queue_clear_full(&array->ends, (GDestroyNotify)task_end_free);
    g_ptr_array_unref(array->avoided);
    g_timer_destroy(array->age);
    g_free(array);
}

const char *slurm_array_folder(const SlurmArray *array) { return array->folder; }

void slurm_array_add(SlurmArray *array, const char *const *argv) {
    Task task = {.number = array->tasks->len + 1, .argv = g_strdupv((char **)argv)};
    g_array_append_val(array->tasks, task);
}

static void end_task(SlurmArray *array, Task *task, TaskEnd *end) {
    task->phase = TASK_ENDED;
    g_queue_push_tail(&array->ends, end);
}

static void lose_try(SlurmArray *array, Task *task, const char *cause) {
    const char *again = g_strcmp0(task->losses, cause) ? cause : "the same happened";
    char *losses =
        task->losses ? g_strconcat(task->losses, "\nWhen it was submitted again, ", again, NULL) : g_strdup(cause);
    g_free(task->losses);
    task->losses = losses;
    task->phase = TASK_DUE;
    if (task->tries >= MOST_TRIES) {
        TaskEnd end = {.number = task->number, .loss = g_strdup(losses)};
        end_task(array, task, g_memdup2(&end, sizeof end));
        return;
    }
    g_autofree char *warning =
        g_strdup_printf("%s %u/%u is submitted again: %s", array->noun, task->number, array->tasks->len, cause);
    progress_warn(array->progress, warning);
}

static void lose_all(SlurmArray *array, TaskPhase phase, const char *cause) {
    for (guint i = 0; i < array->tasks->len; i++) {
        Task *task = task_at(array, i);
        if (task->phase != phase) continue;
        task->tries = MOST_TRIES;
        lose_try(array, task, cause);
    }
}

/* As "1-3,7". */
static GString *indices_due(const SlurmArray *array) {
    GString *indices = g_string_new(NULL);
    for (guint i = 0; i < array->tasks->len; i++) {
        if (task_at(array, i)->phase != TASK_DUE) continue;
        guint first = i;
        while (i + 1 < array->tasks->len && task_at(array, i + 1)->phase == TASK_DUE) i++;
        g_string_append_printf(indices, "%s%u", indices->len ? "," : "", first + 1);
        if (i > first) g_string_append_printf(indices, "-%u", i + 1);
    }
    return indices;
}

/* A node that fails every job at once is always free, and would get the second tries too. But it may be the only one.
 */
static guint64 submit(SlurmArray *array, const char *indices, GError **error) {
    const char *script[] = {array->script, array->folder, array->directory, NULL};
    g_autoptr(GString) avoided = g_string_new(NULL);
    for (guint i = 0; i < array->avoided->len; i++)
        g_string_append_printf(avoided, "%s%s", i ? "," : "", (const char *)array->avoided->pdata[i]);
    guint64 id = avoided->len ? slurm_submit(&array->client, indices, avoided->str, script, NULL) : 0;
    if (id) return id;
    array->may_have_jobs |= avoided->len > 0; /* a submission that seems to fail may only have lost its answer */
    id = slurm_submit(&array->client, indices, NULL, script, error);
    array->may_have_jobs |= !id;
    return id;
}

static bool submit_due(SlurmArray *array, GError **error) {
    g_autoptr(GString) indices = indices_due(array);
    if (!indices->len) return true;
    for (guint i = 0; !array->first_id && i < array->tasks->len; i++)
        if (!slurm_write_task(array->folder, i + 1, task_at(array, i)->argv, error)) return false;

    g_autoptr(GError) refusal = NULL;
    guint64 id = submit(array, indices->str, &refusal);
    if (!id && !signals_carry_on(error)) return false;
    if (!id && !array->first_id) return lab_fail(error, "%s", refusal->message);
    if (!id) lose_all(array, TASK_DUE, refusal->message);
    if (!array->first_id) array->first_id = id;
    for (guint i = 0; i < array->tasks->len; i++) {
        Task *task = task_at(array, i);
        if (task->phase != TASK_DUE) continue;
        task->phase = TASK_QUEUED;
        task->tries++;
        task->job = (Job){.array = id};
        task->awaited_at = 0;
    }
    return true;
}

static char *describe_failure(const SlurmArray *array, const Task *task) {
    const Job *job = &task->job;
    const char *node = job->node;
    if (g_str_equal(job->state, "TIMEOUT"))
        return g_strdup_printf("it ran out of time on %s; --sbatch=--time=MINUTES allows more", node);
    if (g_str_equal(job->state, "OUT_OF_MEMORY"))
        return g_strdup_printf("it ran out of memory on %s; --sbatch=--mem=0 allows all of a node's", node);
    if (job->phase == JOB_ENDED_BY_SLURM)
        return g_strdup_printf("Slurm ended it as %s %s%s", job->state, *node ? "on " : "before it began", node);
    g_autofree char *parent = g_path_get_dirname(array->folder);
    switch (job->status) {
    case UNSEEN_FOLDER:
        return g_strdup_printf("%s cannot see %s; name a folder that the nodes share with --slurm-folder", node,
                               parent);
    case UNSEEN_DIRECTORY:
        return g_strdup_printf("%s cannot see %s; work in a folder that the nodes share", node, array->directory);
    case UNSEEN_PROGRAM:
        return g_strdup_printf("%s cannot see %s; install it in a folder that the nodes share", node, task->argv[0]);
    case UNSAVED_END: return g_strdup_printf("%s cannot write in %s", node, parent);
    default:
        return job->status > 128
                   ? g_strdup_printf("it died on %s: %s", node, g_strsignal(job->status - 128))
                   : g_strdup_printf("its job failed on %s with status %d: %s", node, job->status, job->reason);
    }
}

/* Files are looked for only once the job is over, since a file system may remember that one was not there. */
static void follow(SlurmArray *array, Task *task, double now) {
    const Job *job = &task->job;
    if (job->state && (job->phase == JOB_WAITING || job->phase == JOB_RUNNING)) return;
    /* A task that saw its children killed before itself may have blamed them. But memory runs out for one alone. */
    bool was_cut_short = job->state && job->phase == JOB_ENDED_BY_SLURM && !g_str_equal(job->state, "OUT_OF_MEMORY");
    TaskEnd *end = was_cut_short ? NULL : slurm_read_end(array->folder, task->number, job->array);
    if (!task->awaited_at) task->awaited_at = now;
    if (end) {
        end_task(array, task, end);
    } else if (job->state && job->phase != JOB_COMPLETED) {
        bool blames_node = job->phase == JOB_FAILED || g_str_equal(job->state, "NODE_FAIL");
        if (blames_node && *job->node && !g_ptr_array_find(array->avoided, job->node, NULL))
            g_ptr_array_add(array->avoided, (char *)job->node);
        g_autofree char *cause = describe_failure(array, task);
        lose_try(array, task, cause);
    } else if (now - task->awaited_at > FILE_DELAY_SECONDS) {
        lose_try(array, task, "its job is over, but its files have not appeared");
    }
}

static const char *explain_wait(const Job *job) {
    static const char *const meanings[][2] = {{"Resources", "for a free node"},
                                              {"Priority", "behind other jobs"},
                                              {"None", "for the scheduler"},
                                              {"JobHeldUser", "to be released"},
                                              {"JobHeldAdmin", "for an administrator's release"},
                                              {"PartitionDown", "for a partition that is down"},
                                              {"PartitionTimeLimit", "with a time limit above the partition's"}};
    if (!g_str_equal(job->state, "PENDING")) return job->state;
    for (size_t i = 0; i < G_N_ELEMENTS(meanings); i++)
        if (g_str_equal(job->reason, meanings[i][0])) return meanings[i][1];
    return job->reason;
}

static void say_progress(SlurmArray *array) {
    guint ended = 0, running = 0, waiting = 0, awaited = 0;
    const Job *first_waiting = NULL;
    for (guint i = 0; i < array->tasks->len; i++) {
        const Task *task = task_at(array, i);
        ended += task->phase == TASK_ENDED;
        if (task->phase != TASK_QUEUED) continue;
        if (!task->job.state || task->job.phase == JOB_COMPLETED)
            awaited++;
        else if (task->job.phase == JOB_RUNNING)
            running++;
        else if (!waiting++)
            first_waiting = &task->job;
    }
    if (!running && !waiting && !awaited) return;
    GString *text = g_string_new(NULL);
    g_string_printf(text, "Slurm job %" G_GUINT64_FORMAT ": %u of %u ended", array->first_id, ended, array->tasks->len);
    if (running) g_string_append_printf(text, ", %u running", running);
    if (awaited) g_string_append_printf(text, ", %u whose files are on their way", awaited);
    if (first_waiting) {
        const char *why = explain_wait(first_waiting);
        g_string_append_printf(text, g_ascii_islower(*why) ? ", %u waiting %s" : ", %u waiting (%s)", waiting, why);
    }
    if (g_strcmp0(array->said, text->str)) progress_step(array->progress, "%s", text->str);
    g_free(array->said);
    array->said = g_string_free(text, FALSE);
}

/* A controller may be busy or restarting while its jobs run on. */
static void bear_outage(SlurmArray *array, const GError *trouble, double now) {
    g_autofree char *warning = g_strconcat("Slurm does not answer, and will be asked again: ", trouble->message, NULL);
    if (!array->is_out_of_touch) progress_warn(array->progress, warning);
    array->is_out_of_touch = true;
    if (now - array->heard_at < OUTAGE_SECONDS) return;
    for (guint i = 0; i < array->tasks->len; i++) {
        Task *task = task_at(array, i);
        TaskEnd *end = task->phase == TASK_QUEUED ? slurm_read_end(array->folder, task->number, task->job.array) : NULL;
        if (end) end_task(array, task, end);
    }
    lose_all(array, TASK_QUEUED, trouble->message);
}

/* The tasks that were cancelled before they began share one entry, with no index. */
static void match_jobs(SlurmArray *array, const GArray *jobs) {
    for (guint i = 0; i < array->tasks->len; i++) task_at(array, i)->job.state = NULL;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = &g_array_index(jobs, Job, i);
        if (job->index > array->tasks->len) continue;
        guint first = job->index ? (guint)job->index - 1 : 0, end = job->index ? first + 1 : array->tasks->len;
        for (guint j = first; j < end; j++) {
            Job *known = &task_at(array, j)->job;
            if (known->array == job->array && (job->index || !known->state)) *known = *job;
        }
    }
}

static bool look(SlurmArray *array, GError **error) {
    g_autoptr(GError) trouble = NULL;
    g_autoptr(GArray) jobs = slurm_list(&array->client, &trouble);
    if (!signals_carry_on(error)) return false;
    double now = g_timer_elapsed(array->age, NULL);
    if (!jobs) {
        bear_outage(array, trouble, now);
        return true;
    }
    array->heard_at = now;
    array->is_out_of_touch = false;
    match_jobs(array, jobs);
    for (guint i = 0; i < array->tasks->len; i++)
        if (task_at(array, i)->phase == TASK_QUEUED) follow(array, task_at(array, i), now);
    say_progress(array);
    return true;
}

/* Every question burdens a controller that all users share, so they grow rarer as the wait grows. */
static bool pause_gently(const SlurmArray *array, GError **error) {
    static const double shortest = 0.5, share_of_age = 0.25;
    double seconds = CLAMP(share_of_age * g_timer_elapsed(array->age, NULL), shortest, LONGEST_PAUSE_SECONDS);
    return signals_sleep_until(g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC), error);
}

/* The first look comes at once, to tell the user the job's id. */
TaskEnd *slurm_array_wait(SlurmArray *array, GError **error) {
    while (!array->ends.length) {
        bool is_first = !array->first_id;
        if (!submit_due(array, error)) return NULL;
        if (!array->ends.length && !((is_first || pause_gently(array, error)) && look(array, error))) return NULL;
    }
    return g_queue_pop_head(&array->ends);
}
