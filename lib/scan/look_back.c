#include "scan/look_back.h"

#include "scan/backoff.h"

enum { TOTAL_BITS = 62 };
#define TOTAL_MASK (((u64)1 << TOTAL_BITS) - 1)

static u64 fold_totals(fold_rule rule, u64 a, u64 b) {
    union {
        u32 bits;
        f32 value;
    } narrow_a = {(u32)a}, narrow_b = {(u32)b};
    union {
        u64 bits;
        f64 value;
    } wide_a = {a}, wide_b = {b};

    switch (rule) {
    case FOLD_MAX: return a > b ? a : b;
    case FOLD_ADD_F32: narrow_a.value += narrow_b.value; return narrow_a.bits;
    case FOLD_ADD_F64: wide_a.value += wide_b.value; return wide_a.bits;
    default: return a + b;
    }
}

static summary fold(const tile_chain *chain, summary a, summary b) {
    return (summary){fold_totals(chain->fold, a.total, b.total), fold_totals(FOLD_MAX, a.extra, b.extra)};
}

static void publish(const tile_chain *chain, tile_state *state, tile_status status, summary value) {
    if (!chain->packed) *(status == TILE_OWN ? &state->own : &state->inclusive) = value;
    u64 word = (u64)status << TOTAL_BITS | (chain->packed ? value.total & TOTAL_MASK : 0);
    atomic_store_explicit(&state->word, word, memory_order_release);
}

static tile_status observe(const tile_chain *chain, const tile_state *state, summary *value) {
    u64 word = atomic_load_explicit(&state->word, memory_order_acquire);
    tile_status status = (tile_status)(word >> TOTAL_BITS);
    if (chain->packed)
        *value = (summary){word & TOTAL_MASK, chain->nothing.extra};
    else if (status != TILE_PENDING)
        *value = status == TILE_OWN ? state->own : state->inclusive;
    return status;
}

void lane_chain_reset(const tile_chain *chain, size_t tiles, summary before) {
    publish(chain, &chain->states[0], TILE_INCLUSIVE, before);
    for (size_t i = 1; i <= tiles; i++) atomic_store_explicit(&chain->states[i].word, 0, memory_order_relaxed);
}

void lane_chain_publish(const tile_chain *chain, size_t tile, tile_status status, summary value) {
    publish(chain, &chain->states[tile + 1], status, value);
}

bool lane_chain_peek(const tile_chain *chain, size_t tile, summary *prefix) {
    return observe(chain, &chain->states[tile], prefix) == TILE_INCLUSIVE;
}

summary lane_chain_look_back(const tile_chain *chain, size_t tile, summary own) {
    lane_chain_publish(chain, tile, TILE_OWN, own);

    summary prefix = chain->nothing, next = chain->nothing;
    size_t known = tile;
    backoff wait = {0};
    for (tile_status status; (status = observe(chain, &chain->states[known], &prefix)) != TILE_INCLUSIVE;) {
        if (status == TILE_OWN)
            known--;
        else
            back_off(&wait);
    }
    /* Left to right, so that floats round alike however far the look reached. */
    while (known < tile)
        prefix = observe(chain, &chain->states[++known], &next) == TILE_INCLUSIVE ? next : fold(chain, prefix, next);

    lane_chain_publish(chain, tile, TILE_INCLUSIVE, fold(chain, prefix, own));
    return prefix;
}
