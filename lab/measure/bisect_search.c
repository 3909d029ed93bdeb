/* Each position that is measured gets a level: its log ratio to the fixed end. Between two neighbouring levels lies a
 * gap. The search splits the gap that holds most of what is still unexplained, until a gap has nothing inside; then it
 * measures across it. No half is ever ruled out, so correcting a level is all that it takes to recover from it. */
#include "measure/bisect_search.h"

#include "base/order.h"

#include <math.h>

enum {
    MOST_READINGS = 9,      /* of one pair */
    READINGS_IN_DOUBT = 3,  /* of a new level */
    MOST_CONFIRMATIONS = 3, /* tries across one gap */
    MOST_UNUSABLE = 32,     /* in one gap, before the rest are left as candidates untried */
    MOST_EXTRA_LEVELS = 40, /* beyond those of two plain bisections */
    MOST_JUMPS = 12
};

/* A part of the change below this share is not worth more builds. */
static const double negligible_share = 0.05;

/* Readings of one pair. */
typedef struct {
    guint tries, count;
    double centres[MOST_READINGS], margins[MOST_READINGS];
} Pool;

typedef enum { GAP_OPEN, GAP_CONFIRMED, GAP_REFUTED } GapState;

typedef struct {
    Pool level;
    Pool across; /* this and what follows are about the gap that ends here */
    guint confirmations;
    GapState state;
} Position;

typedef struct {
    const Search *search;
    Position **positions; /* NULL until tried */
    guint levels;
    bool stopped;
} State;

typedef struct {
    guint from, to;
} Gap;

/* The median, so that a reading that is confident and wrong is outvoted. */
static Interval pooled(const Pool *pool) {
    return (Interval){stats_median(pool->centres, pool->count),
                      stats_median(pool->margins, pool->count) / sqrt(pool->count)};
}

static void pool_add(Pool *pool, Ratio ratio) {
    pool->centres[pool->count] = log(ratio.estimate);
    pool->margins[pool->count++] = log(ratio.high / ratio.estimate);
}

static bool read_once(State *state, Pool *pool, guint from, guint to) {
    if (state->stopped || pool->tries == MOST_READINGS) return false;
    Ratio ratio;
    ProbeStatus status = state->search->probe(state->search->context, from, to, pool->tries++, &ratio);
    state->stopped = status == PROBE_STOPPED;
    if (status != PROBE_MEASURED || !isfinite(log(ratio.estimate))) return false;
    pool_add(pool, ratio);
    return true;
}

/* One more reading, and a casting vote if it contradicts the others. */
static void read_again(State *state, Pool *pool, guint from, guint to) {
    if (!pool->count && !read_once(state, pool, from, to)) return;
    Interval before = pooled(pool);
    if (!read_once(state, pool, from, to)) return;
    double allowed = fmax(hypot(before.margin, pool->margins[pool->count - 1]), state->search->threshold / 2);
    if (fabs(pool->centres[pool->count - 1] - before.centre) > allowed) read_once(state, pool, from, to);
}

static Position *position_at(State *state, guint at) {
    if (!state->positions[at]) state->positions[at] = g_new0(Position, 1);
    return state->positions[at];
}

static bool has_level(const State *state, guint at) {
    return at == 0 || (state->positions[at] && state->positions[at]->level.count);
}

/* The fixed end is never tried, and is at 0. */
static Interval level_of(const State *state, guint at) {
    return state->positions[at] ? pooled(&state->positions[at]->level) : (Interval){0, 0};
}

static double total_of(const State *state) { return level_of(state, state->search->last).centre; }

static Interval rise_of(const State *state, Gap gap) {
    Interval from = level_of(state, gap.from), to = level_of(state, gap.to);
    return (Interval){to.centre - from.centre, hypot(from.margin, to.margin)};
}

/* Start with an empty gap at 0. */
static bool next_gap(const State *state, Gap *gap) {
    if (gap->to == state->search->last) return false;
    gap->from = gap->to++;
    while (!has_level(state, gap->to)) gap->to++;
    return true;
}

/* A change that only just passes the threshold may seem smaller across one commit. */
static double smallest_jump(const State *state) { return fmin(state->search->threshold, fabs(total_of(state)) / 2); }

static bool is_change(Interval logs, double threshold) {
    return verdict_is_change(verdict_of(ratio_from_logs(logs), threshold));
}

static double negligible(const State *state) {
    return fmax(smallest_jump(state), negligible_share * fabs(total_of(state)));
}

