typedef long double number;
#include "plain.h"
#include "reference.h"

#define ONE(name)                                                                                                      \
    number by_long_double_##name(number x, number y) { return (void)y, plain_##name(x); }
#define TWO(name)                                                                                                      \
    number by_long_double_##name(number x, number y) { return plain_##name(x, y); }
#define MATHS(name, operands, ...) BY_ARITY(operands, ONE, TWO, name)
#include "array/maths/maths.def"
