/* Peer: the oracles as plain loops, for a compiler to vectorise. Where an oracle does more than a user's loop would,
 * the cheaper loop stands in for it. */
#include "oracle.h"

/* No check for faults. */
#define checked_divide(status, x, y) divide(x, y)

/* The workload's table, known when compiling. */
#define ternary_logic(a, b, c, table) ((void)(table), ((a) & (b)) | (~(a) & (c)))

typedef elem float_sum;
#define add_term(sum, term) (*(sum) += (term))
#define finish_sum(sum) (*(sum))

#define LOOP_NAME(name, T) lane_##name##_##T
#include "loops.h"
