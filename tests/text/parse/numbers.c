/* Single numbers against the model. */
#include "judge.h"
#include "tests.h"
#include "texts.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SIXTEEN_BLANKS "                "

/* The text alone, with more after it, and as a field in a column that is long enough for a vector kernel. */
static void judge_everywhere(reading r, const char *text, size_t size) {
    static const char before[] = "1\n2\n",
                      after[] = "\n3\n4\n5\n6\n7\n8\n9\n" SIXTEEN_BLANKS SIXTEEN_BLANKS SIXTEEN_BLANKS SIXTEEN_BLANKS
                                "1\n2\n3\n";
    char column[sizeof before + 2 * LONGEST_NUMBER + sizeof after], *field = stpcpy(column, before);
    const char *end = stpcpy(mempcpy(field, text, size), after);
    judge_number(r, text, size);
    judge_number(r, field, (size_t)(end - field));
    judge_column(r, 20, column, (size_t)(end - column));
}

void test_short_texts(void) {
    char text[8];
    for (size_t size = 0; size <= (quick ? 4u : 5u); size++)
        for (size_t i = 0; write_nth_text(text, size, "07+-.ex", i); i++) {
            judge_everywhere((reading){F64, ',', {0}}, text, size);
            judge_everywhere(reading_from(random_bits()), text, size);
        }
    /* Every byte, at each place in a number of each length. */
    for (size_t size = 1; size <= 27; size++)
        for (size_t at = 0; at < size; at++)
            for (unsigned byte = quick ? size % 16 : 0; byte < 256; byte += quick ? 16 : 1) {
                char digits[] = "000000012345678901234567890", *number = digits + (size > 20 ? 0 : 7);
                number[at] = (char)byte;
                judge_number((reading){U64, ',', {.hex = true}}, number, size);
                judge_everywhere((reading){(at + size) % 2 ? F64 : U64, ',', {0}}, number, size);
            }
}

void test_random_numbers(void) {
    char text[2 * LONGEST_NUMBER];
    for (int turn = 0; turn < (quick ? 5000 : 150000); turn++) {
        const reading r = reading_from(random_bits());
        const char *end =
            turn % 8 ? write_number(text, r, random_below(NUMBER_STYLES)) : write_near_limit(text, r.type);
        if (turn % 3 == 0) damage(text, (size_t)(end - text));
        judge_everywhere(r, text, (size_t)(end - text));
    }
}

/* The exact middle, the same a hair above, and the same cut short, which is a hair below. */
static void judge_round_middle(type_id type, long double middle) {
    const reading r = {type, ',', {0}};
    char text[LONGEST_NUMBER], exponent[16];
    sprintf(text, "%.*Le", type == F32 ? 120 : 780, middle);
    char *end = strchr(text, 'e');
    stpcpy(exponent, end);
    end[-1] = '1';
    judge_everywhere(r, text, strlen(text));
    for (end--; end[-1] == '0';) end--;
    judge_everywhere(r, text, (size_t)(stpcpy(end, exponent) - text));
    for (char *cut = text + 25; cut > text + 16; cut -= 1 + random_below(3))
        if (cut < end) judge_everywhere(r, text, (size_t)(stpcpy(cut, exponent) - text));
}

static void judge_binade(type_id type, int precision, int exponent, bool is_subnormal) {
    const u64 least = (u64)1 << (precision - 1);
    const u64 significands[] = {0, least - 1, random_bits() % least, random_bits() % least >> random_below(precision)};
    for (size_t i = 0; i < COUNT(significands); i++)
        judge_round_middle(type, ldexpl((long double)(significands[i] + (is_subnormal ? 0 : least)) + 0.5L, exponent));
}

void test_halfway_points(void) {
    if (LDBL_MANT_DIG <= DBL_MANT_DIG) skip("long double cannot hold the middle of two doubles");
    for (type_id type = F32; type <= F64; type++) {
        const int precision = type == F32 ? FLT_MANT_DIG : DBL_MANT_DIG;
        const int least = (type == F32 ? FLT_MIN_EXP : DBL_MIN_EXP) - precision;
        const int greatest = (type == F32 ? FLT_MAX_EXP : DBL_MAX_EXP) - precision;
        for (int turn = 0; turn < (quick ? 3 : 100); turn++) {
            judge_binade(type, precision, least, true);
            judge_binade(type, precision, greatest, false);
            /* Here the middle has few enough digits for the fast paths. */
            for (int exponent = -12; exponent <= 12; exponent++) judge_binade(type, precision, exponent, false);
        }
        for (int exponent = least; exponent < greatest; exponent += quick ? 29 : 1)
            judge_binade(type, precision, exponent, false);
    }
}

/* A parser that took quadratic time would not finish these. */
void test_huge_numbers(void) {
    static const struct {
        const char *head;
        char body;
        const char *tail;
    } shapes[] = {{"9007199254740993.", '0', "1"},
                  {"9007199254740993.", '0', ""},
                  {"9007199254740994.", '9', ""},
                  {"0.", '0', "15e1000003"},
                  {"15", '0', "e-1000002"},
                  {"-", '0', "128"},
                  {"1e", '0', "5"},
                  {"1e-", '9', ""},
                  {"1", '7', ""}};
    enum { BODY = 1000000 };
    char *text = malloc(BODY + 64);
    CHECK(text);
    for (size_t i = 0; i < COUNT(shapes); i++) {
        char *body = memset(stpcpy(text, shapes[i].head), shapes[i].body, BODY);
        const size_t size = (size_t)(stpcpy(body + BODY, shapes[i].tail) - text);
        for (const type_id *type = (const type_id[]){I8, F32, F64, TYPE_COUNT}; *type != TYPE_COUNT; type++) {
            judge_number((reading){*type, ',', {0}}, text, size);
            judge_column((reading){*type, ',', {0}}, 1, text, size);
        }
    }
    free(text);
}
