#pragma once

#include "support.h"

// Sizes, counts, indices and run lengths above 2^32. Skips on a GPU with too little memory.
void check_huge(Dice &dice);
