/* Answers written out, so that the library and the model cannot be wrong together. */
#include "judge.h"
#include "tests.h"

#include <string.h>

#define MARK .decimal_mark = ','
#define GROUP .group_separator = ','
#define NONE 0 /* the destination keeps the zero that it started with */

static const struct {
    type_id type;
    const char *text;
    u64 bits;
    size_t size;
    lane_status status;
    lane_parse_options options;
} numbers[] = {
    {I32, "4", 4, 1, LANE_OK, {0}},
    {I32, "12345", 12345, 5, LANE_OK, {0}},
    {I32, "-2147483648", 0x80000000, 11, LANE_OK, {0}},
    {I32, "2147483648", NONE, 10, LANE_OVERFLOW, {0}},
    {I64, "-9223372036854775808", 0x8000000000000000, 20, LANE_OK, {0}},
    {I64, "-9223372036854775809", NONE, 20, LANE_OVERFLOW, {0}},
    {U64, "18446744073709551615", UINT64_MAX, 20, LANE_OK, {0}},
    {U64, "18446744073709551616", NONE, 20, LANE_OVERFLOW, {0}},
    {U64, "28446744073709551616", NONE, 20, LANE_OVERFLOW, {0}},
    {U8, "0000000000000000000000255.5", 255, 25, LANE_OK, {0}},
    {U8, "+5", 5, 2, LANE_OK, {0}},
    {U8, "-0", 0, 2, LANE_OK, {0}},
    {U8, "-1", NONE, 2, LANE_OVERFLOW, {0}},
    {I16, " 1", NONE, 0, LANE_BAD_NUMBER, {0}},
    {I16, "-", NONE, 0, LANE_BAD_NUMBER, {0}},
    {I16, "0x10", 0, 1, LANE_OK, {0}},
    {U16, "0xFffF", 0xFFFF, 6, LANE_OK, {.hex = true}},
    {I16, "-8000", 0x8000, 5, LANE_OK, {.hex = true}},
    {I16, "8000", NONE, 4, LANE_OVERFLOW, {.hex = true}},
    {I16, "0xg", 0, 1, LANE_OK, {.hex = true}},
    {I32, "1,234,567", 1234567, 9, LANE_OK, {GROUP}},
    {I32, "1,23", 1, 1, LANE_OK, {GROUP}},
    {I32, "1,2345", 1, 1, LANE_OK, {GROUP}},
    {I32, "1234,567", 1234, 4, LANE_OK, {GROUP}},
    {I32, "1.234", 1234, 5, LANE_OK, {.group_separator = '.'}},
    {F32, "3.4028235E+38", 0x7F7FFFFF, 13, LANE_OK, {0}},
    {F32, "-3.4028235E+38", 0xFF7FFFFF, 14, LANE_OK, {0}},
    {F32, "3.4028236E+38", 0x7F800000, 13, LANE_OVERFLOW, {0}},
    {F32, "1.00000005960464478", 0x3F800001, 19, LANE_OK, {0}}, /* by way of a double it would be 1 */
    {F32, "16777217", 0x4B800000, 8, LANE_OK, {0}},
    {F64, "-1.7976931348623157e+308", 0xFFEFFFFFFFFFFFFF, 24, LANE_OK, {0}},
    {F64, "0.1", 0x3FB999999999999A, 3, LANE_OK, {0}},
    {F64, "1e23", 0x44B52D02C7E14AF6, 4, LANE_OK, {0}},
    {F64, "2.4703282292062328e-324", 1, 23, LANE_OK, {0}},
    {F64, "-2.4703282292062327e-324", 0x8000000000000000, 24, LANE_UNDERFLOW, {0}},
    {F64, "-0e999", 0x8000000000000000, 6, LANE_OK, {0}},
    {F64, ".5", 0x3FE0000000000000, 2, LANE_OK, {0}},
    {F64, "5.", 0x4014000000000000, 2, LANE_OK, {0}},
    {F64, "5e+", 0x4014000000000000, 1, LANE_OK, {0}},
    {F64, ".e1", NONE, 0, LANE_BAD_NUMBER, {0}},
    {F64, "-INFINITy", 0xFFF0000000000000, 9, LANE_OK, {0}},
    {F64, "infinit", 0x7FF0000000000000, 3, LANE_OK, {0}},
    {F64, "NaN(1)", 0x7FF8000000000000, 3, LANE_OK, {0}},
    {F64, "1.024,5", 0x4090020000000000, 7, LANE_OK, {MARK, .group_separator = '.'}},
    {F64, "1.5", 0x3FF0000000000000, 1, LANE_OK, {MARK}},
};

void test_known_numbers(void) {
    /* The other tests reach the wider integers through the header's macros. */
    i32 digit = 0;
    CHECK((lane_parse_i32)(&digit, "7,", 2).size == 1 && digit == 7);

    for (size_t i = 0; i < COUNT(numbers); i++) {
        const reading r = {numbers[i].type, ';', numbers[i].options};
        const char *text = numbers[i].text;
        u64 value = NONE;
        const lane_text got = parse_one(r, &value, text, strlen(text));
        if (bits_at(&value, 0, r.type) != numbers[i].bits || got.size != numbers[i].size ||
            got.status != numbers[i].status)
            fail("%s as %s", text, name_of(r.type));

        char column[2048], *end = column;
        for (int copies = 0; copies < 50; copies++) end = stpcpy(stpcpy(end, text), ";");
        judge_column(r, 50, column, (size_t)(end - column));
    }
}

