/* Reads a block of a column: finds its tokens, then converts LANES of them a step.
 *
 * Each loop is a function that makes no call, so its constants stay in registers. A block starts in the loop for the
 * shortest tokens, and moves on when a token needs it to. */
#define CONVERTS_IN_VECTORS
#include "text/parse/convert.h"
#include "text/parse/kernels.h"

#define LOOP static __attribute__((noinline)) size_t

typedef struct {
    token_block tokens;

    /* Floats are rounded in a second pass, since one loop is too long a chain for the processor to overlap. */
    _Alignas(VECTOR_BYTES) u64 digits[MOST_TOKENS], notes[MOST_TOKENS];

    /* A step with odd tokens, which a loop has left to be settled. */
    u64 bits[LANES], is_odd[LANES];
    bool is_unsettled;

    column *c;
    char *dst;
} block;

INLINE void store_whole_step(char *dst, vec bits, size_t width) {
    const u8v narrowed = narrow(bits, width);
    memcpy(dst, &narrowed, LANES * width);
}

/* Stores a step of `left` tokens or LANES, unless one is odd. Returns whether it did. */
INLINE bool store_step(block *b, char *dst, conversion step, size_t left, size_t width) {
    if (LIKELY(left >= LANES && !any(step.odd))) {
        if (width == 4)
            store_whole_step(dst, step.bits, 4);
        else if (width == 8)
            store_whole_step(dst, step.bits, 8);
        else if (width == 2)
            store_whole_step(dst, step.bits, 2);
        else
            store_whole_step(dst, step.bits, 1);
    } else if (left < LANES && !any(step.odd & first_lanes(left))) {
        store_bytes(dst, narrow(step.bits, width), left * width);
    } else {
        store(b->bits, step.bits);
        store(b->is_odd, choose(step.odd, splat(1), splat(0)));
        b->is_unsettled = true;
        return false;
    }
    return true;
}

/* Reads the odd tokens of a step one at a time. The block is cut at the first that is no value. */
static void settle(block *b, size_t first) {
    token_block *tokens = &b->tokens;
    const size_t width = b->c->how.type.width;
    for (size_t lane = 0, i = first; lane < LANES && i < tokens->count; lane++, i++) {
        if (!b->is_odd[lane]) {
            store_number(b->dst + i * width, b->bits[lane], width);
            continue;
        }
        const size_t start = tokens->edges[2 * i], length = tokens->edges[2 * i + 1] - start;
        u64 value;
        const lane_text number = lane_read_number(&value, text_of(tokens) + start, length, &b->c->how);
        if (number.size == length && accept(b->c, number.status) == LANE_OK) {
            copy_number(b->dst + i * width, &value, width);
        } else {
            tokens->count = i;
            tokens->size = start;
        }
    }
}

/* Each loop starts at token `done`, and returns where it stopped. */

INLINE size_t integers_within(int words, block *b, size_t done) {
    const number_type type = b->c->how.type;
    char *dst = b->dst;
    for (const size_t count = b->tokens.count; done < count; done += LANES) {
        const window w = load_window(text_of(&b->tokens), b->tokens.edges + 2 * done, words);
        const mask is_long = exceeds_words(w.length, words);
        if (words < 3 && any(is_long)) break;
        conversion step = convert_integers(w, words, type);
        if (words == 3) step.odd |= is_long;
        if (!store_step(b, dst + done * type.width, step, count - done, type.width)) break;
    }
    return done;
}

INLINE size_t decimals_within(int words, bool has_exponents, block *b, size_t done) {
    const char mark = b->c->how.options.decimal_mark;
    for (const size_t count = b->tokens.count; done < count; done += LANES) {
        const window w = load_window(text_of(&b->tokens), b->tokens.edges + 2 * done, words + has_exponents);
        if (!has_exponents && any(exceeds_words(w.length, words) | may_have_exponent(&w))) break;
        const decimals step = read_decimals(w, words, has_exponents, mark);
        store(b->digits + done, step.digits);
        store(b->notes + done, step.note);
    }
    return done;
}

INLINE size_t wholes_to(size_t width, block *b, size_t done) {
    char *dst = b->dst;
    for (const size_t count = b->tokens.count; done + LANES <= count; done += LANES) {
        const conversion step = convert_wholes(load(b->digits + done), load(b->notes + done), float_format_of(width));
        if (any(step.odd)) break;
        store_whole_step(dst + done * width, step.bits, width);
    }
    return done;
}

