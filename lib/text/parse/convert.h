/* Converts a token in each lane. The lane holds the last few words of the token, so the units digit is always in the
 * same place, and nothing branches on a length. */
#ifndef LANE_TEXT_PARSE_CONVERT_H
#define LANE_TEXT_PARSE_CONVERT_H

#include "text/parse/nearest.h"
#include "text/parse/tokens.h"

enum { MOST_WORDS = 4 };
#define FOR_EACH_WORD(i, count) _Pragma("GCC unroll 4") for (int i = 0; i < (count); i++)

typedef struct {
    vec words[MOST_WORDS]; /* the last first */
    vec length;            /* in bits */
} window;

typedef struct {
    vec bits;
    mask odd; /* left for lane_read_number: bad, out of range, too long, hard to round, or a name */
} conversion;

INLINE window load_window(const char *text, const u16 *edges, int words) {
    window w = {.length = load_lengths(edges) << 3};
    FOR_EACH_WORD(pair, (words + 1) / 2) {
        const char *from[LANES];
        for (size_t i = 0; i < LANES; i++) from[i] = text + edges[2 * i + 1] - 16 * (pair + 1);
        load_pairs(&w.words[2 * pair + 1], &w.words[2 * pair], from);
    }
    return w;
}

INLINE mask exceeds_words(vec length, int words) { return signed_less(splat(64 * words), length); }

/* Ones in those bytes of word i that are within `length` of the end. */
INLINE vec last_bytes(vec length, int i) {
    return shift_up(splat(~(u64)0), minus_or_zero(splat(64 * (i + 1)), length));
}

/* Turns the token into digits, with zeros in place of its sign and all before. Returns whether it is negative. */
INLINE mask take_sign(window *w, int words) {
    vec first = splat(0);
    FOR_EACH_WORD(i, words) first |= shift_down(w->words[i], 64 * (i + 1) - w->length);
    first &= 0xFF;
    const mask negative = equal(first, splat('-'));
    w->length -= choose(negative | equal(first, splat('+')), splat(8), splat(0));
    FOR_EACH_WORD(i, words) w->words[i] = (w->words[i] ^ ZEROS) & last_bytes(w->length, i);
    return negative;
}

/* How many bytes there are from `c` to the end, or 0 without it. Where it comes twice, more than from either. */
INLINE vec distance_of(char c, const vec *words, int count) {
    vec distances = splat(0);
    FOR_EACH_WORD(i, count) distances += where_byte_is(words[i], c, 0x0102030405060708 + EACH_BYTE(8 * i));
    return sum_of_bytes(distances);
}

/* The integer that the digits spell. It is odd if there are none, or other bytes among them, or over 64 bits. */
INLINE conversion join_digits(const window *w, int words) {
    vec flags = splat(0);
    FOR_EACH_WORD(i, words) flags |= excess_over_nine(w->words[i]);
    conversion joined = {eight_digits(w->words[0]), is_nonzero(flags) | equal(w->length, splat(0))};
    if (words > 1) joined.bits += multiply_small(eight_digits(w->words[1]), 100000000);
    if (words > 2) {
        /* 2^64 is 1844.67 * 10^16, and 10^16 is 5^8 * 5^8 * 2^16. */
        const vec top = eight_digits(w->words[2]);
        joined.bits += multiply_small(multiply_small(top, 390625), 390625) << 16;
        const mask is_past_63_bits = signed_less(joined.bits, splat(0));
        joined.odd |= signed_less(choose(is_past_63_bits, splat(1844), splat(1843)), top);
    }
    return joined;
}

INLINE conversion convert_integers(window w, int words, number_type type) {
    const mask negative = take_sign(&w, words);
    const conversion magnitude = join_digits(&w, words);
    /* Two words stay far below 2^63, where the cheaper comparison serves. */
    const int cut = words < 3 && type.width == 8;
    const vec most = choose(negative, splat(type.most_negative >> cut), splat(type.most_positive >> cut));
    const mask is_too_large = words < 3 ? signed_less(most, magnitude.bits) : less(most, magnitude.bits);
    return (conversion){choose(negative, -magnitude.bits, magnitude.bits), magnitude.odd | is_too_large};
}

/* Closes up the digits over the decimal mark, and returns how many followed it. A second mark stays, and is odd. */
INLINE vec take_mark(window *w, int words, char mark) {
    const vec distance = distance_of((char)(mark ^ '0'), w->words, words);
    const vec kept = (distance - 1) << 3 & 0x7FFF; /* everything, without a mark */
    FOR_EACH_WORD(i, words) {
        const vec moved = w->words[i] << 8 | (i + 1 < words ? w->words[i + 1] >> 56 : splat(0));
        w->words[i] = moved ^ ((moved ^ w->words[i]) & last_bytes(kept, i));
    }
    const vec places = minus_or_zero(distance, splat(1));
    w->length -= (distance - places) << 3;
    return places;
}

/* Of the characters of a number, only letters have this bit. */
INLINE mask may_have_exponent(const window *w) {
    return has_any(w->words[0] & last_bytes(w->length, 0), EACH_BYTE(0x40));
}

INLINE vec exponent_length(const window *w) {
    const vec lowered = (w->words[0] | EACH_BYTE(0x20)) & last_bytes(w->length, 0);
    return distance_of('e', &lowered, 1) << 3;
}

/* Up to a word, from a window that has one more than `words`. */
INLINE void drop_last(window *w, int words, vec length) {
    FOR_EACH_WORD(i, words) w->words[i] = shift_up(w->words[i], length) | shift_down(w->words[i + 1], 64 - length);
    w->length = minus_or_zero(w->length, length);
}

