/* The true values of the element-wise maths functions. Those of one operand ignore y. */
#ifndef TESTS_ARRAY_MATHS_REFERENCE_H
#define TESTS_ARRAY_MATHS_REFERENCE_H

typedef long double reference(long double x, long double y);

/* X(name) for the rows of maths.def that have one result for each element, by how many operands they take. */
#define BY_ARITY(operands, ONE, TWO, name) operands##_ARITY(ONE, TWO, name)
#define UNARY_ARITY(ONE, TWO, name) ONE(name)
#define BINARY_ARITY(ONE, TWO, name) TWO(name)
#define BINARY_X_ARITY BINARY_ARITY
#define BINARY_Y_ARITY BINARY_ARITY
#define BY_EXPONENT_ARITY BINARY_ARITY
#define UNARY_PAIR_ARITY(...)
#define WHOLE_ARRAY_ARITY(...)

/* by_mpfr_exp, by_long_double_exp and their kin. by_double is for the sweep over all floats, so it has one operand. */
#define DECLARE_TWO_(name) reference by_mpfr_##name, by_long_double_##name;
#define DECLARE_ONE_(name) DECLARE_TWO_(name) double by_double_##name(double x);
#define MATHS(name, operands, ...) BY_ARITY(operands, DECLARE_ONE_, DECLARE_TWO_, name)
#include "array/maths/maths.def"
#undef MATHS

#endif
