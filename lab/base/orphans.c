#include "base/orphans.h"

#include "base/residents.h"
#include "base/warden.h"

#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

struct Orphanage {
    GHashTable *inherited; /* children of the shell that became us by exec; not ours to end */
};

static GHashTable *children(void) {
    GHashTable *found = g_hash_table_new(NULL, NULL);
    siginfo_t any;
    if (waitid(P_ALL, 0, &any, WEXITED | WNOHANG | WNOWAIT) != 0) return found;
    g_autoptr(GArray) residents = residents_list();
    for (guint i = 0; i < residents->len; i++) {
        const Resident *resident = &g_array_index(residents, Resident, i);
        if (resident->parent == getpid()) g_hash_table_add(found, GINT_TO_POINTER(resident->pid));
    }
    return found;
}

Orphanage *orphans_adopt(void) {
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    Orphanage *orphanage = g_new(Orphanage, 1);
    orphanage->inherited = children();
    warden_start();
    return orphanage;
}

static bool end_child(GPid pid) { return kill(pid, SIGKILL) == 0 && waitpid(pid, NULL, 0) == pid; }

/* An orphan comes to the thread that started its ancestor. */
void orphans_end_session(GPid session) {
    for (bool any = true; any;) {
        g_autofree char *list = NULL;
        g_file_get_contents("/proc/thread-self/children", &list, NULL, NULL);
        any = false;
        char *rest = list;
        for (GPid pid; rest && (pid = (GPid)strtol(rest, &rest, 10)) > 0;) {
            if (getsid(pid) == session)
                any |= end_child(pid);
            else if (!warden_watches(pid))
                waitpid(pid, NULL, WNOHANG);
        }
    }
}

/* All that we start is in another session, so an orphan in ours descends from an inherited child. */
static gboolean end_if_ours(gpointer key, gpointer value, gpointer inherited) {
    (void)value;
    pid_t pid = GPOINTER_TO_INT(key);
    if (g_hash_table_contains(inherited, key) || getsid(pid) == getsid(0)) return FALSE;
    return end_child(pid);
}

void orphans_end(Orphanage *orphanage) {
    warden_end();
    /* An orphan's end may orphan others. */
    for (guint ended = 1; ended;) {
        g_autoptr(GHashTable) now = children();
        ended = g_hash_table_foreach_remove(now, end_if_ours, orphanage->inherited);
    }
    g_hash_table_unref(orphanage->inherited);
    g_free(orphanage);
}
