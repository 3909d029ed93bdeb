/* Runs a stranger's code under bubblewrap: no network, none of our environment, and of our files only the system's and
 * lanelab's own, read-only. It writes only to memory that ends with it, so all that comes out is two streams of bytes.
 */
#ifndef LAB_BOT_SANDBOX_H
#define LAB_BOT_SANDBOX_H

#include "base/error.h"

/* Where `Sandbox.project` appears. */
#define SANDBOX_PROJECT "/sandbox/project"

enum { SANDBOX_MOST_OUTPUT = 8 << 20 };

typedef struct {
    double seconds;
    guint64 memory, disk; /* in bytes */
    guint64 processes;    /* threads count too */
} Limits;

typedef struct {
    const char *project;    /* a folder to show read-only */
    const char *directory;  /* to start in, as it is called inside */
    char *const *shared;    /* more folders to show read-only; their bin is on the PATH */
    char *const *variables; /* "KEY=VALUE" */
    Limits limits;
} Sandbox;

typedef struct {
    GString *output; /* stdout */
    char *log;       /* the end of stderr */
    char *overrun;   /* which limit stopped it, in words, or NULL */
} SandboxRun;

/* Runs lanelab with these arguments, whatever becomes of it. Fails, having run nothing, if no sandbox can be made. */
SandboxRun *sandbox_run_lanelab(const Sandbox *sandbox, const char *const *arguments, GError **error);
void sandbox_run_free(SandboxRun *run);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(SandboxRun, sandbox_run_free)

#endif
