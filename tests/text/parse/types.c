#include "types.h"

#include <string.h>

#define EACH_TYPE(X)                                                                                                   \
    X(I8, i8) X(I16, i16) X(I32, i32) X(I64, i64) X(U8, u8) X(U16, u16) X(U32, u32) X(U64, u64) X(F32, f32) X(F64, f64)

#define NAME(id, type) #type,
const char *name_of(type_id type) { return (const char *[]){EACH_TYPE(NAME)}[type]; }

static bool is_plain(reading r) { return memcmp(&r.options, &(lane_parse_options){0}, sizeof r.options) == 0; }

#define CALL(id, plain, with, ...)                                                                                     \
    if (r.type == id) return is_plain(r) ? plain(__VA_ARGS__) : with(__VA_ARGS__, &r.options);
#define ONE(id, T) CALL(id, lane_parse_##T, lane_parse_with_##T, dst, text, size)
#define MANY(id, T) CALL(id, lane_parse_many_##T, lane_parse_many_with_##T, dst, capacity, text, size, r.separator)
#define CHUNK(id, T) CALL(id, lane_parse_chunk_##T, lane_parse_chunk_with_##T, dst, capacity, text, size, r.separator)

lane_text parse_one(reading r, void *dst, const char *text, size_t size) {
    EACH_TYPE(ONE)
    fail("no such type");
}

lane_batch parse_many(reading r, void *dst, size_t capacity, const char *text, size_t size) {
    EACH_TYPE(MANY)
    fail("no such type");
}

lane_batch parse_chunk(reading r, void *dst, size_t capacity, const char *text, size_t size) {
    EACH_TYPE(CHUNK)
    fail("no such type");
}

u64 bits_at(const void *values, size_t i, type_id type) {
    const size_t width = width_of(type);
    u64 bits = 0;
    memcpy((char *)&bits + (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? 8 - width : 0), (const char *)values + i * width,
           width);
    return bits;
}
