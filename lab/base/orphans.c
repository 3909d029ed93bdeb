#include "base/orphans.h"

#include "base/residents.h"
#include "base/warden.h"
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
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

static bool read_resident(const char *pid, Resident *resident) {
    enum { STATE, PARENT, SESSION = 3, FIRST_TIME = 11, LAST_TIME = 14 }; /* the fields after the name */
    g_autofree char *path = g_build_filename("/proc", pid, "stat", NULL), *status = NULL;
    if (!g_ascii_isdigit(*pid) || !g_file_get_contents(path, &status, NULL, NULL) || !strstr(status, ") "))
        return false;
    g_auto(GStrv) fields = g_strsplit(g_strrstr(status, ") ") + strlen(") "), " ", LAST_TIME + 2);
    if (g_strv_length(fields) <= LAST_TIME) return false;
    *resident = (Resident){.pid = (GPid)strtol(pid, NULL, 10),
                           .parent = (GPid)strtol(fields[PARENT], NULL, 10),
                           .session = (GPid)strtol(fields[SESSION], NULL, 10),
                           .state = *fields[STATE]};
    for (int i = FIRST_TIME; i <= LAST_TIME; i++)
        resident->cpu_seconds += g_ascii_strtod(fields[i], NULL) / (double)sysconf(_SC_CLK_TCK);
    return true;
}

GArray *residents_list(void) {
    GArray *residents = g_array_new(FALSE, FALSE, sizeof(Resident));
    g_autoptr(GDir) listing = g_dir_open("/proc", 0, NULL);
    Resident resident;
    for (const char *pid; listing && (pid = g_dir_read_name(listing));)
        if (read_resident(pid, &resident)) g_array_append_val(residents, resident);
    return residents;
}

bool resident_has_variable(const Resident *resident, const char *assignment) {
    g_autofree char *path = g_strdup_printf("/proc/%d/environ", resident->pid), *variables = NULL;
    gsize size = 0;
    g_file_get_contents(path, &variables, &size, NULL);
    for (gsize at = 0; at < size; at += strlen(variables + at) + 1)
        if (g_str_equal(variables + at, assignment)) return true;
    return false;
}

enum {
    SLOTS = 2048 /* more than the children that we ever have at once */,
    RESERVED = -1,
    ORDER_STOP = 's',
    ORDER_CONTINUE = 'c'
};

static WardenSlot unwatched[SLOTS], *slots = unwatched;
static GPid warden;
static int line = -1; /* our end of the socket, which our death closes */

WardenSlot *warden_reserve(void) {
    for (size_t i = 0;; i = (i + 1) % SLOTS)
        if (atomic_compare_exchange_strong(&slots[i], &(GPid){0}, RESERVED)) return &slots[i];
}

bool warden_watches(GPid session) {
    for (size_t i = 0; session > 0 && i < SLOTS; i++)
        if (slots[i] == session) return true;
    return false;
}

/* Signals those that are not yet in `signalled`, and says whether there were any. `mark` may be NULL. */
static bool signal_more(int number, const char *mark, GHashTable *signalled) {
    g_autoptr(GArray) residents = residents_list();
    bool any = false;
    for (guint i = 0; i < residents->len; i++) {
        const Resident *resident = &g_array_index(residents, Resident, i);
        if (number == SIGSTOP && resident->state == 'T') continue; /* and it is not ours to continue */
        bool ours = warden_watches(resident->session) || (mark && resident_has_variable(resident, mark));
        if (!ours || !g_hash_table_add(signalled, GINT_TO_POINTER(resident->pid))) continue;
        kill(resident->pid, number);
        any = true;
    }
    return any;
}

static gboolean continue_one(gpointer pid, gpointer value G_GNUC_UNUSED, gpointer data G_GNUC_UNUSED) {
    kill(GPOINTER_TO_INT(pid), SIGCONT);
    return TRUE;
}

/* A process shows no variables while it passes from one program to the next, so one look is not enough. */
static void kill_all(const char *mark) {
    enum { EMPTY_LOOKS = 3, PAUSE_MICROSECONDS = 20000 };
    g_autoptr(GHashTable) killed = g_hash_table_new(NULL, NULL);
    for (int empty = 0; empty < EMPTY_LOOKS; g_usleep(PAUSE_MICROSECONDS))
        empty = signal_more(SIGKILL, mark, killed) ? 0 : empty + 1;
}

/* With a session and a name of its own, it is spared when our job, or every lanelab, is killed. */
G_GNUC_NORETURN static void keep_watch(int socket, const char *mark) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    prctl(PR_SET_NAME, "lab-warden");
    /* A token that lanelab hides from its children must not show here. */
    for (char **variable = environ; *variable; variable++) memset(*variable, 0, strlen(*variable));
    prctl(PR_SET_DUMPABLE, 0);
    dup2(socket, STDIN_FILENO);
    closefrom(STDIN_FILENO + 1); /* or whoever reads our output would wait for its end too */

    GHashTable *stopped = g_hash_table_new(NULL, NULL);
    for (char order; recv(STDIN_FILENO, &order, 1, 0) == 1; send(STDIN_FILENO, &order, 1, MSG_NOSIGNAL)) {
        if (order == ORDER_CONTINUE) g_hash_table_foreach_remove(stopped, continue_one, NULL);
        while (order == ORDER_STOP && signal_more(SIGSTOP, NULL, stopped)) continue;
    }
    kill_all(mark);
    _exit(0);
}

void warden_end(void) {
    if (warden > 0 && waitpid(warden, NULL, WNOHANG) == 0 && kill(warden, SIGKILL) == 0) waitpid(warden, NULL, 0);
    warden = 0;
}

void warden_start(void) {
    int ends[2];
    void *shared = mmap(NULL, sizeof unwatched, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return;
    g_autofree char *id = g_uuid_string_random(), *mark = g_strconcat(WARDEN_VARIABLE "=", id, NULL);
    g_setenv(WARDEN_VARIABLE, id, TRUE);
    slots = shared;
    warden = fork();
    if (warden == 0) keep_watch(ends[1], mark);
    close(ends[1]);
    line = ends[0];
    atexit(warden_end); /* GLib exits by itself after --help */
}

static void tell(char order) {
    if (send(line, &order, 1, MSG_NOSIGNAL) == 1) recv(line, &order, 1, 0);
}

void warden_stop_sessions(void) { tell(ORDER_STOP); }
void warden_continue_sessions(void) { tell(ORDER_CONTINUE); }
