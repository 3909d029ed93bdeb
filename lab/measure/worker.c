#include "measure/worker.h"

#include "base/process.h"
#include "base/signals.h"

#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { LONGEST_TEXT = 1 << 20, LONGEST_TRACE = 1 << 26, MOST_OUTPUT_GIB = 4 };

struct Worker {
    const Plan *plan;
    size_t side;
    Process *process;
    int socket;
    bool greeted;
    gint64 deadline;
    uint64_t version;
    Output *output;
    GArray *trace;
    GString *body; /* of the last message */
};

static bool blame(const Worker *worker, GError **error) { return plan_blame(worker->plan, worker->side, error); }

static bool fail_after(const Worker *worker, WaitResult wait, GError **error) {
    if (!signals_carry_on(error)) return false;
    g_autofree char *what = NULL;
    if (wait == WAIT_TIMED_OUT)
        what = g_strdup_printf("timed out: no answer in %g s (--timeout sets the limit)", worker->plan->timeout);
    else if (process_succeeded(worker->process))
        what = g_strdup("exited before it was done");
    process_fail(worker->process, what, error);
    if (!worker->greeted)
        g_prefix_error(error, "the program did not start as one built on <lanelab/bench.h> does: it ");
    return false;
}

static bool receive_bytes(Worker *worker, void *data, size_t size, GError **error) {
    while (size) {
        ssize_t received = recv(worker->socket, data, size, MSG_DONTWAIT);
        if (received > 0) {
            data = (char *)data + received;
            size -= (size_t)received;
            continue;
        }
        bool open = received < 0 && errno == EAGAIN;
        WaitResult wait = process_wait(worker->process, open ? worker->socket : -1, worker->deadline);
        if (wait != WAIT_READABLE) return fail_after(worker, wait, error);
    }
    return true;
}

static bool fail_garbled(GError **error) {
    return lab_fail(error, "its answer makes no sense; does the benchmark write to descriptor %d?", PROTOCOL_SOCKET);
}

static bool receive_output(Worker *worker, uint64_t message_size, GError **error) {
    static const ValueKind kinds[] = {VALUES_BYTES, VALUES_F32, VALUES_F64};
    protocol_output description;
    if (!worker->output || message_size < sizeof description) return fail_garbled(error);
    if (!receive_bytes(worker, &description, sizeof description, error)) return false;
    if (description.kind >= G_N_ELEMENTS(kinds)) return fail_garbled(error);
    uint64_t size = message_size - sizeof description;
    if (size > ((uint64_t)MOST_OUTPUT_GIB << 30) - output_size(worker->output))
        return lab_fail(error, "its output is over the limit of %d GiB; give a checksum of it", MOST_OUTPUT_GIB);
    void *room = output_extend(worker->output, kinds[description.kind], description.tolerance, size);
    return receive_bytes(worker, room, size, error);
}

static bool receive_trace(Worker *worker, uint64_t size, GError **error) {
    GArray *trace = worker->trace;
    if (!trace || size > LONGEST_TRACE || size % sizeof(uint64_t)) return fail_garbled(error);
    g_array_set_size(trace, (guint)(size / sizeof(uint64_t)));
    return receive_bytes(worker, trace->data, size, error);
}

/* Takes in outputs and traces, and gives the next message of any other kind, with its body in the worker. */
static bool receive(Worker *worker, uint64_t *message, GError **error) {
    protocol_header header;
    for (;;) {
        if (!receive_bytes(worker, &header, sizeof header, error)) return false;
        if (header.message != MESSAGE_OUTPUT && header.message != MESSAGE_TRACE) break;
        if (!(header.message == MESSAGE_OUTPUT ? receive_output : receive_trace)(worker, header.size, error))
            return false;
    }
    if (header.size > LONGEST_TEXT) return fail_garbled(error);
    *message = header.message;
    return receive_bytes(worker, g_string_set_size(worker->body, header.size)->str, header.size, error);
}

static bool check_ending(const Worker *worker, GError **error) {
    protocol_finished finished;
    if (worker->body->len < sizeof finished) return fail_garbled(error);
    memcpy(&finished, worker->body->str, sizeof finished);
    if (finished.ending == ENDING_MEASURED) return true;
    g_set_error_literal(error, LAB_ERROR, finished.ending == ENDING_SKIPPED ? LAB_ERROR_SKIPPED : LAB_ERROR_TROUBLE,
                        worker->body->str + sizeof finished);
    return false;
}

/* The program is let end by itself, so that it cleans up, and so that a crash on its way out is seen. */
static bool await_exit(Worker *worker, GError **error) {
    WaitResult wait = process_wait(worker->process, -1, worker->deadline);
    return (wait == WAIT_EXITED && process_succeeded(worker->process)) || fail_after(worker, wait, error);
}

static bool expect(Worker *worker, protocol_message wanted, void *fixed, size_t size, GError **error) {
    uint64_t message = 0;
    if (!receive(worker, &message, error)) return false;
    if (message == MESSAGE_FINISHED && !(await_exit(worker, error) && check_ending(worker, error))) return false;
    if (message != wanted || worker->body->len < size) return fail_garbled(error);
    if (size) memcpy(fixed, worker->body->str, size);
    return true;
}

/* A failure to send shows as the program's end when we next listen. */
static void send_message(Worker *worker, protocol_message message, void *fixed, size_t size, const char *text) {
    protocol_header header = {message, size + strlen(text)};
    struct iovec parts[] = {{&header, sizeof header}, {fixed, size}, {(char *)text, strlen(text)}};
    sendmsg(worker->socket, &(struct msghdr){.msg_iov = parts, .msg_iovlen = G_N_ELEMENTS(parts)}, MSG_NOSIGNAL);
    worker->deadline = plan_deadline(worker->plan);
}

