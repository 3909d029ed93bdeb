#include "base/warden.h"

#include "base/residents.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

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
