#include "base/parallel.h"

#include <stdatomic.h>

typedef struct {
    guint count;
    ParallelJob *job;
    void *data;
    atomic_uint next;
    _Atomic(GError *) error;
} Loop;

static void run_job(Loop *loop, guint index) {
    GError *error = NULL, *none = NULL;
    if (!loop->job(index, loop->data, &error) && !atomic_compare_exchange_strong(&loop->error, &none, error))
        g_error_free(error);
}

static gpointer take_jobs(gpointer data) {
    Loop *loop = data;
    for (guint index; !loop->error && (index = loop->next++) < loop->count;) run_job(loop, index);
    return NULL;
}

bool parallel_for(guint count, guint threads, ParallelJob *job, void *data, GError **error) {
    Loop loop = {count, job, data, 1, NULL};
    g_autoptr(GPtrArray) helpers = g_ptr_array_new();
    for (guint i = 1; i < MIN(threads, count); i++) g_ptr_array_add(helpers, g_thread_new(NULL, take_jobs, &loop));
    if (count) run_job(&loop, 0);
    take_jobs(&loop);
    for (guint i = 0; i < helpers->len; i++) g_thread_join(helpers->pdata[i]);
    if (loop.error) g_propagate_error(error, loop.error);
    return !loop.error;
}
