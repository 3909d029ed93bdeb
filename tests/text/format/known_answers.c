/* Texts written out in full, which hold the oracle to account too. */
#include "checks.h"
#include "parts.h"

#include <fenv.h>
#include <limits.h>
#include <string.h>

static const struct {
    int type;
    const char *value, *text;
    lane_format_options options;
} answers[] = {
    {I32, "4", "4", {0}},
    {I32, "12345", "12345", {0}},
    {I64, "12345", "12345", {0}},
    {I32, "-2147483648", "-2147483648", {0}},
    {I64, "-9223372036854775808", "-9223372036854775808", {0}},
    {F32, "3.4028235E+38", "3.4028235e+38", {0}},
    {F32, "-3.4028235E+38", "-3.4028235e+38", {0}},
    {F64, "-1.7976931348623157e+308", "-1.7976931348623157e+308", {0}},
    {F64, "12345", "12345", {0}},
    {F64, "-0", "-0", {0}},
    {F64, "-inf", "-Infinity", {0}},
    {F32, "-nan", "NaN", {0}},
    {F32, "0.1", "0.1", {0}},
    {F64, "1e21", "1e+21", {0}},
    {F64, "1.2345e20", "123450000000000000000", {0}},
    {F64, "1e-6", "0.000001", {0}},
    {F64, "1.5e-7", "1.5e-7", {0}},
    {F64, "1e23", "1e+23", {0}},
    {F64, "4.9e-324", "5e-324", {0}},
    {F64, "5.684341886080801486968994140625e-14", "5.684341886080802e-14", {0}}, /* 2^-44 */
    {F64, "1125899906842624.25", "1125899906842624.2", {0}},
    {F64, "1125899906842624.75", "1125899906842624.8", {0}},
    {I32, "-42", "-00042", {.min_digits = 5}},
    {I32, "-255", "-00FF", {.min_digits = 4, .hex = true, .uppercase = true}},
    {U64, "18446744073709551615", "18,446,744,073,709,551,615", {.group_separator = ','}},
    {F64,
     "1234567.891",
     "1.234.567,89",
     {.notation = LANE_FIXED, .precision = 2, .group_separator = '.', .decimal_mark = ','}},
    {F64, "2.5", "2", {.notation = LANE_FIXED}},
    {F64, "-0.001", "-0.00", {.notation = LANE_FIXED, .precision = 2}},
    {F64, "1.005", "1.00", {.notation = LANE_FIXED, .precision = 2}},
    {F64, "0.1", "0.1000000000000000055511", {.notation = LANE_FIXED, .precision = 22}},
    {F64, "1e23", "100000000000000000000000", {.notation = LANE_FIXED, .precision = LANE_ROUND_TRIP}},
    {F64, "-inf", "-Infinity", {.uppercase = true}},
    {F64, "999.96", "1.000E+03", {.notation = LANE_SCIENTIFIC, .precision = 3, .uppercase = true}},
    {F64, "999999.5", "1e+06", {.notation = LANE_GENERAL, .precision = 6}},
    {F32, "inf", "inf", {.notation = LANE_GENERAL}},
};

/* Neither the rounding mode nor the exception flags come into it. */
static void check_in_any_rounding_mode(const column *c) {
    static const int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    feclearexcept(FE_ALL_EXCEPT);
    for (size_t m = 0; m < COUNT(modes); m++) {
        fesetround(modes[m]);
        check_one(c, 0, 64);
        check_many(c, 1024);
    }
    CHECK(fetestexcept(FE_ALL_EXCEPT) == 0);
}

void test_known_answers(void) {
    for (size_t k = 0; k < COUNT(answers); k++) {
        const number_type *type = &types[answers[k].type];
        u64 bits[9];
        for (size_t i = 0; i < COUNT(bits); i++) bits[i] = bits_of_text(type, answers[k].value);
        const column c = expect_column(type, bits, COUNT(bits), 0, &answers[k].options);
        if (strcmp(c.text, answers[k].text) != 0) fail("the oracle gives %s for %s", c.text, answers[k].text);
        check_in_any_rounding_mode(&c);
    }
}

static void check_refused(int type, lane_format_options options) {
    char dst[64];
    const u64 value = 1;
    const lane_text one = types[type].one(dst, sizeof dst, value, &options);
    const lane_batch many = types[type].many(dst, sizeof dst, &value, 1, '\n', &options);
    CHECK(one.status == LANE_BAD_ARGUMENT && one.size == 0);
    CHECK(many.status == LANE_BAD_ARGUMENT && many.size == 0 && many.count == 0);
}

void test_arguments(void) {
    check_refused(I32, (lane_format_options){.min_digits = -1});
    check_refused(U8, (lane_format_options){.hex = true, .group_separator = ','});
    check_refused(I64, (lane_format_options){.group_separator = '0'});
    check_refused(F64, (lane_format_options){.notation = LANE_GENERAL + 1});
    check_refused(F64, (lane_format_options){.notation = LANE_FIXED, .precision = -2});
    check_refused(F32, (lane_format_options){.group_separator = '.'});
    check_refused(F64, (lane_format_options){.decimal_mark = '-'});

    char dst[512];
    const u64 value = 1;
    CHECK(types[I32].many(dst, sizeof dst, &value, 1, ',', &(lane_format_options){.group_separator = ','}).status ==
          LANE_BAD_ARGUMENT);
    CHECK(types[F32].many(dst, sizeof dst, &value, 1, ',', &(lane_format_options){.decimal_mark = ','}).status ==
          LANE_BAD_ARGUMENT);
    CHECK(lane_format_with_f64(dst, sizeof dst, 0.25, NULL).size == 4);
    CHECK(lane_format_many_with_u64(dst, sizeof dst, &value, 1, ',', NULL).size == 2);

    for (const number_type *type = types; type < types + TYPE_COUNT; type++) {
        CHECK(type->one(NULL, 0, value, NULL).status == LANE_NO_ROOM);
        CHECK(type->many(NULL, 0, NULL, 0, ',', NULL).status == LANE_OK);
        CHECK(type->many(NULL, 0, &value, 1, ',', NULL).status == LANE_NO_ROOM);
        for (lane_notation notation = LANE_FIXED; notation <= LANE_SCIENTIFIC; notation++) {
            lane_format_options options = {
                .notation = notation, .precision = INT_MAX, .min_digits = INT_MAX, .group_separator = ','};
            CHECK(type->one(dst, sizeof dst, value, &options).status == LANE_NO_ROOM);
            options.precision = options.min_digits = 2;
            CHECK(type->one(NULL, 0, value, &options).status == LANE_NO_ROOM);
            CHECK(type->one(dst, SIZE_MAX, value, &options).status == LANE_OK);
        }
    }
    const lane_format_options every_digit = {.notation = LANE_GENERAL, .precision = INT_MAX};
    CHECK(lane_format_with_f64(dst, sizeof dst, 0.1, &every_digit).size == 57);
}
