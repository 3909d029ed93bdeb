/* The one rule that turns a measured ratio into a verdict. */
#ifndef LAB_VERDICT_H
#define LAB_VERDICT_H

#include "results/results.h"
#include "stats/summary.h"

#include <stdbool.h>

/* In the order that reports list them. */
typedef enum { VERDICT_SLOWER, VERDICT_FASTER, VERDICT_INCONCLUSIVE, VERDICT_SAME, VERDICT_COUNT } Verdict;

/* The chance that a whole comparison of equal sides has any false alarm. */
#define FALSE_ALARM_BUDGET 0.01

/* The smallest change that matters, unless the user says otherwise. */
#define USUAL_THRESHOLD 0.01

/* B over A. Without an interval, its ends are NaN. */
typedef struct {
    double estimate, low, high;
} Ratio;

Ratio ratio_from_logs(Interval logs);

/* `threshold` is a share: 0.01 for 1%. */
Verdict verdict_of(Ratio ratio, double threshold);

/* `verdict_of` takes lower for better; this corrects it for a metric that points another way. */
Verdict verdict_towards(Direction direction, Verdict verdict);

bool verdict_is_change(Verdict verdict);
const char *verdict_name(Verdict verdict);

#endif
