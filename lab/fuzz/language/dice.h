/* The generator's random numbers, which depend on nothing but the seed. C leaves the order of operands and arguments
   open, so no expression may throw twice unless &&, || or ?: orders the throws. */
#ifndef LAB_FUZZ_DICE_H
#define LAB_FUZZ_DICE_H

#include <glib.h>
#include <stdbool.h>

typedef struct {
    guint64 state;
} FuzzDice;

/* SplitMix64. */
static inline guint64 dice_bits(FuzzDice *dice) {
    guint64 bits = dice->state += 0x9e3779b97f4a7c15;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111eb;
    return bits ^ bits >> 31;
}

static inline int dice_below(FuzzDice *dice, int limit) {
    return (int)((dice_bits(dice) >> 32) * (guint64)limit >> 32);
}
static inline bool dice_percent(FuzzDice *dice, int percent) { return dice_below(dice, 100) < percent; }

#define DICE_PICK(dice, choices) (choices)[dice_below(dice, G_N_ELEMENTS(choices))]

#endif