/* Drops the exponent from the end of the window, if there is one in the last word, and returns it. */
INLINE conversion take_exponent(window *w, int words) {
    const vec length = exponent_length(w);
    window tail = {{w->words[0]}, minus_or_zero(length, splat(8))};
    const mask negative = take_sign(&tail, 1);
    const conversion written = join_digits(&tail, 1);

    drop_last(w, words, length);
    return (conversion){choose(negative, -written.bits, written.bits), written.odd & is_nonzero(length)};
}

/* What a float's digits lack is noted in one lane: its row in the table of powers, and three flags. */
#define NOTE_ROW ((u64)0xFFFF)
#define NOTE_ODD ((u64)1 << 16)
#define NOTE_CUT ((u64)1 << 17) /* more digits followed */
#define NOTE_NEGATIVE ((u64)1 << 63)

typedef struct {
    vec digits, note;
} decimals;

/* For a window that has lost any exponent. */
INLINE decimals scale_decimals(window w, int words, bool has_exponents, conversion exponent, char mark) {
    const mask negative = take_sign(&w, words);
    const vec row = exponent.bits - LEAST_POWER - take_mark(&w, words, mark);
    const conversion digits = join_digits(&w, words);

    mask odd = digits.odd;
    if (has_exponents) odd |= exponent.odd | less(splat(GREATEST_POWER - LEAST_POWER), row);
    return (decimals){digits.bits,
                      choose(odd, splat(NOTE_ODD), row) | choose(negative, splat(NOTE_NEGATIVE), splat(0))};
}

/* With exponents, the window has one word more than `words`. */
INLINE decimals read_decimals(window w, int words, bool has_exponents, char mark) {
    conversion exponent = {splat(0), first_lanes(0)};
    if (has_exponents) {
        const mask is_long = exceeds_words(w.length, words + 1);
        exponent = take_exponent(&w, words);
        exponent.odd |= is_long | exceeds_words(w.length, words);
    }
    return scale_decimals(w, words, has_exponents, exponent, mark);
}

/* A number that is too long for a lane is cut after its sign and this many characters. */
enum { HEAD_BYTES = 20 };

/* The digits before the cut. It is odd unless only digits follow, up to three words of them, and any exponent. */
INLINE decimals read_heads(const char *text, const u16 *edges, char mark) {
    u16 head_edges[2 * LANES];
    for (size_t i = 0; i < 2 * LANES; i += 2) {
        const size_t cut = edges[i] + HEAD_BYTES + (size_t)(edges[i] < edges[i + 1] && is_sign(text[edges[i]]));
        head_edges[i] = edges[i];
        head_edges[i + 1] = cut < edges[i + 1] ? (u16)cut : edges[i + 1];
    }
    window head = load_window(text, head_edges, MOST_WORDS), tail = load_window(text, edges, MOST_WORDS);
    vec inside[3], flags = splat(0);
    FOR_EACH_WORD(i, 3) inside[i] = head.words[i] & last_bytes(head.length, i);
    /* Without a mark among them, that is one digit more than is sure to fit. */
    const mask is_whole = equal(distance_of(mark, inside, 3), splat(0));
    drop_last(&head, 3, choose(is_whole, splat(8), splat(0)));

    conversion exponent = take_exponent(&tail, 3);
    tail.length = minus_or_zero(tail.length, head.length);
    FOR_EACH_WORD(i, 3) flags |= excess_over_nine((tail.words[i] ^ ZEROS) & last_bytes(tail.length, i));
    exponent.odd |= is_nonzero(flags) | exceeds_words(tail.length, 3);
    exponent.bits += choose(is_whole, tail.length >> 3, splat(0));
    return scale_decimals(head, 3, true, exponent, mark);
}

INLINE vec sign_of(vec note, float_format format) { return (note & NOTE_NEGATIVE) >> (63 - format.sign_bit); }

/* Whole numbers below 2^24 need no rounding, so no rounding mode can change them. Any other is odd. */
INLINE conversion convert_wholes(vec digits, vec note, float_format format) {
    const vec beyond = ((note & ~NOTE_NEGATIVE) ^ -LEAST_POWER) | digits >> 24;
    const float_format single = float_format_of(sizeof(f32));
    vec bits = (vec) __builtin_convertvector((i32v)(digits & 0xFFFFFF), f32v)
               << (format.fraction_bits - single.fraction_bits);
    bits += choose(equal(digits, splat(0)), splat(0), splat((u64)(format.bias - single.bias) << format.fraction_bits));
    return (conversion){bits | sign_of(note, format), is_nonzero(beyond)};
}

INLINE conversion round_decimals(const u64 *all_digits, const u64 *notes, bool has_cuts, float_format format) {
    const char *rows[LANES];
    for (size_t i = 0; i < LANES; i++) rows[i] = (const char *)&lane_powers_of_ten[notes[i] & NOTE_ROW];
    vec power, unused;
    load_pairs(&power, &unused, rows);

    const vec digits = load(all_digits), note = load(notes);
    const mask is_cut = has_any(note, NOTE_CUT), is_not_zero = is_nonzero(digits);
    estimate nearest = estimate_nearest(digits, (note & NOTE_ROW) + LEAST_POWER, power, format);
    if (has_cuts) nearest.unsure |= is_cut & nearest.unsure_if_cut;
    mask odd = ((nearest.unsure | is_abnormal(nearest.bits, format)) & is_not_zero) | has_any(note, NOTE_ODD);
    if (has_cuts) odd |= is_cut & equal(digits, splat(0));
    return (conversion){choose(is_not_zero, nearest.bits, splat(0)) | sign_of(note, format), odd};
}

#endif
