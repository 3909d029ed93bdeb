#include "stats/steps/rules.h"
bool drift_find(const Trace *trace, int begin, int end, double least_change, Step *step) {
    (void)trace, (void)begin, (void)end, (void)least_change, (void)step;
    return false;
}
