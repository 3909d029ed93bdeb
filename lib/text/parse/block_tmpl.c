/* Reads a block of a column: finds its tokens, then converts LANES of them a step. */
#include "text/parse/column.h"
#include "text/parse/convert.h"

/* The tokens that one loop can convert. A block starts with the cheapest, and moves up when a token needs it to. */
typedef struct {
    int words;
    size_t float_width; /* 0 for integers */
    bool has_exponents, is_last;
} reach;

INLINE void store_lanes(char *dst, vec bits, size_t width) {
#if HAS_VECTORS
#define STORE_AS(type)                                                                                                 \
    do {                                                                                                               \
        typedef type narrow __attribute__((vector_size(LANES * sizeof(type))));                                        \
        const narrow narrowed = __builtin_convertvector(bits, narrow);                                                 \
        memcpy(dst, &narrowed, sizeof narrowed);                                                                       \
    } while (0)
    if (width == 4)
        STORE_AS(u32);
    else if (width == 8)
        STORE_AS(u64);
    else if (width == 2)
        STORE_AS(u16);
    else
        STORE_AS(u8);
#else
    store_number(dst, bits, width);
#endif
}

/* Stores a step that is short or has odd tokens. The block is cut at the first token that is no value. */
static __attribute__((noinline)) void settle(column *c, char *dst, token_block *block, size_t first,
                                             const u64 bits[LANES], const u64 is_odd[LANES]) {
    const size_t width = c->how.type.width;
    for (size_t lane = 0, i = first; lane < LANES && i < block->count; lane++, i++) {
        if (!is_odd[lane]) {
            store_number(dst + i * width, bits[lane], width);
            continue;
        }
        const size_t start = block->edges[2 * i], length = block->edges[2 * i + 1] - start;
        u64 value;
        const lane_text number = lane_read_number(&value, text_of(block) + start, length, &c->how);
        if (number.size == length && accept(c, number.status) == LANE_OK) {
            copy_number(dst + i * width, &value, width);
        } else {
            block->count = i;
            block->size = start;
        }
    }
}

/* Converts from token `done` until one is beyond its reach, and returns where that step starts. */
INLINE size_t convert_within(reach r, column *c, char *dst, token_block *block, size_t done) {
    const syntax how = c->how;
    const size_t width = r.float_width ? r.float_width : how.type.width;
    for (size_t count = block->count; done < count; done += LANES) {
        const window w = load_window(text_of(block), block->edges + 2 * done, r.words + r.has_exponents);
        const mask is_long = exceeds_words(w.length, r.words + r.has_exponents);
        if (!r.is_last && any(is_long)) break;
        conversion step = r.float_width ? convert_floats(w, r.words, r.has_exponents, how.options.decimal_mark,
                                                         float_format_of(r.float_width))
                                        : convert_integers(w, r.words, how.type);
        if (r.is_last) step.odd |= is_long;
        if (LIKELY(!any(step.odd) && count - done >= LANES)) {
            store_lanes(dst + done * width, step.bits, width);
            continue;
        }
        if (r.float_width && !r.is_last && any(has_any(exponent_length(&w), ~(u64)0))) break;
        u64 bits[LANES], is_odd[LANES];
        const vec odd = choose(step.odd, splat(1), splat(0));
        settle(c, dst, block, done, memcpy(bits, &step.bits, sizeof bits), memcpy(is_odd, &odd, sizeof is_odd));
        count = block->count;
    }
    return done;
}

INLINE void convert_block(size_t float_width, column *c, char *dst, token_block *block) {
    size_t done = convert_within((reach){1, float_width, false, false}, c, dst, block, 0);
    done = convert_within((reach){2, float_width, false, false}, c, dst, block, done);
    done = convert_within((reach){3, float_width, false, !float_width}, c, dst, block, done);
    if (float_width) convert_within((reach){3, float_width, true, true}, c, dst, block, done);
}

progress JOINED(lane_read_block_, ISA_NAME)(column *c, char *dst, size_t capacity, const char *text, size_t size) {
    token_block block;
    find_tokens(&block, capacity, text, size, c->separator);
    if (!c->how.type.is_float)
        convert_block(0, c, dst, &block);
    else if (c->how.type.width == sizeof(f64))
        convert_block(sizeof(f64), c, dst, &block);
    else
        convert_block(sizeof(f32), c, dst, &block);
    return (progress){block.count, block.size};
}