enum { ROOM = 4 };

/* The values are 1, 2, 3... */
static const struct {
    const char *text;
    char separator;
    lane_batch whole;
    size_t chunk_size;
} columns[] = {
    {"", ',', {0, 0, LANE_OK}, 0},
    {"1,2,3", ',', {3, 5, LANE_OK}, 4},
    {"\xEF\xBB\xBF 1 ,\t2,\r\n\r\n3,", ',', {3, 16, LANE_OK}, 16},
    {"1\r2\r", ',', {2, 4, LANE_OK}, 4},
    {"1  2\t3 ", ' ', {3, 7, LANE_OK}, 7},
    {"1,2,3,4,\n \n", ',', {4, 11, LANE_OK}, 11},
    {"1,2,3,4, 5,", ',', {4, 9, LANE_NO_ROOM}, 9},
    {"1,,2", ',', {1, 2, LANE_EMPTY_FIELD}, 2},
    {"1, ,", ',', {1, 3, LANE_EMPTY_FIELD}, 3},
    {"1\n,2", ',', {1, 2, LANE_EMPTY_FIELD}, 2},
    {"1\t\t2", '\t', {1, 2, LANE_EMPTY_FIELD}, 2},
    {"1\n2 3\n", '\n', {1, 2, LANE_BAD_NUMBER}, 2},
    {"1, 2.0", ',', {1, 3, LANE_BAD_NUMBER}, 2},
    {"1;256;3", ';', {1, 2, LANE_OVERFLOW}, 2},
};

static bool is_same(lane_batch a, lane_batch b) {
    return a.count == b.count && a.size == b.size && a.status == b.status;
}

void test_known_columns(void) {
    for (size_t i = 0; i < COUNT(columns); i++) {
        const char *text = columns[i].text, separator = columns[i].separator;
        u8 values[ROOM];
        const lane_batch got = lane_parse_many_u8(values, ROOM, text, strlen(text), separator);
        if (!is_same(got, columns[i].whole) || memcmp(values, "\1\2\3\4", got.count) != 0 ||
            lane_parse_chunk_u8(values, ROOM, text, strlen(text), separator).size != columns[i].chunk_size)
            fail("the column \"%s\"", text);
        judge_column((reading){U8, separator, {0}}, ROOM, text, strlen(text));
    }

    const char *text = "1,1e-99,1e99,2";
    f32 values[ROOM];
    CHECK(is_same(lane_parse_many_f32(values, ROOM, text, 14, ','), (lane_batch){4, 14, LANE_OVERFLOW}));
    CHECK(values[1] == 0 && bits_at(values, 2, F32) == 0x7F800000 && values[3] == 2);
    const lane_parse_options strict = {.stop_out_of_range = true};
    CHECK(is_same(lane_parse_many_with_f32(values, ROOM, text, 14, ',', &strict), (lane_batch){1, 2, LANE_UNDERFLOW}));
}

void test_bad_arguments(void) {
    static const reading bad_separators[] = {{I32, '5', {0}},    {I32, '-', {0}},    {I32, '+', {0}},
                                             {I32, '.', {0}},    {F64, 'e', {0}},    {F64, '\xEF', {0}},
                                             {F64, ',', {MARK}}, {I32, ',', {GROUP}}};
    static const reading bad_options[] = {{F64, ';', {.hex = true}},
                                          {I32, ';', {.hex = true, GROUP}},
                                          {F64, ';', {MARK, GROUP}},
                                          {F64, ';', {.group_separator = '.'}},
                                          {F64, ';', {.decimal_mark = 'e'}},
                                          {F64, ';', {.decimal_mark = ' '}},
                                          {I32, ';', {.group_separator = '\n'}},
                                          {I32, ';', {.group_separator = '0'}}};
    const lane_batch refused = {0, 0, LANE_BAD_ARGUMENT};
    u64 value = 0;
    for (size_t i = 0; i < COUNT(bad_separators); i++)
        CHECK(is_same(parse_many(bad_separators[i], &value, 1, "1", 1), refused));
    for (size_t i = 0; i < COUNT(bad_options); i++) {
        CHECK(parse_one(bad_options[i], &value, "1", 1).status == LANE_BAD_ARGUMENT);
        CHECK(is_same(parse_chunk(bad_options[i], &value, 1, "1\n", 2), refused));
    }
    CHECK(value == 0 && lane_parse_with_u64(&value, "7", 1, NULL).status == LANE_OK && value == 7);

    for (reading r = {0, ',', {0}}; r.type < TYPE_COUNT; r.type++) {
        CHECK(parse_one(r, &value, NULL, 0).status == LANE_BAD_NUMBER);
        CHECK(is_same(parse_many(r, NULL, 0, NULL, 0), (lane_batch){0, 0, LANE_OK}));
        CHECK(is_same(parse_chunk(r, NULL, 0, NULL, 0), (lane_batch){0, 0, LANE_OK}));
        CHECK(is_same(parse_many(r, NULL, 0, "1,2,3,4,5,6,7,8,9", 17), (lane_batch){0, 0, LANE_NO_ROOM}));
    }
}