/* Intervals are wide enough to be almost never wrong, so a rest of half their width is worth a look. */
static bool is_explained(const State *state, Interval rest) {
    return fabs(rest.centre) < fmax(negligible(state), fmin(rest.margin / 2, fabs(total_of(state)) / 3));
}

static bool choose_gap(const State *state, Gap *chosen) {
    Interval rest = level_of(state, state->search->last);
    guint jumps = 0;
    for (Gap gap = {0}; next_gap(state, &gap);) {
        if (state->positions[gap.to]->state != GAP_CONFIRMED) continue;
        Interval rise = rise_of(state, gap);
        rest = (Interval){rest.centre - rise.centre, hypot(rest.margin, rise.margin)};
        jumps++;
    }
    if (jumps == MOST_JUMPS || is_explained(state, rest)) return false;

    double largest = negligible(state);
    *chosen = (Gap){0};
    for (Gap gap = {0}; next_gap(state, &gap);) {
        double rise = rise_of(state, gap).centre * copysign(1, rest.centre);
        if (state->positions[gap.to]->state != GAP_OPEN || rise <= largest) continue;
        largest = rise;
        *chosen = gap;
    }
    return chosen->to != 0;
}

/* The middle of the longest run of untried positions, or 0. Commits tend to be broken in stretches, so runs at the
 * gap's ends come first: they find a stretch's edges in a few builds. */
static guint choose_inside(const State *state, Gap gap) {
    guint chosen = 0, best = 0, unusable = 0;
    for (guint start = gap.from, end = start + 1; end <= gap.to; end++) {
        if (!state->positions[end]) continue;
        unusable += end != gap.to;
        bool at_an_end = start == gap.from || end == gap.to;
        guint merit = end - start == 1 ? 0 : end - start + (at_an_end ? state->search->last : 0);
        if (merit > best) {
            best = merit;
            chosen = start + (end - start) / 2;
        }
        start = end;
    }
    return best > state->search->last || unusable < MOST_UNUSABLE ? chosen : 0;
}

/* A level is plain when it clearly sides with one end of its gap. One that lies elsewhere must do so twice. */
static bool is_doubtful(const State *state, Gap gap, guint at) {
    Interval level = level_of(state, at);
    double from = level_of(state, gap.from).centre, to = level_of(state, gap.to).centre, rise = fabs(to - from);
    bool near_an_end = fmin(fabs(level.centre - from), fabs(level.centre - to)) < rise / 4;
    if (near_an_end) return level.margin > fabs(level.centre - (from + to) / 2);
    return state->positions[at]->level.count < 2 || level.margin > rise / 4;
}

static void split(State *state, Gap gap, guint at) {
    Pool *level = &position_at(state, at)->level;
    if (!read_once(state, level, 0, at)) return;
    state->levels++;
    while (!state->search->exact && !state->stopped && level->tries < READINGS_IN_DOUBT && is_doubtful(state, gap, at))
        read_again(state, level, 0, at);
}

static void confirm(State *state, Gap gap) {
    Position *end = state->positions[gap.to];
    Interval rise = rise_of(state, gap);
    if (state->search->exact) {
        /* Outputs with a tolerance can drift from the fixed end's, with each commit close to its parent. */
        if (gap.from == 0 || !read_once(state, &end->across, gap.from, gap.to)) end->across = end->level;
        end->state = GAP_CONFIRMED;
        return;
    }
    /* From the fixed end, the level is the direct measurement. */
    read_again(state, gap.from == 0 ? &end->level : &end->across, gap.from, gap.to);
    if (gap.from == 0) end->across = end->level;

    Interval across = end->across.count ? pooled(&end->across) : (Interval){0, INFINITY};
    bool moved = is_change(across, smallest_jump(state)) && across.centre * rise.centre > 0;
    bool agrees = fabs(across.centre - rise.centre) < fabs(rise.centre) / 3;
    bool last_try = ++end->confirmations == MOST_CONFIRMATIONS;
    if ((moved && agrees) || last_try) {
        end->state = moved ? GAP_CONFIRMED : GAP_REFUTED;
    } else if (gap.from != 0) {
        read_again(state, &state->positions[gap.from]->level, 0, gap.from);
        read_again(state, &end->level, 0, gap.to);
    }
}

static void narrow(State *state) {
    guint most_levels = 2 * g_bit_storage(state->search->last) + MOST_EXTRA_LEVELS;
    for (Gap gap; !state->stopped && choose_gap(state, &gap);) {
        guint inside = choose_inside(state, gap);
        if (!inside)
            confirm(state, gap);
        else if (state->levels < most_levels)
            split(state, gap, inside);
        else
            state->positions[gap.to]->state = GAP_REFUTED;
    }
}

