/* Decoupled look-back: a tile publishes its own summary as soon as it has one, and learns its prefix from those of the
 * tiles before it, back to the nearest that knows its own.
 *
 * Publishing is a release and reading an acquire, even where one word holds everything. A tile publishes only after
 * reading all its input, so whoever has a prefix may overwrite the input of every tile in it. */
#ifndef LANE_SCAN_LOOK_BACK_H
#define LANE_SCAN_LOOK_BACK_H

#include "scan/job.h"

#include <stdatomic.h>

typedef enum { TILE_PENDING, TILE_OWN, TILE_INCLUSIVE } tile_status;

/* Packed, the word holds a status and a total. Split, for totals of 64 bits and for run lengths, it holds the status,
 * and each status has a summary of its own, so that none changes under a reader. */
typedef struct {
    _Alignas(CACHE_LINE) _Atomic u64 word;
    summary own, inclusive;
} tile_state;

/* states[0] stands for all that came before the first tile. */
typedef struct {
    tile_state *states;
    fold_rule fold;
    bool packed;
    summary nothing;
} tile_chain;

void lane_chain_reset(const tile_chain *chain, size_t tiles, summary before);
void lane_chain_publish(const tile_chain *chain, size_t tile, tile_status status, summary value);

/* Whether the tile before has finished. If so, sets *prefix. */
bool lane_chain_peek(const tile_chain *chain, size_t tile, summary *prefix);

/* Publishes the tile's own summary, waits for its prefix, publishes the two together and returns the prefix. */
summary lane_chain_look_back(const tile_chain *chain, size_t tile, summary own);

#endif
