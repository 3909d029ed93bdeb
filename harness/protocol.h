/* What the lab and a benchmark program say to each other, over a socket.
 *
 * The lab starts `program --serve`. The program sends GREETING. Then either
 *     lab: LIST     program: FACT..., OBJECT..., NAME..., END
 * or  lab: START    program: READY, after set-up
 *     lab: REQUEST  program: BATCH            (any number of times)
 *     lab: PROBE                              (between those; a TRACE then comes before each BATCH)
 *     lab: END      program: OUTPUT..., then FINISHED
 * FINISHED may come in place of any reply, when the benchmark skips or fails.
 *
 * Every field has 64 bits, so 32- and 64-bit programs agree on the layout. */
#ifndef LANELAB_PROTOCOL_H
#define LANELAB_PROTOCOL_H

#include <stdint.h>

/* The header and GREETING never change. Any other change here raises the version. */
enum { PROTOCOL_VERSION = 2, PROTOCOL_SOCKET = 3 };

/* Version 2 only added PROBE and TRACE, so older programs can still be timed. */
enum { PROTOCOL_OLDEST_TIMED = 1, PROTOCOL_OLDEST_PROBED = 2 };

typedef enum {
    MESSAGE_GREETING = 0x656e616c, /* uint64_t version; a value that no stray write gives */
    MESSAGE_LIST = 1,
    MESSAGE_FACT,     /* text: key=value */
    MESSAGE_OBJECT,   /* text: the path of the program, or of a library that it has loaded */
    MESSAGE_NAME,     /* text */
    MESSAGE_START,    /* protocol_start, then the name */
    MESSAGE_READY,    /* nothing */
    MESSAGE_REQUEST,  /* protocol_request */
    MESSAGE_BATCH,    /* protocol_batch */
    MESSAGE_OUTPUT,   /* protocol_output, then the data */
    MESSAGE_FINISHED, /* protocol_finished, then the reason */
    MESSAGE_END,
    MESSAGE_PROBE, /* protocol_probe */
    MESSAGE_TRACE  /* records: a protocol_record, then its words */
} protocol_message;

typedef struct {
    uint64_t message;
    uint64_t size; /* of what follows */
} protocol_header;

typedef struct {
    uint64_t send_output;
    uint64_t measure_copy;
} protocol_start;

typedef struct {
    uint64_t warm_turns; /* run first, untimed */
    uint64_t turns;
    double least_ns; /* try again with more turns until the batch lasts this long */
} protocol_request;

/* Other threads are working when they took a quarter of the CPU time. */
typedef enum { THREADS_NONE, THREADS_PRESENT, THREADS_WORKING } protocol_threads;

typedef struct {
    uint64_t turns;
    double elapsed_ns; /* pauses included */
    double wall_ns;
    double cpu_ns;
    double caller_ns;  /* negative unless the benchmark supplies its own time */
    uint64_t blocked;  /* the thread waited for something */
    uint64_t threaded; /* a protocol_threads */
} protocol_batch;

typedef struct {
    uint64_t kind; /* a lane_output_kind_ */
    double tolerance;
} protocol_output;

typedef enum { ENDING_MEASURED, ENDING_SKIPPED, ENDING_FAILED } protocol_ending;

typedef struct {
    uint64_t ending;
    double items, bytes;    /* per turn; 0 when not given */
    double copy_per_second; /* bytes; 0 when not measured */
} protocol_finished;

typedef enum {
    PROBE_SPANS,      /* say when the clock ran, for a sampler outside */
    PROBE_WALL_TIMER, /* sample the loop's thread; this would cut a sleep short */
    PROBE_CPU_TIMER   /* sample whichever thread runs; no faster than the kernel's tick */
} protocol_probe_kind;

typedef struct {
    uint64_t kind;
    uint64_t period_ns;
    uint64_t stack_every; /* one sample in so many has its callers */
} protocol_probe;

typedef enum {
    RECORD_SPAN,   /* start and end, in ns on CLOCK_MONOTONIC */
    RECORD_SAMPLE, /* the periods that it stands for, the address, then any return addresses from the inside out */
    RECORD_CODE    /* start, end and file offset of loaded code, then the file's path, padded with nulls */
} protocol_record_kind;

typedef struct {
    uint64_t kind;
    uint64_t words; /* that follow */
} protocol_record;

#endif