bool name_has_axis(const char *name, const char *setting) {
    g_autofree char *part = g_strdup_printf("/%.*s=", (int)strcspn(setting, "="), setting);
    return strstr(name, part) != NULL;
}

/* A program refuses an axis that it lacks, which may be meant for another. */
static char **program_arguments(const Plan *plan, size_t side) {
    const char *name = plan->home.name;
    g_autoptr(GStrvBuilder) arguments = g_strv_builder_new();
    g_strv_builder_add(arguments, plan->home.executables[side]);
    g_strv_builder_addv(arguments, (const char **)plan->sides[side]->program.argv + 1);
    g_strv_builder_add_many(arguments, "--serve", plan->cold ? "--cold" : NULL, NULL);
    for (char **glob = plan->filters; !name && glob && *glob; glob++)
        g_strv_builder_add_many(arguments, "--filter", *glob, NULL);
    for (char **axis = plan->axes; axis && *axis; axis++)
        if (!name || name_has_axis(name, *axis)) g_strv_builder_add_many(arguments, "--axis", *axis, NULL);
    return g_strv_builder_end(arguments);
}

static bool launch(Worker *worker, GError **error) {
    const Side *side = worker->plan->sides[worker->side];
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) return lab_fail_errno(error, "socketpair");
    g_auto(GStrv) argv = program_arguments(worker->plan, worker->side);
    Command command = {.argv = (const char *const *)argv,
                       .directory = side->directory,
                       .environment = side->environment,
                       .stdout_use = STDOUT_DISCARDED,
                       .passed_fd = ends[1],
                       .passed_as = PROTOCOL_SOCKET};
    worker->socket = ends[0];
    worker->process = process_start(&command, error);
    close(ends[1]);
    worker->deadline = plan_deadline(worker->plan);

    uint64_t version = 0;
    if (!worker->process || !expect(worker, MESSAGE_GREETING, &version, sizeof version, error)) return false;
    worker->greeted = true;
    worker->version = version;
    if (version >= PROTOCOL_OLDEST_TIMED && version <= PROTOCOL_VERSION) return true;
    return lab_fail(error,
                    "its harness speaks protocol %" G_GUINT64_FORMAT " and this lanelab speaks %d; "
                    "build it with this lanelab's harness, for example through --bench",
                    version, PROTOCOL_VERSION);
}

Worker *worker_start(const Plan *plan, size_t side, GError **error) {
    g_autoptr(Worker) worker = g_new(Worker, 1);
    *worker = (Worker){.plan = plan, .side = side, .socket = -1, .body = g_string_new(NULL)};
    if (launch(worker, error)) return g_steal_pointer(&worker);
    blame(worker, error);
    return NULL;
}

void worker_free(Worker *worker) {
    g_clear_pointer(&worker->process, process_free);
    if (worker->socket >= 0) close(worker->socket);
    g_string_free(worker->body, TRUE);
    g_free(worker);
}

static void take_fact(Context *context, const char *line) {
    g_auto(GStrv) parts = g_strsplit(line, "=", 2);
    for (Fact fact = 0; fact < FACT_COUNT; fact++)
        if (!context->facts[fact] && g_strcmp0(parts[0], fact_name(fact)) == 0) context_set(context, fact, parts[1]);
}

bool worker_list(Worker *worker, GPtrArray *names, GPtrArray *objects, Context *context, GError **error) {
    send_message(worker, MESSAGE_LIST, NULL, 0, "");
    for (uint64_t message = 0; receive(worker, &message, error);) {
        if (message == MESSAGE_FACT) take_fact(context, worker->body->str);
        if (message == MESSAGE_OBJECT) g_ptr_array_add(objects, g_strdup(worker->body->str));
        if (message == MESSAGE_NAME) g_ptr_array_add(names, g_strdup(worker->body->str));
        if (message == MESSAGE_END) return await_exit(worker, error) || blame(worker, error);
    }
    return blame(worker, error);
}

bool worker_set_up(Worker *worker, const char *name, protocol_start start, Output *output, GError **error) {
    worker->output = output;
    send_message(worker, MESSAGE_START, &start, sizeof start, name);
    return expect(worker, MESSAGE_READY, NULL, 0, error) || blame(worker, error);
}

bool worker_run(Worker *worker, protocol_request request, protocol_batch *batch, GError **error) {
    send_message(worker, MESSAGE_REQUEST, &request, sizeof request, "");
    return expect(worker, MESSAGE_BATCH, batch, sizeof *batch, error) || blame(worker, error);
}

bool worker_probe(Worker *worker, protocol_probe probe, GArray *trace, GError **error) {
    if (worker->version < PROTOCOL_OLDEST_PROBED) {
        lab_fail(error,
                 "its harness is too old to be profiled; build it with this lanelab's, for example through --bench");
        return blame(worker, error);
    }
    worker->trace = trace;
    send_message(worker, MESSAGE_PROBE, &probe, sizeof probe, "");
    return true;
}

bool worker_finish(Worker *worker, protocol_finished *finished, GError **error) {
    send_message(worker, MESSAGE_END, NULL, 0, "");
    return expect(worker, MESSAGE_FINISHED, finished, sizeof *finished, error) || blame(worker, error);
}

void worker_suspend(Worker *worker, bool suspended) { process_signal(worker->process, suspended ? SIGSTOP : SIGCONT); }