/* A jump that agrees with the whole change needs no second reading. */
static bool try_suspects(State *state, GArray *jumps) {
    const GArray *suspects = state->search->suspects;
    Interval rest = level_of(state, state->search->last);
    for (guint i = 0; suspects && i < suspects->len; i++) {
        Jump jump = g_array_index(suspects, Jump, i);
        Pool pool = {0};
        if (!read_once(state, &pool, jump.from, jump.to)) continue;
        Interval across = pooled(&pool);
        if (!is_change(across, smallest_jump(state))) continue;
        /* Outputs that differ across a commit may have differed before it. */
        Pool before = {0};
        if (state->search->exact && jump.from != 0 &&
            (!read_once(state, &before, 0, jump.from) || is_change(pooled(&before), smallest_jump(state))))
            continue;
        jump.ratio = ratio_from_logs(across);
        bool leads =
            jumps->len && (across.centre - log(g_array_index(jumps, Jump, 0).ratio.estimate)) * total_of(state) > 0;
        g_array_insert_val(jumps, leads ? 0 : jumps->len, jump);
        rest = (Interval){rest.centre - across.centre, hypot(rest.margin, across.margin)};
        if (is_explained(state, rest)) return true;
    }
    g_array_set_size(jumps, 0);
    return false;
}

static bool change_stands(State *state) {
    const Search *search = state->search;
    Pool *total = &state->positions[search->last]->level;
    if (search->exact) return is_change(pooled(total), search->threshold);
    read_again(state, total, 0, search->last);
    if (verdict_of(ratio_from_logs(pooled(total)), search->threshold) == VERDICT_INCONCLUSIVE)
        read_again(state, total, 0, search->last);
    return is_change(pooled(total), search->threshold);
}

/* How much of a jump was neither undone later, nor only undid an earlier one. */
static double lasting_part(const State *state, const Jump *jump) {
    double sign = copysign(1, total_of(state)), kept = INFINITY;
    for (Gap gap = {.to = jump->from}; next_gap(state, &gap);)
        if (state->positions[gap.to]->state == GAP_CONFIRMED || gap.to == state->search->last)
            kept = fmin(kept, sign * level_of(state, gap.to).centre);
    if (sign * log(jump->ratio.estimate) < 0) return -INFINITY;
    return kept - fmax(sign * level_of(state, jump->from).centre, 0);
}

static int most_lasting_first(gconstpointer left, gconstpointer right, gpointer state) {
    double a = lasting_part(state, left), b = lasting_part(state, right);
    return ORDER(b, a);
}

static void gather(State *state, SearchResult *result) {
    double total = total_of(state);
    bool begun = false;
    for (Gap gap = {0}; next_gap(state, &gap);) {
        const Position *end = state->positions[gap.to];
        if (end->state == GAP_CONFIRMED)
            g_array_append_vals(result->jumps, &((Jump){gap.from, gap.to, ratio_from_logs(pooled(&end->across))}), 1);
        if (!begun) result->first = gap.from;
        begun |= level_of(state, gap.to).centre / total > negligible_share;
        if (level_of(state, gap.from).centre / total < 1 - negligible_share) result->last = gap.to;
    }
    g_array_sort_with_data(result->jumps, most_lasting_first, state);
}

static SearchStatus run(State *state, SearchResult *result) {
    const Search *search = state->search;
    Pool *total = &position_at(state, search->last)->level;
    if (search->opening) {
        pool_add(total, *search->opening);
        total->tries = 1;
    } else if (!read_once(state, total, 0, search->last)) {
        return SEARCH_UNUSABLE;
    }
    if (!try_suspects(state, result->jumps)) {
        if (!change_stands(state)) return SEARCH_UNCHANGED;
        narrow(state);
        gather(state, result);
    }
    result->total = ratio_from_logs(pooled(total));
    return result->jumps->len || is_change(pooled(total), search->threshold) ? SEARCH_CHANGED : SEARCH_UNCHANGED;
}

SearchResult bisect_search(const Search *search) {
    State state = {.search = search, .positions = g_new0(Position *, search->last + 1)};
    SearchResult result = {.jumps = g_array_new(FALSE, FALSE, sizeof(Jump)), .last = search->last};
    result.status = run(&state, &result);
    if (state.stopped) result.status = SEARCH_STOPPED;
    for (guint i = 0; i <= search->last; i++) g_free(state.positions[i]);
    g_free(state.positions);
    return result;
}

void search_result_clear(SearchResult *result) { g_clear_pointer(&result->jumps, g_array_unref); }
