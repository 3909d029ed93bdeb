/* The parts of test_format. */
#ifndef TESTS_TEXT_FORMAT_PARTS_H
#define TESTS_TEXT_FORMAT_PARTS_H

void test_known_answers(void);
void test_arguments(void);

void test_integers(void);
void test_shortest(void);
void test_whole_floats(void);
void test_every_exponent(void);
void test_options(void);
void test_capacities(void);
void test_fuzz_target(void);

void test_powers(void);
void test_exact(void);

#endif
