#ifndef TESTS_TEXT_PARSE_TESTS_H
#define TESTS_TEXT_PARSE_TESTS_H

/* known_answers.c */
void test_known_numbers(void);
void test_known_columns(void);
void test_bad_arguments(void);

/* numbers.c */
void test_short_texts(void);
void test_random_numbers(void);
void test_halfway_points(void);
void test_huge_numbers(void);

/* columns.c */
void test_short_columns(void);
void test_random_columns(void);
void test_block_edges(void);
void test_rounding_modes(void);

/* public_data.c */
void test_public_data(void);

#endif
