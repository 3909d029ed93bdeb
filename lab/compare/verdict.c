#include "compare/verdict.h"

#include <math.h>

Ratio ratio_from_logs(Interval logs) {
    return (Ratio){exp(logs.centre), exp(logs.centre - logs.margin), exp(logs.centre + logs.margin)};
}

Verdict verdict_of(Ratio ratio, double threshold) {
    if (ratio.low > 1 && ratio.estimate > 1 + threshold) return VERDICT_SLOWER;
    if (ratio.high < 1 && ratio.estimate < 1 - threshold) return VERDICT_FASTER;
    if (ratio.low >= 1 - threshold && ratio.high <= 1 + threshold) return VERDICT_SAME;
    return VERDICT_INCONCLUSIVE;
}

Verdict verdict_towards(Direction direction, Verdict verdict) {
    if (direction == BETTER_LOWER || !verdict_is_change(verdict)) return verdict;
    if (direction == BETTER_UNKNOWN) return VERDICT_INCONCLUSIVE;
    return verdict == VERDICT_SLOWER ? VERDICT_FASTER : VERDICT_SLOWER;
}

bool verdict_is_change(Verdict verdict) { return verdict == VERDICT_SLOWER || verdict == VERDICT_FASTER; }

const char *verdict_name(Verdict verdict) {
    static const char *const names[VERDICT_COUNT] = {"slower", "faster", "inconclusive", "same"};
    return names[verdict];
}
