/* Integers in base 16. */
#include "text/parse/digits.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef u8 sixteen_bytes __attribute__((vector_size(16)));
typedef u64 two_words __attribute__((vector_size(16)));

typedef struct {
    u64 value;
    unsigned count;
} hex_digits;

static bool is_hex_digit(char c) { return is_digit(c) || (u8)(lower_case(c) - 'a') < 6; }

INLINE two_words load_sixteen(const char *text, size_t size, size_t at) {
    two_words words;
    if (size - at >= sizeof words) return memcpy(&words, text + at, sizeof words), words;
    return (two_words){word_at(text, size, at), size - at > 8 ? later_word(text, size, at + 8) : 0};
}

/* How many bytes are all ones before the first that is zero. */
INLINE unsigned leading_run(sixteen_bytes passed) {
#ifdef __SSE2__
    return (unsigned)__builtin_ctz((unsigned)_mm_movemask_epi8((__m128i)passed) + 1);
#else
    /* Bit 63 stands in for the first bit of a ninth byte. */
    const two_words stops = (~(two_words)passed & EACH_BYTE(1)) | (u64)1 << 63;
    const unsigned first = (unsigned)(__builtin_ctzll(stops[0]) + 1) / 8,
                   second = (unsigned)(__builtin_ctzll(stops[1]) + 1) / 8;
    return first + (second & -(first / 8));
#endif
}

/* Up to 16 digits from text[at], with no branch on how many. */
INLINE hex_digits read_sixteen(const char *text, size_t size, size_t at) {
    const two_words words = load_sixteen(text, size, at);
    const sixteen_bytes digits = (sixteen_bytes)words - '0', letters = ((sixteen_bytes)words | 0x20) - 'a';
    const sixteen_bytes are_digits = (sixteen_bytes)(digits < 10), are_letters = (sixteen_bytes)(letters < 6);

    two_words joined = (two_words)((digits & are_digits) | ((letters + 10) & are_letters));
    joined = (joined << 4 | joined >> 8) & 0x00FF00FF00FF00FF;
    joined = (joined << 8 | joined >> 16) & 0x0000FFFF0000FFFF;
    joined = (joined << 16 | joined >> 32) & 0xFFFFFFFF;

    const unsigned count = leading_run(are_digits | are_letters);
    return (hex_digits){(joined[0] << 32 | joined[1]) >> (64 - 4 * count) % 64, count};
}

lane_text lane_read_hex(void *dst, const char *text, size_t size, const syntax *how) {
    size_t at = 0;
    if (UNLIKELY(is_sign(text[0]))) at++;
    if (size - at > 2 && lower_case(text[at + 1]) == 'x' && text[at] == '0' && is_hex_digit(text[at + 2])) at += 2;
    hex_digits next = read_sixteen(text, size, at);
    if (next.count == 0) return NO_NUMBER;

    digit_run run = {next.value, at + next.count};
    bool is_too_large = false;
    for (; UNLIKELY(run.end < size && is_hex_digit(text[run.end])); run.end += next.count) {
        next = read_sixteen(text, size, run.end);
        is_too_large |= run.wrapped >> (64 - 4 * next.count) != 0;
        run.wrapped = run.wrapped << 4 << 4 * (next.count - 1) | next.value;
    }
    return is_too_large ? (lane_text){run.end, LANE_OVERFLOW} : finish_integer(dst, run, text[0], how->type);
}
