#include "scan/route.h"

#include "scan/kernels.h"

#include <string.h>

/* Kernels and deliveries alternate in pieces, short enough that reading and writing overlap. */
enum { PIECE_BYTES = 2048, MOST_PIECE_OUTPUT = 8192, PREFETCH_BYTES = 8192 };

static size_t output_width(const job *work, int output) {
    contents holds = work->shape.holds[output];
    return holds == HOLDS_POSITIONS || holds == HOLDS_LENGTHS ? sizeof(u64) : work->shape.width;
}

static u8 *output_place(const job *work, int output, size_t begin, summary prefix) {
    contents holds = work->shape.holds[output];
    size_t index = holds == HOLDS_SCAN ? begin : holds == HOLDS_REJECTED ? begin - prefix.total : prefix.total;
    return work->out[output] + index * output_width(work, output);
}

route lane_route_plan(const job *work, tile_kernel *kernel, delivery_kernel *finish) {
    const lane_isa isa = chosen_isa();
    route way = {.work = work,
                 .kernel = kernel,
                 .copy = KERNEL_FOR(isa, lane_deliver_unchanged_u8),
                 .outputs = work->shape.holds[1] == HOLDS_NOTHING ? 1 : 2};
    way.finish = finish ? finish : way.copy;
    if (work->shape.holds[0] == HOLDS_SCAN) way.nothing = (summary){work->identity, work->identity};

    /* In place, the read has fetched the line already, and streaming would only evict it. */
    for (int i = 0; i < way.outputs; i++) way.in_place |= work->out[i] == work->x || work->out[i] == work->flags;
    size_t traffic = (work->x ? work->shape.width : 0) + work->shape.reads_flags + output_width(work, 0);
    way.streams = (isa == LANE_ISA_AVX2 || isa == LANE_ISA_AVX512) && !way.in_place &&
                  work->n * traffic >= atomic_load_explicit(&lane_streaming_bytes, memory_order_relaxed);
    return way;
}

static size_t items_that_fit(const route *way, size_t buffer_bytes) {
    const size_t first = output_width(way->work, 0), last = output_width(way->work, way->outputs - 1);
    return buffer_bytes / (first > last ? first : last);
}

static size_t piece_items(const route *way) {
    const size_t wanted = PIECE_BYTES / way->work->shape.width, most = items_that_fit(way, MOST_PIECE_OUTPUT);
    return wanted < most ? wanted : most;
}

/* The first piece is shorter by this many items, so that the others start on a line of the input. Every tile starts
 * at the same place in one. */
static size_t skew(const job *work) {
    return sums_floats(work->shape) ? 0 : (uintptr_t)(work->x ? work->x : work->flags) % CACHE_LINE / work->shape.width;
}

/* On Zen 5 the hardware's prefetcher loses its way between pieces, which can cost two thirds of the speed. Items that
 * have flags are left to the kernel, which may need few of them. */
static void run_piece(const route *way, cursor *at, size_t begin, size_t end) {
    const job *work = way->work;
    const u8 *source = work->shape.reads_flags ? work->flags : work->x;
    const size_t width = work->shape.reads_flags ? 1 : work->shape.width;
    prefetch_lines(source + begin * width, (end - begin) * width, PREFETCH_BYTES);
    way->kernel(work, at, begin, end);
}

/* Sends on the buffer's whole lines, or all of it, and returns the end of what is left, now at its front. */
static u8 *flush(const route *way, u8 **to, u8 *buffer, const u8 *filled, bool all) {
    const size_t size = (size_t)(filled - buffer), part_line = all ? 0 : ((uintptr_t)*to + size) % CACHE_LINE;
    if (size <= part_line) return buffer + size;
    way->copy(way->work, &(delivery){.to = *to, .from = buffer, .size = size - part_line, .streams = true});
    *to += size - part_line;
    if (part_line) memmove(buffer, filled - part_line, CACHE_LINE);
    return buffer + part_line;
}

