#include "text/digits.h"

const uint64_t lane_small_powers_of_ten[20] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                               1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};

#define ENTRY(...)                                                                                                     \
    { __VA_ARGS__ }
#define TEN(...)                                                                                                       \
    ENTRY(__VA_ARGS__, '0'), ENTRY(__VA_ARGS__, '1'), ENTRY(__VA_ARGS__, '2'), ENTRY(__VA_ARGS__, '3'),                \
        ENTRY(__VA_ARGS__, '4'), ENTRY(__VA_ARGS__, '5'), ENTRY(__VA_ARGS__, '6'), ENTRY(__VA_ARGS__, '7'),            \
        ENTRY(__VA_ARGS__, '8'), ENTRY(__VA_ARGS__, '9')
#define HUNDRED(...)                                                                                                   \
    TEN(__VA_ARGS__, '0'), TEN(__VA_ARGS__, '1'), TEN(__VA_ARGS__, '2'), TEN(__VA_ARGS__, '3'), TEN(__VA_ARGS__, '4'), \
        TEN(__VA_ARGS__, '5'), TEN(__VA_ARGS__, '6'), TEN(__VA_ARGS__, '7'), TEN(__VA_ARGS__, '8'),                    \
        TEN(__VA_ARGS__, '9')
#define THOUSAND(...)                                                                                                  \
    HUNDRED(__VA_ARGS__, '0'), HUNDRED(__VA_ARGS__, '1'), HUNDRED(__VA_ARGS__, '2'), HUNDRED(__VA_ARGS__, '3'),        \
        HUNDRED(__VA_ARGS__, '4'), HUNDRED(__VA_ARGS__, '5'), HUNDRED(__VA_ARGS__, '6'), HUNDRED(__VA_ARGS__, '7'),    \
        HUNDRED(__VA_ARGS__, '8'), HUNDRED(__VA_ARGS__, '9')

const char lane_digit_triples[1001][4] = {THOUSAND('0'), {'0'}};
