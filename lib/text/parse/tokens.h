/* Finds the fields in a block of text, 64 bytes at a time. A token is a run of anything but separators, line ends
 * and blanks. */
#ifndef LANE_TEXT_PARSE_TOKENS_H
#define LANE_TEXT_PARSE_TOKENS_H

#include "text/parse/stripe.h"

enum { BLOCK_BYTES = 2048, MOST_WORDS = 4 };

typedef struct {
    /* A copy of the text, so that the words which end a token can be loaded wherever it lies. */
    _Alignas(STRIPE_BYTES) char padded[STRIPE_BYTES + BLOCK_BYTES];
    /* Each token's start and end, then a vector's worth of empty tokens. */
    u16 edges[BLOCK_BYTES + STRIPE_BYTES];
    size_t count; /* tokens that are each a whole field, with no empty one before */
    size_t size;  /* where the next field may start */
} token_block;

INLINE const char *text_of(const token_block *block) { return block->padded + STRIPE_BYTES; }

/* What one stripe leaves for the next, as 0 or 1. */
typedef struct {
    u64 in_token, after_token;
} carries;

typedef struct {
    u64 edges;
    u64 flaws; /* a separator that ends no token, or a token that is the second in its field */
} stripe_layout;

INLINE stripe_layout lay_out(stripe s, char separator, carries *carry) {
    const u64 line_ends = bytes_of(s, '\n', '\r'), separators = bytes_of(s, separator, separator) & ~line_ends;
    const u64 blanks = bytes_of(s, ' ', '\t') & ~separators, tokens = ~(line_ends | separators | blanks);
    const u64 edges = tokens ^ (tokens << 1 | carry->in_token);
    carry->in_token = tokens >> 63;

    /* The addition carries each token's end over the blanks that follow it. */
    u64 field_ends;
    carry->after_token = __builtin_add_overflow(blanks, (edges & ~tokens) | carry->after_token, &field_ends);
    field_ends &= ~blanks;
    return (stripe_layout){edges, (field_ends & tokens) | (separators & ~field_ends)};
}

INLINE void find_tokens(token_block *block, size_t capacity, const char *text, size_t size, char separator) {
    const u64 forbidden = separator == ' ' ? 0 : ~(u64)0;
    const size_t enough_edges = 2 * (capacity < BLOCK_BYTES ? capacity : BLOCK_BYTES);
    carries carry = {0, 0};
    size_t edges = 0, at = 0;
    bool is_whole = false;
    store_stripe(block->padded, (stripe){0});
    do {
        const bool is_last = size - at < STRIPE_BYTES;
        const stripe s = is_last ? load_last_stripe(text + at, size - at) : load_stripe(text + at);
        store_stripe(block->padded + STRIPE_BYTES + at, s);
        const stripe_layout found = lay_out(s, separator, &carry);
        const u64 flaws = found.flaws & forbidden;
        if (UNLIKELY(flaws || is_last)) {
            edges += list_members(block->edges + edges, found.edges & (flaws - 1) & ~flaws, (u16)at);
            is_whole = !flaws && edges <= enough_edges;
            break;
        }
        edges += list_members(block->edges + edges, found.edges, (u16)at);
        at += STRIPE_BYTES;
    } while (at < BLOCK_BYTES && edges <= enough_edges);

    if (is_whole) {
        block->count = edges / 2;
        block->size = size;
    } else {
        /* The last token may be cut, or be part of a bad field, so it is left for the next block. */
        block->count = edges > enough_edges ? capacity : edges ? (edges - 1) / 2 : 0;
        block->size = edges ? block->edges[2 * block->count] : 0;
    }
    memset(block->edges + 2 * block->count, 0, 2 * LANES * sizeof *block->edges);
}

#endif
