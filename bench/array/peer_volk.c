/* Peer: VOLK, which picks its own instruction set. */
#include <lane/lane.h>
#include <volk/volk.h>

#define OF_ONE(name, To, From, theirs)                                                                                 \
    void lane_##name(To *dst, const From *x, size_t n) { volk_##theirs(dst, x, (unsigned)n); }
#define OF_TWO(name, T, Y, theirs)                                                                                     \
    void lane_##name(T *dst, const T *x, Y y, size_t n) { volk_##theirs(dst, x, y, (unsigned)n); }

OF_ONE(sqrt_f32, float, float, 32f_sqrt_32f)
OF_ONE(convert_f64_f32, double, float, 32f_convert_64f)
OF_ONE(convert_f32_f64, float, double, 64f_convert_32f)
OF_TWO(add_f32, float, const float *, 32f_x2_add_32f)
OF_TWO(add_f64, double, const double *, 64f_x2_add_64f)
OF_TWO(add_scalar_f32, float, float, 32f_s32f_add_32f)
OF_TWO(subtract_f32, float, const float *, 32f_x2_subtract_32f)
OF_TWO(multiply_f32, float, const float *, 32f_x2_multiply_32f)
OF_TWO(multiply_f64, double, const double *, 64f_x2_multiply_64f)
OF_TWO(multiply_scalar_f32, float, float, 32f_s32f_multiply_32f)
OF_TWO(divide_f32, float, const float *, 32f_x2_divide_32f)
OF_TWO(max_f32, float, const float *, 32f_x2_max_32f)
OF_TWO(min_f32, float, const float *, 32f_x2_min_32f)
OF_TWO(max_f64, double, const double *, 64f_x2_max_64f)
OF_TWO(min_f64, double, const double *, 64f_x2_min_64f)
OF_TWO(and_i32, int32_t, const int32_t *, 32i_x2_and_32i)
OF_TWO(or_i32, int32_t, const int32_t *, 32i_x2_or_32i)

float lane_sum_f32(const float *x, size_t n) {
    float sum;
    volk_32f_accumulator_s32f(&sum, x, (unsigned)n);
    return sum;
}

float lane_dot_f32(const float *x, const float *y, size_t n) {
    float sum;
    volk_32f_x2_dot_prod_32f(&sum, x, y, (unsigned)n);
    return sum;
}

ptrdiff_t lane_index_of_max_f32(const float *x, size_t n) {
    uint32_t index;
    volk_32f_index_max_32u(&index, x, (unsigned)n);
    return index;
}

ptrdiff_t lane_index_of_min_f32(const float *x, size_t n) {
    uint32_t index;
    volk_32f_index_min_32u(&index, x, (unsigned)n);
    return index;
}
