#include "base/orphans.h"

#include <glib.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct Orphanage {
    GHashTable *inherited; /* children of the shell that became us by exec; not ours to end */
};

static bool is_our_child(const char *pid) {
    g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL);
    g_autofree char *status = NULL;
    if (!g_ascii_isdigit(*pid) || !g_file_get_contents(path, &status, NULL, NULL)) return false;
    const char *after_name = strrchr(status, ')');
    return after_name && strtol(after_name + strlen(") S"), NULL, 10) == getpid();
}

static GHashTable *children(void) {
    GHashTable *found = g_hash_table_new(NULL, NULL);
    siginfo_t any;
    if (waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) return found;
    g_autoptr(GDir) processes = g_dir_open("/proc", 0, NULL);
    for (const char *pid; processes && (pid = g_dir_read_name(processes));)
        if (is_our_child(pid)) g_hash_table_add(found, GINT_TO_POINTER(strtol(pid, NULL, 10)));
    return found;
}

Orphanage *orphans_adopt(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Orphanage *orphanage = g_new(Orphanage, 1);
    orphanage->inherited = children();
    return orphanage;
}

/* All that we start is in another session, so an orphan in ours descends from an inherited child. */
static gboolean end_if_ours(gpointer key, gpointer value, gpointer inherited) {
    (void)value;
    pid_t pid = GPOINTER_TO_INT(key);
    if (g_hash_table_contains(inherited, key) || getsid(pid) == getsid(0)) return FALSE;
    return kill(pid, SIGKILL) == 0 && waitpid(pid, NULL, 0) == pid;
}

void orphans_end(Orphanage *orphanage) {
    /* An orphan's end may orphan others. */
    for (guint ended = 1; ended;) {
        g_autoptr(GHashTable) now = children();
        ended = g_hash_table_foreach_remove(now, end_if_ours, orphanage->inherited);
    }
    g_hash_table_unref(orphanage->inherited);
    g_free(orphanage);
}
