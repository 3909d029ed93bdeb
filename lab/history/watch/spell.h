/* The runs on the two sides of one benchmark's step, over which the others can be asked how they moved. */
#ifndef LAB_SPELL_H
#define LAB_SPELL_H

#include "results/finding.h"

/* The positions of two levels: [begin, earliest), and [latest, end). */
typedef struct {
    guint begin, earliest, latest, end;
} Spell;

/* The finding's own levels, or their nearest hundred points. */
Spell spell_of(const Finding *finding);

/* Only the foot and the top of a drift. */
Spell spell_of_drift(const Finding *finding);

/* Of the medians, the later over the earlier. NaN if it was not measured on both sides. */
double spell_ratio(Spell spell, const Series *series);

#endif
