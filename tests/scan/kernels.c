/* Every routine on the calling thread, against the oracle. */
#include "testing.h"
#include "trial.h"

#include <lane/isa.h>
#include <string.h>

/* The oracle is the slow part, so its answer serves every instruction set and layout. */
static void run_every_way(trial *t, layout first, layout step) {
    for (int isa = 0; isa < LANE_ISA_COUNT; isa++) {
        if ((int)lane_isa_restrict(1u << isa) != isa) continue;
        for (layout where = first; where < LAYOUT_COUNT; where += step) trial_run(t, NULL, where);
    }
}

void test_every_length(void) {
    static const size_t longer[] = {255, 256, 257, 1023, 1024, 1025, 1087, 1088, 2047, 2048, 2113, 3079};
    enum { EVERY_LENGTH_BELOW = 200 };
    trial t = trial_create();
    u64 seed = 0;
    for (const routine *r = routines; r < routines + routine_count; r++) {
        CHECK(r->run(&(call){.value = &seed, .n = 0}) == 0);
        for (size_t i = 0; i < EVERY_LENGTH_BELOW + COUNT(longer); i++) {
            for (share chosen = 0; chosen < SHARE_COUNT; chosen++) {
                if (++seed % 7 != 0 && quick) continue;
                trial_prepare(&t, r, i < EVERY_LENGTH_BELOW ? i : longer[i - EVERY_LENGTH_BELOW], chosen, seed);
                run_every_way(&t, quick ? seed / 7 % 3 : 0, quick ? 3 : 1);
            }
        }
    }
    trial_destroy(&t);
}

void test_tile_edges(void) {
    static const struct {
        size_t tiles;
        int extra;
    } lengths[] = {{1, -1}, {1, 0}, {1, 1}, {1, 2}, {2, 0}, {2, 1}, {3, 77}};
    trial t = trial_create();
    u64 seed = 0;
    for (const routine *r = routines; r < routines + routine_count; r++) {
        for (size_t i = 0; i < COUNT(lengths); i++) {
            if (++seed % 5 != 0 && quick) continue;
            share chosen = i + 1 == COUNT(lengths) ? SHARE_IN_PATCHES : seed % SHARE_COUNT;
            trial_prepare(&t, r, lengths[i].tiles * tile_items(r) + (size_t)lengths[i].extra, chosen, seed);
            for (int streams = 0; streams < 2; streams++) {
                force_streaming(streams);
                run_every_way(&t, quick ? seed % 3 : 0, quick ? 3 : 1);
            }
        }
    }
    trial_destroy(&t);
}

/* Every pair of awkward values meets: as item and value, as neighbours, and at the start of a scan. */
void test_every_test_and_value(void) {
    enum { PAIRS = AWKWARD_VALUES * AWKWARD_VALUES };
    trial t = trial_create();
    for (const routine *r = routines; r < routines + routine_count; r++) {
        if (flag_width(r)) continue;
        const size_t width = r->type.width;
        trial_prepare(&t, r, r->is_scan ? 3 : r->inputs == TAKES_TESTED ? 5 * AWKWARD_VALUES : 2 * PAIRS, SHARE_ALL, 1);
        const size_t variants = r->is_scan                  ? PAIRS
                                : r->inputs == TAKES_TESTED ? (LANE_GREATER + 2) * AWKWARD_VALUES
                                                            : 1;
        for (size_t variant = 0; variant < variants; variant++) {
            for (size_t i = 0; i < t.model.n; i++) {
                size_t pair = r->is_scan ? variant : i / 2, which = i % 2 ? pair : pair / AWKWARD_VALUES;
                u64 item = awkward_value(r->type, (r->inputs == TAKES_TESTED ? i : which) % AWKWARD_VALUES);
                memcpy(t.clean[ARRAY_X] + i * width, &item, width);
            }
            t.model.test = (lane_test)(variant / AWKWARD_VALUES);
            t.value = awkward_value(r->type, variant % AWKWARD_VALUES);
            trial_consult_oracle(&t);
            run_every_way(&t, BEFORE_GUARD, DST_ON_X);
        }
    }
    trial_destroy(&t);
}