static summary stream_straight(const route *way, span items, cursor *place) {
    _Alignas(PAGE) u8 buffers[MOST_OUTPUTS][MOST_PIECE_OUTPUT + 2 * CACHE_LINE];
    const size_t piece = piece_items(way);
    cursor at = {{buffers[0], buffers[1]}, place->so_far};
    for (size_t begin = items.begin, end = begin + piece - skew(way->work); begin < items.end;
         begin = end, end += piece) {
        if (end > items.end) end = items.end;
        run_piece(way, &at, begin, end);
        for (int i = 0; i < way->outputs; i++)
            at.out[i] = flush(way, &place->out[i], buffers[i], at.out[i], end == items.end);
    }
    return at.so_far;
}

summary lane_route_straight(const route *way, span items, summary prefix) {
    cursor place = {.so_far = prefix};
    for (int i = 0; i < way->outputs; i++) place.out[i] = output_place(way->work, i, items.begin, prefix);
    if (way->streams) return stream_straight(way, items, &place);
    way->kernel(way->work, &place, items.begin, items.end);
    return place.so_far;
}

/* Skewed like the input, so that a scan's stores are aligned too. */
stage lane_stage_in(const route *way, u8 *memory) {
    u8 *first = memory + skew(way->work) * output_width(way->work, 0) % CACHE_LINE;
    return (stage){.buffers = {first, memory + MOST_TILE_BYTES + PAGE}};
}

size_t lane_stage_capacity(const route *way) { return items_that_fit(way, MOST_TILE_BYTES); }

/* Delivers what lies below `needed`, and on to the end of a line of the destination if that splits no sum. */
static void make_room(const route *way, delivery *due, const u8 *needed) {
    if (due->size == 0 || needed <= due->from) return;
    size_t size = (size_t)(needed - due->from);
    if (way->finish == way->copy || ((uintptr_t)due->to & (way->work->shape.width - 1u)) == 0)
        size += -((uintptr_t)due->to + size) % CACHE_LINE;
    const size_t left = size < due->size ? due->size - size : 0;
    due->size -= left;
    way->finish(way->work, due);
    due->to += due->size;
    due->from += due->size;
    due->size = left;
}

cursor lane_stage_fill(const route *way, stage *own, span items) {
    const size_t piece = piece_items(way);
    cursor at = {{own->buffers[0], own->buffers[1]}, way->nothing};
    for (size_t begin = items.begin, end = begin + piece - skew(way->work); begin < items.end;
         begin = end, end += piece) {
        if (end > items.end) end = items.end;
        for (int i = 0; i < way->outputs; i++)
            make_room(way, &own->due[i], at.out[i] + piece * output_width(way->work, i));
        run_piece(way, &at, begin, end);
    }
    lane_stage_empty(way, own);
    return at;
}

void lane_stage_address(const route *way, stage *own, span items, const cursor *filled, summary prefix) {
    const job *work = way->work;
    const size_t width = work->shape.width;
    for (int i = 0; i < way->outputs; i++) {
        const contents holds = work->shape.holds[i];
        u8 *from = own->buffers[i], *to = output_place(work, i, items.begin, prefix);
        const size_t size = (size_t)(filled->out[i] - from);

        /* The tile took its first run to start where the job does. */
        if (holds == HOLDS_LENGTHS && size > 0) *(u64 *)from -= prefix.extra;

        /* Not only a saving: the next tile may be reading this one's last item, which nothing else here overwrites. */
        bool stays =
            holds == HOLDS_KEPT && to == work->x + items.begin * width && size == (items.end - items.begin) * width;
        own->due[i] = (delivery){to, from, stays ? 0 : size, way->streams, prefix.total};
    }
}

void lane_stage_empty(const route *way, stage *own) {
    for (int i = 0; i < way->outputs; i++) {
        if (own->due[i].size > 0) way->finish(way->work, &own->due[i]);
        own->due[i].size = 0;
    }
}

void lane_route_fence(const route *way) {
#if LANE_BUILDS_X86
    if (way->streams) __builtin_ia32_sfence();
#else
    (void)way;
#endif
}
