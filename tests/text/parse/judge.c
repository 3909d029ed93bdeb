#include "judge.h"

#include "model.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TEXT_ROOM, VALUE_ROOM, UNTOUCHED = 0xA5, SHOWN_BYTES = 200 };

static void show(reading r, const char *text, size_t size) {
    fprintf(stderr, "%s, separator %d, mark %d, group %d, hex %d, stop %d, %zu bytes: \"", name_of(r.type), r.separator,
            r.options.decimal_mark, r.options.group_separator, r.options.hex, r.options.stop_out_of_range, size);
    for (size_t i = 0; i < size && i < SHOWN_BYTES; i++) fprintf(stderr, text[i] < ' ' ? "\\x%02x" : "%c", (u8)text[i]);
    fputs("\"\n", stderr);
}

static void expect_same(const char *what, u64 got, u64 wanted, reading r, const char *text, size_t size) {
    if (got == wanted) return;
    show(r, text, size);
    fail("%s is %" PRIu64 " (%#" PRIx64 "), not %" PRIu64 " (%#" PRIx64 ")", what, got, got, wanted, wanted);
}
#define EXPECT_SAME(got, wanted) expect_same(#got, got, wanted, r, text, size)

static void *fresh_destination(guard_side side, size_t bytes) {
    return memset(guarded(VALUE_ROOM, side, bytes), UNTOUCHED, bytes);
}

static u64 untouched(type_id type) { return UINT64_MAX / 255 * UNTOUCHED >> (64 - 8 * width_of(type)); }

void judge_number(reading r, const char *text, size_t size) {
    u64 bits = untouched(r.type);
    const lane_text wanted = model_number(r, &bits, text, size);
    for (guard_side side = 0; side < GUARD_SIDES; side++) {
        void *dst = fresh_destination(side, width_of(r.type));
        const lane_text got = parse_one(r, dst, guarded_copy(TEXT_ROOM, side, text, size), size);
        EXPECT_SAME(got.status, wanted.status);
        EXPECT_SAME(got.size, wanted.size);
        EXPECT_SAME(bits_at(dst, 0, r.type), bits);
    }
}

static u64 *room_for_values(size_t size) {
    u64 *values = calloc(size / 2 + 2, sizeof *values);
    CHECK(values);
    return values;
}

void judge_column(reading r, size_t capacity, const char *text, size_t size) {
    u64 *values = room_for_values(size);
    const lane_batch wanted = model_column(r, values, capacity, text, size);
    for (guard_side side = 0; side < GUARD_SIDES; side++) {
        void *dst = fresh_destination(side, capacity * width_of(r.type));
        const lane_batch got = parse_many(r, dst, capacity, guarded_copy(TEXT_ROOM, side, text, size), size);
        EXPECT_SAME(got.size, wanted.size);
        EXPECT_SAME(got.status, wanted.status);
        EXPECT_SAME(got.count, wanted.count);
        for (size_t i = 0; i < capacity; i++)
            EXPECT_SAME(bits_at(dst, i, r.type), i < wanted.count ? values[i] : untouched(r.type));
    }
    free(values);
}

static bool is_notice(reading r, lane_status status) {
    return (status == LANE_OVERFLOW || status == LANE_UNDERFLOW) && is_float(r.type) && !r.options.stop_out_of_range;
}

void judge_pieces(reading r, size_t most_bytes, size_t most_values, const char *text, size_t size) {
    u64 *values = room_for_values(size);
    const lane_batch wanted = model_column(r, values, SIZE_MAX, text, size);
    lane_batch total = {0, 0, LANE_OK};
    lane_status notice = LANE_OK;
    bool was_ever_full = false;
    for (size_t arrived = 0, is_last = false; total.status == LANE_NO_ROOM || (total.status == LANE_OK && !is_last);) {
        if (total.status == LANE_OK) {
            is_last = arrived == size;
            arrived += 1 + random_below(most_bytes);
            if (arrived > size) arrived = size;
        }
        const size_t capacity = 1 + random_below(most_values), held = arrived - total.size;
        void *dst = fresh_destination(BEFORE_GUARD, capacity * width_of(r.type));
        const char *piece = guarded_copy(TEXT_ROOM, (guard_side)random_below(GUARD_SIDES), text + total.size, held);
        const lane_batch got = (is_last ? parse_many : parse_chunk)(r, dst, capacity, piece, held);

        CHECK(got.size <= held && total.count + got.count <= wanted.count);
        for (size_t i = 0; i < got.count; i++) EXPECT_SAME(bits_at(dst, i, r.type), values[total.count + i]);
        if (got.status == LANE_NO_ROOM) EXPECT_SAME(got.count, capacity), was_ever_full = true;
        if (got.status == LANE_OK) CHECK(!memchr(piece + got.size, '\n', held - got.size));
        if (is_notice(r, got.status) && notice != LANE_OVERFLOW) notice = got.status;
        total.status = is_notice(r, got.status) ? LANE_OK : got.status;
        total.count += got.count;
        total.size += got.size;
    }
    EXPECT_SAME(total.size, wanted.size);
    EXPECT_SAME(total.count, wanted.count);
    EXPECT_SAME(total.status, is_notice(r, wanted.status) ? LANE_OK : wanted.status);
    if (total.status == LANE_OK && !was_ever_full) EXPECT_SAME(notice, wanted.status);
    free(values);
}

reading reading_from(u64 choice) {
    static const char separators[] = {',', ',', '\n', ' ', '\t', ';', '\r', '\0'};
    /* Floats have twice the turns, and more than twice the code. */
    static const type_id types[] = {I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, F32, F64, F64, F64, I32, I64};
    reading r = {types[choice % 16], separators[choice / 16 % 8], {0}};
    switch (choice / 128 % 16) {
    case 0: r.options.hex = !is_float(r.type); break;
    case 1: r.options.stop_out_of_range = true; break;
    case 2: r.options.decimal_mark = ','; break;
    case 3: r.options.group_separator = ','; break;
    case 4: r.options = (lane_parse_options){.decimal_mark = ',', .group_separator = '.'}; break;
    case 5: r.options.group_separator = ' '; break;
    default: return r;
    }
    if (r.separator == r.options.decimal_mark || r.separator == r.options.group_separator) r.separator = ';';
    return r;
}
