/* Defines LOOP_NAME(name, T), with the public function's signature, for each routine of type ELEM_NAME: a plain loop
 * round its oracle. The includer provides float_sum, start_sum, add_term and finish_sum. */
#ifndef TESTS_ARRAY_LOOPS_H
#define TESTS_ARRAY_LOOPS_H

#include "array/signatures.h"

#define EACH_ELEMENT for (size_t i = 0; i < n; i++)
#define NOTHING_LOOP(oracle, ...) EACH_ELEMENT dst[i] = oracle(__VA_ARGS__)
#define STATUS_LOOP(oracle, ...)                                                                                       \
    lane_status status = LANE_OK;                                                                                      \
    EACH_ELEMENT dst[i] = oracle(&status, __VA_ARGS__);                                                                \
    return status
#define TOTAL_LOOP(oracle, ...)                                                                                        \
    u64 total = 0;                                                                                                     \
    EACH_ELEMENT total += oracle(__VA_ARGS__);                                                                         \
    return total
#define WIDE_SUM_LOOP TOTAL_LOOP
#define WIDE_PRODUCT_LOOP(oracle, ...)                                                                                 \
    u64 product = 1;                                                                                                   \
    EACH_ELEMENT product *= oracle(__VA_ARGS__);                                                                       \
    return product
#define SUM_LOOP(...) FLOAT_LOOP_(false, __VA_ARGS__)
#define PRODUCT_LOOP(...) FLOAT_LOOP_(true, __VA_ARGS__)
#define FLOAT_LOOP_(multiplies, oracle, ...)                                                                           \
    float_sum sum;                                                                                                     \
    start_sum(&sum, multiplies);                                                                                       \
    EACH_ELEMENT add_term(&sum, multiplies, oracle(__VA_ARGS__));                                                      \
    return finish_sum(&sum, multiplies)
#define WINNER_LOOP(wins, value)                                                                                       \
    elem best = wins##_never;                                                                                          \
    EACH_ELEMENT best = wins(value, best) ? value : best;                                                              \
    return best
#define INDEX_LOOP(wins, value)                                                                                        \
    elem best = wins##_never;                                                                                          \
    ptrdiff_t index = n ? 0 : -1;                                                                                      \
    EACH_ELEMENT if (wins(value, best)) best = value, index = (ptrdiff_t)i;                                            \
    return index
#define ANY_LOOP(oracle, ...)                                                                                          \
    EACH_ELEMENT if (oracle(__VA_ARGS__)) return true;                                                                 \
    return false
#define ALL_LOOP(oracle, ...)                                                                                          \
    EACH_ELEMENT if (!oracle(__VA_ARGS__)) return false;                                                               \
    return true
#define MEAN_LOOP STATISTIC_LOOP
#define STATISTIC_LOOP(oracle, ...) return THIRD_(__VA_ARGS__, oracle(x, y, n), oracle(x, n), )
#define THIRD_(first, second, third, ...) third

/* Each input brings its comma, so the list follows the oracle's name. */
#define ELEMENT_(role, T, name) role##_ELEMENT_(name)
#define OUTPUT_ELEMENT_(name) name##_ELEMENT_
#define dst_ELEMENT_
#define rest_ELEMENT_ , &rest[i]
#define ARRAY_ELEMENT_(name) , name[i]
#define SCALAR_ELEMENT_(name) , name
#define EXPAND_(macro, ...) macro(__VA_ARGS__)

/* The build defines ELEM_IS_<type> as a comma for this type alone, which moves KEEP_ into second place. */
#define IF_ELEM_IS(T) SECOND_OF_(ELEM_IS_##T KEEP_, DROP_, )
#define SECOND_OF_(...) SECOND_(__VA_ARGS__)
#define SECOND_(first, second, ...) second
#define KEEP_(...) __VA_ARGS__
#define DROP_(...)

#define DEFINE_LOOP_(head, body)                                                                                       \
    __attribute__((visibility("default"))) head;                                                                       \
    head { body; }
#define ROUTINE(T, K, name, returns, operands, oracle)                                                                 \
    IF_ELEM_IS(T)                                                                                                      \
    (DEFINE_LOOP_(RETURN_TYPE(returns, T) LOOP_NAME(name, T) PARAMETERS(operands, T),                                  \
                  EXPAND_(returns##_LOOP, oracle operands(ELEMENT_, T))))
#define WITHOUT_MATHS
#include "array/operations.def"
#undef ROUTINE

#endif
