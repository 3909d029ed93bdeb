#include "serve.h"

#include "facts.h"
#include "loop.h"
#include "probe.h"
#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

static void send_bytes(const void *data, size_t size) {
    while (size) {
        ssize_t sent = send(PROTOCOL_SOCKET, data, size, MSG_NOSIGNAL);
        if (sent < 0 && errno == EINTR) continue;
        if (sent < 0) harness_die("cannot write to lanelab: %s", strerror(errno));
        data = (const char *)data + sent;
        size -= (size_t)sent;
    }
}

static void receive_bytes(void *data, size_t size) {
    while (size) {
        ssize_t received = recv(PROTOCOL_SOCKET, data, size, 0);
        if (received < 0 && errno == EINTR) continue;
        if (received <= 0) harness_die("lanelab has gone");
        data = (char *)data + received;
        size -= (size_t)received;
    }
}

/* The header and the fixed part go in one write, so that a batch wakes the lab once. */
static void send_message(protocol_message message, const void *fixed, size_t fixed_size, const void *rest,
                         size_t rest_size) {
    struct {
        protocol_header header;
        protocol_batch largest_fixed_part;
    } start = {.header = {message, fixed_size + rest_size}};
    if (fixed_size) memcpy(&start.largest_fixed_part, fixed, fixed_size);
    send_bytes(&start, sizeof start.header + fixed_size);
    send_bytes(rest, rest_size);
}

static void send_text(protocol_message message, const char *text) {
    send_message(message, NULL, 0, text, strlen(text));
}

static void send_output(protocol_output description, const void *data, size_t size) {
    send_message(MESSAGE_OUTPUT, &description, sizeof description, data, size);
}

static int send_object(struct dl_phdr_info *object, size_t size, void *unused) {
    (void)size, (void)unused;
    char *path = realpath(*object->dlpi_name ? object->dlpi_name : "/proc/self/exe", NULL);
    if (path) send_text(MESSAGE_OBJECT, path);
    free(path);
    return 0;
}

static void send_list(const harness_options *options) {
    for (const harness_fact *fact = harness_facts(); fact->key; fact++) {
        if (!fact->value) continue;
        char *line = harness_format("%s=%s", fact->key, fact->value);
        send_text(MESSAGE_FACT, line);
        free(line);
    }
    dl_iterate_phdr(send_object, NULL);
    harness_cases cases = harness_cases_matching(options->filters, options->filter_count);
    for (size_t i = 0; i < cases.count; i++) send_text(MESSAGE_NAME, cases.items[i].name);
    harness_cases_free(cases);
    send_text(MESSAGE_END, "");
}

static bool next_from_lab(harness_driver *driver, const protocol_batch *done, protocol_request *request) {
    if (driver->enter_probe) {
        harness_trace trace = harness_probe_collect();
        send_message(MESSAGE_TRACE, NULL, 0, trace.words, trace.count * sizeof *trace.words);
    }
    send_message(done ? MESSAGE_BATCH : MESSAGE_READY, done, done ? sizeof *done : 0, NULL, 0);
    protocol_header header;
    receive_bytes(&header, sizeof header);
    while (header.message == MESSAGE_PROBE) {
        protocol_probe probe;
        receive_bytes(&probe, sizeof probe);
        harness_probe_choose(probe);
        driver->enter_probe = harness_probe_enter;
        driver->leave_probe = harness_probe_leave;
        receive_bytes(&header, sizeof header);
    }
    if (header.message != MESSAGE_REQUEST) return false;
    receive_bytes(request, sizeof *request);
    if (driver->enter_probe) harness_probe_arm();
    return true;
}

static void run_for_lab(const harness_options *options, size_t message_size) {
    protocol_start start;
    receive_bytes(&start, sizeof start);
    char *name = harness_allocate(message_size - sizeof start + 1);
    receive_bytes(name, message_size - sizeof start);
    harness_cases cases = harness_cases_named(name);
    if (cases.count == 0) harness_die("no benchmark is named %s; names must be the same in every run", name);

    harness_driver driver = {.next = next_from_lab,
                             .output = start.send_output ? send_output : NULL,
                             .cold = options->cold,
                             .measure_copy = start.measure_copy};
    harness_outcome outcome = harness_run_case(cases.items, &driver);
    send_message(MESSAGE_FINISHED, &outcome.finished, sizeof outcome.finished, outcome.reason, strlen(outcome.reason));
    harness_cases_free(cases);
    free(name);
}

void harness_greet(void) {
    if (fcntl(PROTOCOL_SOCKET, F_SETFD, FD_CLOEXEC) != 0) harness_die("--serve is for lanelab's use");
    uint64_t version = PROTOCOL_VERSION;
    send_message(MESSAGE_GREETING, &version, sizeof version, NULL, 0);
}

void harness_serve(const harness_options *options) {
    protocol_header header;
    receive_bytes(&header, sizeof header);
    if (header.message == MESSAGE_LIST)
        send_list(options);
    else
        run_for_lab(options, (size_t)header.size);
}