INLINE size_t round_to(size_t width, bool has_cuts, block *b, size_t done) {
    char *dst = b->dst;
    for (const size_t count = b->tokens.count; done < count; done += LANES) {
        const conversion step = round_decimals(b->digits + done, b->notes + done, has_cuts, float_format_of(width));
        if (!store_step(b, dst + done * width, step, count - done, width)) break;
    }
    return done;
}

LOOP integers_of_1_word(block *b, size_t done) { return integers_within(1, b, done); }
LOOP integers_of_2_words(block *b, size_t done) { return integers_within(2, b, done); }
LOOP any_integers(block *b, size_t done) { return integers_within(3, b, done); }
LOOP decimals_of_1_word(block *b, size_t done) { return decimals_within(1, false, b, done); }
LOOP decimals_of_2_words(block *b, size_t done) { return decimals_within(2, false, b, done); }
LOOP decimals_of_3_words(block *b, size_t done) { return decimals_within(3, false, b, done); }
LOOP any_decimals(block *b, size_t done) { return decimals_within(3, true, b, done); }
LOOP wholes_to_f32(block *b, size_t done) { return wholes_to(sizeof(f32), b, done); }
LOOP wholes_to_f64(block *b, size_t done) { return wholes_to(sizeof(f64), b, done); }
LOOP round_to_f32(block *b, size_t done) { return round_to(sizeof(f32), false, b, done); }
LOOP round_to_f64(block *b, size_t done) { return round_to(sizeof(f64), false, b, done); }
LOOP round_with_cuts(block *b, size_t done) { return round_to(b->c->how.type.width, true, b, done); }

/* Cuts the odd tokens that may only have too many digits, and returns whether there were any. */
static __attribute__((noinline)) bool cut_long_decimals(block *b, size_t done) {
    bool has_cuts = false;
    for (const size_t count = b->tokens.count; done < count; done += LANES) {
        const vec note = load(b->notes + done);
        if (LIKELY(!any(has_any(note, NOTE_ODD)))) continue;
        const u16 *edges = b->tokens.edges + 2 * done;
        const mask is_long = has_any(note, NOTE_ODD) & signed_less(splat(HEAD_BYTES), load_lengths(edges));
        if (!any(is_long)) continue;
        const decimals heads = read_heads(text_of(&b->tokens), edges, b->c->how.options.decimal_mark);
        store(b->digits + done, choose(is_long, heads.digits, load(b->digits + done)));
        store(b->notes + done, choose(is_long, heads.note | NOTE_CUT, note));
        has_cuts = true;
    }
    return has_cuts;
}

INLINE size_t run(size_t (*loop)(block *, size_t), block *b, size_t done) {
    for (; done < b->tokens.count; done += LANES) {
        b->is_unsettled = false;
        done = loop(b, done);
        if (!b->is_unsettled) break;
        settle(b, done);
    }
    return done;
}

INLINE void read_floats(block *b) {
    const size_t past_1_word = run(decimals_of_1_word, b, 0), past_2_words = run(decimals_of_2_words, b, past_1_word);
    run(any_decimals, b, run(decimals_of_3_words, b, past_2_words));
    const bool has_cuts = past_2_words < b->tokens.count && cut_long_decimals(b, past_2_words);

    const bool is_f64 = b->c->how.type.width == sizeof(f64);
    const size_t wholes = past_1_word < b->tokens.count ? 0 : is_f64 ? wholes_to_f64(b, 0) : wholes_to_f32(b, 0);
    run(has_cuts ? round_with_cuts : is_f64 ? round_to_f64 : round_to_f32, b, wholes);
}

progress FOR_THIS_ISA(lane_read_block)(column *c, char *dst, size_t capacity, const char *text, size_t size) {
    block b;
    b.c = c;
    b.dst = dst;
    find_tokens(&b.tokens, capacity, text, size, c);
    if (c->how.type.is_float) {
        read_floats(&b);
    } else {
        size_t done = run(integers_of_1_word, &b, 0);
        done = run(integers_of_2_words, &b, done);
        run(any_integers, &b, done);
    }
    return (progress){b.tokens.count, b.tokens.size};
}
