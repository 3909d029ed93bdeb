/* Random values and immediates, leaning to those that optimisers treat specially. */
#ifndef LAB_FUZZ_VALUES_H
#define LAB_FUZZ_VALUES_H

#include "fuzz/language/dice.h"
#include "fuzz/language/tree.h"

/* Fills an input or a constant that plays a role for an operation on vectors of type `subject`. */
void fuzz_choose_value(FuzzDice *dice, FuzzNode *node, FuzzRole role, const FuzzType *subject);

int fuzz_choose_immediate(FuzzDice *dice, const FuzzOperand *operand, const FuzzType *subject);

/* `count` lane numbers, for a shuffle of two vectors of `lanes` each. */
void fuzz_choose_pattern(FuzzDice *dice, guint8 *pattern, int count, int lanes);

#endif
