#pragma once

#include "support.h"

// Sizes, counts, indices and run lengths above 2^32. Each machine has its own way to get there.
void check_huge(Dice &dice);
