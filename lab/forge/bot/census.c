#include "forge/bot/census.h"

#include "base/files.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

bool census_is_possible(void) { return g_file_test("/proc/thread-self/children", G_FILE_TEST_EXISTS); }

/* NULL once the thread has ended. */
static char *thread_file(const char *threads, const char *thread, const char *name) {
    g_autofree char *path = g_build_filename(threads, thread, name, NULL);
    char *text = NULL;
    g_file_get_contents(path, &text, NULL, NULL);
    return text;
}

/* Adds the children of `pid` to `waiting`. Any living thread tells the memory; the first may have ended. */
static Census visit(long pid, GArray *waiting) {
    g_autofree char *folder = g_strdup_printf("/proc/%ld/task", pid);
    g_autoptr(GPtrArray) threads = files_list(folder, NULL);
    Census own = {0};
    for (; threads && own.threads < threads->len; own.threads++) {
        const char *thread = threads->pdata[own.threads];
        g_autofree char *children = thread_file(folder, thread, "children");
        g_autofree char *sizes = own.resident_bytes ? NULL : thread_file(folder, thread, "statm");
        const char *resident = sizes ? strchr(sizes, ' ') : NULL;
        if (resident) own.resident_bytes = strtoull(resident, NULL, 10) * (guint64)getpagesize();
        char *rest = children;
        for (long child; rest && (child = strtol(rest, &rest, 10)) > 0;) g_array_append_val(waiting, child);
    }
    return own;
}

Census census_of_descendants(guint64 most_threads) {
    g_autoptr(GArray) waiting = g_array_new(FALSE, FALSE, sizeof(long));
    Census all = {0};
    visit(getpid(), waiting);
    for (guint i = 0; i < waiting->len && all.threads <= most_threads; i++) {
        Census own = visit(g_array_index(waiting, long, i), waiting);
        all.threads += own.threads;
        all.resident_bytes += own.resident_bytes;
    }
    return all;
}
