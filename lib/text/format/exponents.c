#include "text/format/exponents.h"

#define UNITS(e) ((e) < 0 ? -(e) : (e))
#define DIGITS(e) (1 + (UNITS(e) > 9) + (UNITS(e) > 99))
#define PADDED(e) (UNITS(e) * (DIGITS(e) == 1 ? 100 : DIGITS(e) == 2 ? 10 : 1))
#define ENTRY(e)                                                                                                       \
    {                                                                                                                  \
        {'e', (e) < 0 ? '-' : '+', '0' + PADDED(e) / 100, '0' + PADDED(e) / 10 % 10, '0' + PADDED(e) % 10},            \
            2 + DIGITS(e)                                                                                              \
    }

#define FOUR(e) ENTRY(e), ENTRY((e) + 1), ENTRY((e) + 2), ENTRY((e) + 3)
#define SIXTEEN(e) FOUR(e), FOUR((e) + 4), FOUR((e) + 8), FOUR((e) + 12)
#define SIXTY_FOUR(e) SIXTEEN(e), SIXTEEN((e) + 16), SIXTEEN((e) + 32), SIXTEEN((e) + 48)
#define HALF(e) SIXTY_FOUR(e), SIXTY_FOUR((e) + 64), SIXTY_FOUR((e) + 128), SIXTY_FOUR((e) + 192), SIXTY_FOUR((e) + 256)

const exponent_text lane_exponent_texts[EXPONENT_COUNT] = {HALF(LEAST_EXPONENT), HALF(LEAST_EXPONENT + 320)};
