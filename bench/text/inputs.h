/* The seeded values that the text benchmarks format and parse. */
#ifndef BENCH_TEXT_INPUTS_H
#define BENCH_TEXT_INPUTS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* With fewer, the branch predictor learns the values. */
enum { INPUT_COUNT = 65536 };

/* `make_inputs` knows these sets:
 *
 *   bits         any bit pattern, but for infinities and NaNs
 *   digits       each count of digits is as likely as any other, with either sign; floats lie from 1e-5 to 1e15
 *   prices       0.01 to 99999.99, each count of digits alike; integers count the cents, modulo their range
 *   percents     whole numbers from 0 to 100
 *   coordinates  floats from -180 to 180 that use every bit, so a double takes 16 or 17 digits
 *
 * Any other name is a number, such as the reports' "12345" or "-1.7976931348623157e+308", which is repeated.
 * `type` is "i8" to "u64", "f32" or "f64". */
void make_inputs(void *dst, size_t n, const char *type, const char *set);

#ifdef __cplusplus
}
#endif

#endif
