/* The oracles that test_array holds the maths functions to: what the library itself gives for each element alone. So no
 * result may depend on its position or its neighbours. test_maths checks that the results are accurate. */
#include "array/signatures.h"

#include <lane/maths.h>

typedef ELEM_NAME elem;
#define NAMED(prefix, name) NAMED_(prefix, name, ELEM_NAME)
#define NAMED_(prefix, name, type) NAMED__(prefix, name, type)
#define NAMED__(prefix, name, type) prefix##_##name##_##type
#define EACH for (size_t i = 0; i < n; i++)

#define UNARY_ALONE(name) EACH NAMED(lane, name)(dst + i, x + i, 1)
#define BINARY_ALONE(name) EACH NAMED(lane, name)(dst + i, x + i, y + i, 1)
#define BY_EXPONENT_ALONE(name) EACH NAMED(lane, name)(dst + i, x + i, y, 1)
#define BINARY_X_ALONE(name) EACH NAMED(lane, pow)(dst + i, &x, y + i, 1)
#define BINARY_Y_ALONE(name) EACH NAMED(lane, pow)(dst + i, x + i, &y, 1)
#define UNARY_PAIR_ALONE(name) EACH name##_alone(dst + i, rest + i, x + i)
#define WHOLE_ARRAY_ALONE(name) NAMED(lane, name)(dst, x, n)

static void sincos_alone(elem *sine, elem *cosine, const elem *x) {
    NAMED(lane, sin)(sine, x, 1);
    NAMED(lane, cos)(cosine, x, 1);
}

static void sincospi_alone(elem *sine, elem *cosine, const elem *x) {
    NAMED(lane, sinpi)(sine, x, 1);
    NAMED(lane, cospi)(cosine, x, 1);
}

#define MATHS(name, operands, ...)                                                                                     \
    void NAMED(oracle, name) PARAMETERS(operands, elem);                                                               \
    void NAMED(oracle, name) PARAMETERS(operands, elem) { operands##_ALONE(name); }
#include "array/maths/maths.def"
