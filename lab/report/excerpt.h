/* Which rows of a long listing or diff are worth a terminal's room. */
#ifndef LAB_EXCERPT_H
#define LAB_EXCERPT_H

#include "profile/assembly/assembly.h"

/* The instruction of a row on one side, or NULL. */
const Instruction *row_instruction(const AssemblyFunction *function, const DiffRow *row, size_t side);

/* Its share of the function's samples on that side. */
double row_share(const AssemblyFunction *function, const DiffRow *row, size_t side);

bool row_is_in_hot_loop(const AssemblyFunction *function, const DiffRow *row);

/* A flag for each DiffRow of `rows`: the hot loop or else the hottest stretches, and some of the changes. */
bool *excerpt_rows(const AssemblyFunction *function, const GArray *rows);

#endif
