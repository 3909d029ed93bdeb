/* Finds the fields in a block of text, 64 bytes at a time. A token is a run of anything but separators, line ends
 * and blanks. */
#ifndef LANE_TEXT_PARSE_TOKENS_H
#define LANE_TEXT_PARSE_TOKENS_H

#include "text/parse/column.h"
#include "text/parse/stripe.h"

enum { BLOCK_BYTES = 4096, MOST_TOKENS = 256 };

typedef struct {
    /* A copy of the text, so that the words which end a token can be loaded wherever it lies. */
    _Alignas(STRIPE_BYTES) char padded[STRIPE_BYTES + BLOCK_BYTES];
    /* Each token's start and end, then a vector's worth of empty tokens. */
    u16 edges[2 * MOST_TOKENS + STRIPE_BYTES];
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
    u64 flaws; /* a separator that ends no token, a token that is the second in its field, or what follows a letter */
} stripe_layout;

/* The bytes in `past_end` count as line ends. */
INLINE stripe_layout lay_out(stripe s, u64 past_end, char separator, bool is_wary, carries *carry) {
    const u64 line_ends = bytes_of_either(s, '\n', '\r') | past_end, separators = bytes_of(s, separator) & ~line_ends;
    const u64 blanks = bytes_of_either(s, ' ', '\t') & ~separators, tokens = ~(line_ends | separators | blanks);
    const u64 edges = tokens ^ (tokens << 1 | carry->in_token);
    carry->in_token = tokens >> 63;

    /* The addition carries each token's end over the blanks that follow it. */
    u64 field_ends;
    carry->after_token = __builtin_add_overflow(blanks, (edges & ~tokens) | carry->after_token, &field_ends);
    field_ends &= ~blanks;
    u64 flaws = ((field_ends & tokens) | (separators & ~field_ends)) & -(u64)(separator != ' ');
    if (UNLIKELY(is_wary)) flaws |= (letters_of(s) & tokens) << 1;
    return (stripe_layout){edges, flaws};
}

INLINE void find_tokens(token_block *block, size_t capacity, const char *text, size_t size, const column *c) {
    if (capacity > MOST_TOKENS) capacity = MOST_TOKENS;
    const char separator = c->separator;
    const bool is_wary = c->is_wary;
    const size_t whole_stripes = size < BLOCK_BYTES ? size & -(size_t)STRIPE_BYTES : BLOCK_BYTES;
    carries carry = {0, 0};
    stripe_layout found = {0, 0};
    size_t edges = 0, at = 0;
    store_stripe(block->padded, (stripe){0});
    for (; at < whole_stripes && edges <= 2 * capacity; at += STRIPE_BYTES) {
        const stripe s = load_stripe(text + at);
        store_stripe(block->padded + STRIPE_BYTES + at, s);
        found = lay_out(s, 0, separator, is_wary, &carry);
        if (UNLIKELY(found.flaws)) break;
        edges += list_members(block->edges + edges, found.edges, (u16)at);
    }

    const bool reaches_end = !found.flaws && at < BLOCK_BYTES && edges <= 2 * capacity;
    if (reaches_end) {
        const stripe s = load_short_stripe(text + at, size - at);
        store_stripe(block->padded + STRIPE_BYTES + at, s);
        found = lay_out(s, ~(u64)0 << (size - at), separator, is_wary, &carry);
    }
    const u64 flaws = found.flaws;
    if (reaches_end || flaws) edges += list_members(block->edges + edges, found.edges & (flaws - 1) & ~flaws, (u16)at);

    if (reaches_end && !flaws && edges <= 2 * capacity) {
        block->count = edges / 2;
        block->size = size;
    } else {
        /* The last token may be cut, or be part of a bad field, so it is left for the next block. */
        block->count = edges > 2 * capacity ? capacity : edges ? (edges - 1) / 2 : 0;
        block->size = edges ? block->edges[2 * block->count] : 0;
    }
    memset(block->edges + 2 * block->count, 0, 2 * LANES * sizeof *block->edges);
}

#endif
