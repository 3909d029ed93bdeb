typedef double number;
#include "plain.h"
#include "reference.h"

#define ONE(name)                                                                                                      \
    number by_double_##name(number x) { return plain_##name(x); }
#define TWO(name)
#define MATHS(name, operands, ...) BY_ARITY(operands, ONE, TWO, name)
#include "array/maths/maths.def"
