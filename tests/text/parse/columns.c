/* Columns against the model: whole, with too little room, and in pieces. */
#include "judge.h"
#include "tests.h"
#include "texts.h"

#include <fenv.h>
#include <string.h>

enum { MOST_BYTES = 12000 };

void test_short_columns(void) {
    /* Each text stands alone, and then across the end of a kernel's first 64 bytes. */
    char text[] = "1\n2\n3\n4\n5\n6\n7\n8\n9\n1\n2\n3\n4\n5\n6\n7\n8\n9\n1\n2\n3\n4\n5\n6\n7\n8\n9\n1\n2\n100\n......";
    const size_t lead = strcspn(text, ".");
    for (const char *separator = ", \t\n"; *separator; separator++)
        for (size_t size = 0; size <= (quick ? 4u : 6u); size++)
            for (size_t i = 0; write_nth_text(text + lead, size, "5, \t\r\n", i); i++) {
                const reading r = {I32, *separator, {0}};
                judge_column(r, i % 5, text + lead, size);
                judge_pieces(r, 1, 1 + i % 2, text + lead, size);
                judge_column(r, 30 + i % 5, text, lead + size);
            }
}

/* Most columns keep to one style of number and of gap, with a few exceptions, as real ones do. */
static size_t write_column(char *text, reading r, size_t *count) {
    const size_t limit = random_below(random_below(4) ? 300 : MOST_BYTES);
    const unsigned style = random_below(NUMBER_STYLES), gap = random_below(4), rarity = 1u << random_below(10);
    char *end = random_below(8) ? text : stpcpy(text, "\xEF\xBB\xBF");
    for (*count = 0; end < text + limit; ++*count) {
        end = write_number(end, r, random_below(rarity) ? style : random_below(NUMBER_STYLES));
        if (end < text + limit || random_below(2))
            end = write_gap(end, r, random_below(rarity) ? gap : random_below(99));
    }
    return (size_t)(end - text);
}

static void judge_random_columns(int turns) {
    char text[MOST_BYTES + 2 * LONGEST_NUMBER];
    while (turns--) {
        const reading r = reading_from(random_bits());
        size_t count;
        const size_t size = write_column(text, r, &count);
        judge_column(r, count, text, size);
        if (turns % 2) damage(text, size);
        judge_column(r, random_below(2) ? count + 9 : random_below(count + 1), text, size);
        judge_pieces(r, (size_t)1 << random_below(13), (size_t)1 << random_below(11), text, size);
    }
}

void test_random_columns(void) { judge_random_columns(quick ? 500 : 12000); }

/* Each awkward thing slides across the place where a kernel's block of 2048 bytes ends. */
void test_block_edges(void) {
    static const char *const things[] = {"-123456.789e-10,", "12  ,  ", "12 34,", "1,,",          "1,  ,",
                                         "7\r\n\r\n",        "1x,",     "5",      "\xEF\xBB\xBF", ""};
    char text[2200];
    for (size_t thing = 0; thing < COUNT(things); thing++)
        for (size_t lead = 2028; lead <= 2052; lead += quick ? 3 : 1) {
            for (size_t i = 0; i < lead; i++) text[i] = (lead - i) % 2 && i ? ',' : '1';
            const size_t size = (size_t)(stpcpy(text + lead, things[thing]) - text);
            stpcpy(text + size, "8,9,10,11,12,13,14,15,16");
            for (const type_id *type = (const type_id[]){U8, F64, TYPE_COUNT}; *type != TYPE_COUNT; type++) {
                judge_column((reading){*type, ',', {0}}, 1100, text, size);
                judge_column((reading){*type, ',', {0}}, 1100, text, strlen(text));
                judge_column((reading){*type, ',', {0}}, lead / 2, text, strlen(text));
            }
        }
}

void test_rounding_modes(void) {
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (size_t i = 0; i < COUNT(modes); i++) {
        CHECK(fesetround(modes[i]) == 0);
        judge_random_columns(quick ? 50 : 1000);
        feclearexcept(FE_ALL_EXCEPT);
        test_known_numbers();
        CHECK(!fetestexcept(FE_ALL_EXCEPT) && fegetround() == modes[i]);
    }
    fesetround(FE_TONEAREST);
}
