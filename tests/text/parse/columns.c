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

/* Fills `lead` bytes with fields of `pitch` bytes, and puts each awkward thing after them. */
static void judge_things_after(size_t lead, size_t pitch) {
    static const char *const things[] = {"-123456.789e-10,", "12  ,  ", "12 34,", "1,,",          "1,  ,",
                                         "7\r\n\r\n",        "1x,",     "5",      "\xEF\xBB\xBF", ""};
    char text[MOST_BYTES];
    for (size_t i = 0; i < lead; i++)
        text[i] = !i || (lead - i) % pitch == 0 ? '1' : (lead - i) % pitch == 1 ? ',' : ' ';
    for (size_t thing = 0; thing < COUNT(things); thing++) {
        const size_t size = (size_t)(stpcpy(text + lead, things[thing]) - text);
        stpcpy(text + size, "8,9,10,11,12,13,14,15,16");
        for (const type_id *type = (const type_id[]){U8, F64, TYPE_COUNT}; *type != TYPE_COUNT; type++) {
            judge_column((reading){*type, ',', {0}}, lead / pitch + 20, text, size);
            judge_column((reading){*type, ',', {0}}, lead / pitch + 20, text, strlen(text));
            judge_column((reading){*type, ',', {0}}, lead / pitch, text, strlen(text));
        }
    }
}

/* A kernel's block ends at 4096 bytes, which takes wide fields, or else at 256 fields. */
void test_block_edges(void) {
    for (size_t lead = 4076; lead <= 4100; lead += quick ? 3 : 1) judge_things_after(lead, 64);
    for (size_t fields = 250; fields <= 260; fields += quick ? 3 : 1) judge_things_after(2 * fields, 2);

    /* A long column's first blocks are shorter, so a bad field visits each of their places. */
    char text[1500];
    for (size_t bad = 0; bad < 400; bad += quick ? 14 : 2) {
        for (size_t i = 0; i < sizeof text; i++) text[i] = i == bad ? 'x' : i % 2 ? ',' : (char)('0' + i % 7);
        judge_column((reading){bad % 4 ? F64 : I32, ',', {0}}, sizeof text, text, sizeof text);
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
