#include "measure/slurm_files.h"

#include "base/files.h"
#include "base/text.h"

/* The trap lets a task that is told to stop clean up, since Slurm kills all else once the script has ended.
 * The last file gives the sizes of the others, which a shared file system may show later than it. */
#define SCRIPT                                                                                                         \
    "#!/bin/sh\n"                                                                                                      \
    "task=$1/$SLURM_ARRAY_TASK_ID\n"                                                                                   \
    "try=$task.$SLURM_ARRAY_JOB_ID\n"                                                                                  \
    "[ -r \"$task.sh\" ] || exit %d\n"                                                                                 \
    "cd \"$2\" || exit %d\n"                                                                                           \
    ". \"$task.sh\"\n"                                                                                                 \
    "[ -x \"$(command -v \"$1\")\" ] || exit %d\n"                                                                     \
    "trap : TERM\n"                                                                                                    \
    "\"$@\" >\"$try.out\" 2>\"$try.log\"\n"                                                                            \
    "status=$?\n"                                                                                                      \
    "[ $status -le 128 ] || exit $status\n"                                                                            \
    "out=$(wc -c <\"$try.out\") && log=$(wc -c <\"$try.log\") &&\n"                                                    \
    "    echo \"$status $out $log $SLURMD_NODENAME\" >\"$try.end\" || exit %d\n"

char *slurm_write_script(const char *folder, GError **error) {
    g_autofree char *path = g_build_filename(folder, "job.sh", NULL);
    g_autofree char *text = g_strdup_printf(SCRIPT, UNSEEN_FOLDER, UNSEEN_DIRECTORY, UNSEEN_PROGRAM, UNSAVED_END);
    return files_save(path, text, error) ? g_steal_pointer(&path) : NULL;
}

bool slurm_write_task(const char *folder, guint number, char *const *argv, GError **error) {
    g_autofree char *path = g_strdup_printf("%s/%u.sh", folder, number);
    g_autoptr(GString) text = g_string_new("set --");
    for (; *argv; argv++) {
        g_autofree char *word = g_shell_quote(*argv);
        g_string_append_printf(text, " %s", word);
    }
    return files_save(path, g_string_append_c(text, '\n')->str, error);
}

static GString *read_file(const char *stem, const char *suffix) {
    g_autofree char *path = g_strconcat(stem, suffix, NULL), *text = NULL;
    gsize size;
    return g_file_get_contents(path, &text, &size, NULL) ? g_string_new_len(text, (gssize)size) : NULL;
}

static bool has_size(const GString *text, const char *size) {
    return text && text->len >= g_ascii_strtoull(size, NULL, 10);
}

TaskEnd *slurm_read_end(const char *folder, guint number, guint64 array) {
    enum { STATUS, OUTPUT_SIZE, LOG_SIZE, NODE, FIELDS };
    g_autofree char *stem = g_strdup_printf("%s/%u.%" G_GUINT64_FORMAT, folder, number, array);
    g_autoptr(GString) line = read_file(stem, ".end");
    if (!line || !g_str_has_suffix(line->str, "\n")) return NULL;
    g_auto(GStrv) fields = g_strsplit(line->str, " ", FIELDS);
    if (g_strv_length(fields) < FIELDS) return NULL;

    g_autoptr(TaskEnd) end = g_new(TaskEnd, 1);
    *end = (TaskEnd){.number = number,
                     .status = (int)g_ascii_strtoll(fields[STATUS], NULL, 10),
                     .node = g_strdup(g_strchomp(fields[NODE])),
                     .output = read_file(stem, ".out"),
                     .log = read_file(stem, ".log")};
    bool whole = has_size(end->output, fields[OUTPUT_SIZE]) && has_size(end->log, fields[LOG_SIZE]);
    return whole ? g_steal_pointer(&end) : NULL;
}

void task_end_free(TaskEnd *end) {
    g_free(end->loss);
    g_free(end->node);
    if (end->output) g_string_free(end->output, TRUE);
    if (end->log) g_string_free(end->log, TRUE);
    g_free(end);
}

bool task_end_fail(const TaskEnd *end, GError **error) {
    static const char prefix[] = "\nlanelab: ";
    g_autofree char *log = g_strchomp(g_strconcat("\n", end->log->str, NULL));
    const char *last = g_strrstr(log, prefix);
    if (last && end->status == 2) return lab_fail(error, "on %s: %s", end->node, last + sizeof prefix - 1);
    g_autofree char *excerpt = text_log_excerpt(end->log->str, end->log->len);
    return lab_fail(error, "on %s: lanelab exited with status %d\n%s", end->node, end->status, excerpt);
}
