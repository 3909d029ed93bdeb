#ifndef TESTS_LAB_TESTING_H
#define TESTS_LAB_TESTING_H

#include <glib.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state G_GNUC_UNUSED)

#define assert_near(actual, expected, tolerance)                                                                       \
    do {                                                                                                               \
        double got = (actual);                                                                                         \
        if (!(fabs(got - (expected)) <= (tolerance)))                                                                  \
            fail_msg("%s is %.9g, not %.9g", #actual, got, (double)(expected));                                        \
    } while (0)

static inline double random_normal(GRand *source) {
    double radius = sqrt(-2 * log(1 - g_rand_double(source)));
    return radius * cos(2 * G_PI * g_rand_double(source));
}

#endif
