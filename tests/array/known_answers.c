/* Answers that owe nothing to the oracle, and so check it too. */
#include "tests.h"

#include <lane/lane.h>
#include <string.h>

static void check_ternary_logic(void) {
    enum { N = 37 };
    const float one = 1;
    u32 a[N], b[N], c[N] = {0}, chosen[N];
    for (size_t i = 0; i < N; i++) {
        a[i] = UINT32_MAX;
        memcpy(&b[i], &one, sizeof one);
    }
    lane_ternary_logic_u32(chosen, a, b, c, 202, N);
    for (size_t i = 0; i < N; i++) EXPECT(chosen[i] == 1065353216);

    for (unsigned table = 0; table <= UINT8_MAX; table++) {
        u8 itself;
        lane_ternary_logic_u8(&itself, &(u8){0xF0}, &(u8){0xCC}, &(u8){0xAA}, (u8)table, 1);
        EXPECT(itself == table);
    }
}

#define EXPECT_VALUES(array, ...) EXPECT(memcmp(array, (__typeof__(array)){__VA_ARGS__}, sizeof array) == 0)

static void check_arithmetic(void) {
    const i32 x[] = {7, -7, INT32_MIN, 9};
    i32 out[4];
    lane_negate_i32(out, x, 4);
    EXPECT_VALUES(out, -7, 7, INT32_MIN, -9);
    lane_add_multiply_scalar_addend_i32(out, x, 1, (i32[]){2, 3, 2, -1}, 4);
    EXPECT_VALUES(out, 16, -18, 2, -10);
    EXPECT(lane_divide_i32(out, x, (i32[]){-2, 2, -1, 0}, 4) == LANE_DIVIDE_BY_ZERO);
    EXPECT_VALUES(out, -3, -3, 0, 0);
    EXPECT(lane_divide_scalar_i32(out, x, -1, 4) == LANE_OVERFLOW);
    EXPECT_VALUES(out, -7, 7, 0, -9);
    EXPECT(lane_divide_scalar_i32(NULL, NULL, 0, 0) == LANE_OK);
    EXPECT(lane_sum_of_magnitudes_i32(x, 4) == 2147483648u + 23);
    EXPECT(lane_sum_of_magnitudes_i8((i8[]){-128, -128, 127}, 3) == 383);
}

static void check_bit_counts(void) {
    const u8 x[] = {0, 1, 0x80, 0x18};
    u8 out[4];
    lane_leading_zeros_u8(out, x, 4);
    EXPECT_VALUES(out, 8, 7, 0, 3);
    lane_trailing_zeros_u8(out, x, 4);
    EXPECT_VALUES(out, 8, 0, 7, 3);
    lane_popcount_u8(out, x, 4);
    EXPECT_VALUES(out, 0, 1, 1, 2);

    /* 1000! has 994 factors of two. */
    u64 counting[1000];
    for (size_t i = 0; i < COUNT_OF(counting); i++) counting[i] = i + 1;
    EXPECT(lane_total_trailing_zeros_u64(counting, COUNT_OF(counting)) == 994);
}

void test_known_answers(effort *e) {
    (void)e;
    check_ternary_logic();
    check_arithmetic();
    check_bit_counts();
}
